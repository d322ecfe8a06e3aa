import * as z from 'zod';
import { messageOf, UsageError } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import type { Asked } from '../../model/project.js';
import { gapsOf } from '../../query/completeness/gaps.js';
import { DEFAULT_BUDGET } from '../../render/budget.js';
import { gapNotes } from '../../render/parts/notes.js';
import { lines, paragraphs } from '../../render/text.js';
import { describeIgnored, describeStray, strayArguments, type StrayArgument } from '../../tools/arguments.js';
import { withinBudget } from '../../tools/define.js';
import {
  type CallContext,
  errorResult,
  type ObjectSchema,
  type ServedTool,
  textResult,
  type ToolResult,
} from '../tool-set.js';

const LONGEST_ARGUMENT = 10_000;
/** Clients drop the connection at about 10 MB. */
const MOST_MEGABYTES = 9;

export const text = z.string().max(LONGEST_ARGUMENT);
export const filledText = text.min(1, 'must not be empty');

/** The arguments do not fit the tool's schema. */
export class InvalidArguments extends UsageError {
  readonly issues: { path: string; message: string }[];

  constructor(faults: readonly { path: readonly PropertyKey[]; message: string }[]) {
    const issues = faults.map(({ path, message }) => ({ path: path.join('.'), message }));
    super(issues.map(({ path, message }) => (path === '' ? message : `${path}: ${message}`)).join('; '));
    this.issues = issues;
  }
}

export interface Adapter<Schema extends z.ZodType> {
  name: string;
  description: string;
  input: Schema;
  /** Other spellings of parameters, each with the one that it stands for. */
  aliases?: Readonly<Record<string, string>>;
  /** The product promises one block of text, which leaves no room to name an unknown argument. */
  hasOneBlock?: boolean;
  answer(args: z.output<Schema>, context: CallContext): Promise<ToolResult>;
  /** The product's own shape for a wrong call or a failure, where that is not `Error: …`. */
  fail?(error: unknown, milliseconds: number): ToolResult;
}

export function jsonSchemaOf(schema: z.ZodType): ObjectSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    // These bounds only guard against abuse, and would cost the model tokens.
    override({ jsonSchema }) {
      if (jsonSchema.maxLength === LONGEST_ARGUMENT) delete jsonSchema.maxLength;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return { ...rest, type: 'object' };
}

function deliverable(result: ToolResult): ToolResult {
  const megabytes = Buffer.byteLength(JSON.stringify(result)) / 1e6;
  if (megabytes <= MOST_MEGABYTES) return result;
  throw new UsageError(
    `The result takes ${Math.ceil(megabytes)} MB, and at most ${MOST_MEGABYTES} MB can be sent. Set a limit, or ask for less.`,
  );
}

/** The arguments that are no parameter, also within an object that is an argument. */
function straysIn(given: unknown, schema: z.core.$ZodType | undefined): StrayArgument[] {
  const fitting = schema instanceof z.ZodUnion ? schema.options.find((one) => z.safeParse(one, given).success) : schema;
  if (!(fitting instanceof z.ZodObject) || typeof given !== 'object' || given === null) return [];
  return [
    ...strayArguments({ ...given }, Object.keys(fitting.shape)),
    ...Object.entries(given).flatMap(([name, value]) => straysIn(value, fitting.shape[name])),
  ];
}

/** In a block of its own, since programs parse the first. */
function naming(ignored: readonly StrayArgument[], result: ToolResult): ToolResult {
  if (ignored.length === 0) return result;
  const note = textResult(lines(ignored.map((stray) => `Note: ${describeIgnored(stray)}`)));
  // A client that finds any text may not look at the structured content.
  const answer = result.content.length > 0 ? result : textResult(JSON.stringify(result.structuredContent));
  return { ...result, content: [...answer.content, ...note.content] };
}

/** Null means "not given". A misspelt argument would change the question, and is refused; any other unknown one is named. */
export function adapt<Schema extends z.ZodType>(adapter: Adapter<Schema>): ServedTool {
  const {
    name,
    description,
    input,
    aliases = {},
    fail = (error) => errorResult(`Error: ${messageOf(error)}`),
  } = adapter;
  return {
    name,
    description,
    inputSchema: jsonSchemaOf(input),
    async call(given, context) {
      const start = performance.now();
      const entries = Object.entries(given).filter(([, value]) => value !== null);
      const renamed = entries.map(([key, value]) => [Object.hasOwn(aliases, key) ? aliases[key] : key, value]);
      try {
        const args: unknown = Object.fromEntries(renamed);
        const parsed = input.safeParse(args);
        const strays = straysIn(args, input);
        const misspelt = strays
          .filter(({ meant }) => meant !== undefined)
          .map((stray) => ({ path: [], message: describeStray(stray) }));
        if (!parsed.success || misspelt.length > 0)
          throw new InvalidArguments([...(parsed.error?.issues ?? []), ...misspelt]);
        return deliverable(naming(adapter.hasOneBlock ? [] : strays, await adapter.answer(parsed.data, context)));
      } catch (error) {
        withinBudget(error, given, Number(given.token_budget) || DEFAULT_BUDGET);
        return { ...fail(error, performance.now() - start), cause: error };
      }
    },
  };
}

/** Asks the current project. The notes also say which files the index could not read. */
export async function ask<Result>(context: CallContext, question: (graph: Graph) => Result): Promise<Asked<Result>> {
  const project = await context.projects.current();
  const asked = await project.ask((graph) => ({ result: question(graph), gaps: gapNotes(gapsOf(graph)) }), context);
  return { result: asked.result.result, notes: [...new Set([...asked.notes, ...asked.result.gaps])] };
}

/** For the sets that answer in plain text. */
export function withNotes({ result, notes }: Asked<string>): ToolResult {
  return textResult(paragraphs(result, lines(notes.map((note) => `Note: ${note}`))));
}
