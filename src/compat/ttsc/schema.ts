import * as z from 'zod';
import { filledText, text } from '../shared/adapter.js';

const REQUEST_TYPES = ['lookup', 'entrypoints', 'trace', 'details', 'overview', 'tour', 'escape'] as const;

/** Numbers outside their bounds are clamped, so the schema has none. */
const amount = z.number().optional();
const flag = z.boolean().optional();

const request = z.discriminatedUnion('type', [
  z
    .object({ type: z.literal('lookup'), query: text, limit: amount, includeExternal: flag })
    .describe('Find declarations by name or words, or those whose doc tags cite an address'),
  z
    .object({ type: z.literal('entrypoints'), query: text, limit: amount, neighbors: amount })
    .describe('Where to start on a question'),
  z
    .object({
      type: z.literal('trace'),
      from: filledText,
      to: text.describe('Gives the path between the two').optional(),
      direction: z.enum(['forward', 'reverse', 'impact']).optional(),
      focus: z.enum(['all', 'execution', 'types']).optional(),
      maxDepth: amount,
      maxNodes: amount,
      includeExternal: flag,
      complete: flag.describe('Lifts every budget'),
    })
    .describe('What a symbol reaches, or what reaches it'),
  z
    .object({
      type: z.literal('details'),
      handles: z.array(text).max(100),
      neighbors: flag,
      neighborLimit: amount,
      memberLimit: amount,
      dependencyLimit: amount,
      includeExternal: flag,
    })
    .describe('Signatures, docs, members and dependencies of symbols'),
  z
    .object({ type: z.literal('overview'), aspect: z.enum(['all', 'layers', 'hotspots', 'publicApi']).optional() })
    .describe('The layers, hotspots and public API of the project'),
  z
    .object({
      type: z.literal('tour'),
      reinterpretations: z.array(text).max(100).describe('Guessed symbol names; may be empty').optional(),
      query: text.optional(),
      limit: amount,
      includeTests: flag,
    })
    .describe('Entry points, flows and tests for the question, in one call'),
  z
    .object({ type: z.literal('escape'), reason: text, nextStep: text.optional() })
    .describe('The graph cannot answer this'),
]);

export const input = z.object({
  question: text.describe("The user's question"),
  draft: z
    .union([z.object({ reason: text, type: z.enum(REQUEST_TYPES) }), text])
    .describe('The request that seems to fit, and why'),
  review: text.describe('Whether a smaller request would do'),
  request,
});

export const output = z.object({
  audit: z.string(),
  next: z.object({
    action: z.enum(['answer', 'inspect', 'outside', 'clarify']),
    request: z.enum(REQUEST_TYPES).optional(),
    reason: z.string(),
  }),
  result: z.looseObject({ type: z.enum(REQUEST_TYPES) }),
});

export type Input = z.output<typeof input>;

/** A request of one type. `legacy` is true for the calls of version 0.16, which has other defaults. */
export type RequestOf<Type extends Input['request']['type']> = Extract<Input['request'], { type: Type }> & {
  legacy: boolean;
};

export type Next = z.output<typeof output>['next'];

export interface Outcome {
  result: object;
  next: Next;
  /** What could add to the result. */
  notes?: string[];
}

export function clamp(value: number | undefined, fallback: number, least: number, most = Infinity): number {
  return Math.min(most, Math.max(least, Math.floor(value ?? fallback)));
}

export const ANSWER: Next = { action: 'answer', reason: 'These facts are resolved and current; answer from them.' };
