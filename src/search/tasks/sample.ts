import type { QueryForm } from '../../model/api.js';
import { UsageError } from '../../model/errors.js';
import { printTree } from '../forms/compile.js';
import { detectForms, mayBeCodeName } from '../forms/detect.js';
import { QueryError } from '../forms/query-error.js';
import { isJavaScriptFamily, type Grammar } from '../grammars.js';
import { LineIndex } from '../line-index.js';
import type { Report, SampleResult, Tasks, TreeResult } from '../workers/protocol.js';
import { collectMatches, describeProblem } from './collect.js';
import { matcherFor } from './plan.js';
import { codeOf } from './code.js';

function defaultForm(grammar: Grammar): QueryForm {
  return isJavaScriptFamily(grammar) ? 'selector' : 'tree-sitter';
}

export async function printSourceTree(input: Tasks['tree']['input']): Promise<TreeResult> {
  const { text, path = '', lines: range, form = defaultForm(input.grammar) } = input;
  const code = await codeOf(path, text, input.grammar);
  const { parts, grammar, originOf } = code;
  if (range && originOf) throw new UsageError(`The tree of ${path} can only be shown whole.`);
  const lines = new LineIndex(text);
  const within = range && { start: lines.startOf(range[0]), end: lines.startOf(range[1] + 1) };
  const written = parts.filter((part, index) => index === 0 || part !== '');
  const printed = await Promise.all(written.map((part) => printTree(part, form, grammar, within)));
  const tree = printed.flatMap((each) => each.tree || []).join('\n');
  const problem = printed.find((each) => each.problem)?.problem;
  return { grammar, form, tree, problem: problem && describeProblem(text, problem, code) };
}

type Input = Tasks['sample']['input'];

/** A sample of a component is known by its tags. */
function componentPathFor(text: string): string {
  if (/^\s*<template[\s>]/m.test(text)) return 'sample.vue';
  return /^\s*<script[\s>]/m.test(text) ? 'sample.svelte' : '';
}

async function tryAs(
  grammar: Grammar,
  form: QueryForm | undefined,
  input: Input,
  report: Report,
): Promise<SampleResult> {
  const { query, text } = input;
  const path = isJavaScriptFamily(grammar) ? componentPathFor(text) : '';
  report({ type: 'step' });
  const printed = await printSourceTree({ text, path, grammar, form });
  if (query === '') return printed;
  try {
    const matcher = await matcherFor(query, printed.form, printed.grammar);
    const code = await codeOf(path, `${text}\n`, grammar);
    report({ type: 'step', file: 'the sample' });
    const { matches } = collectMatches(matcher, code, text, {});
    return matches.length === 0 && matcher.doubt ? { ...printed, queryFault: matcher.doubt } : { ...printed, matches };
  } catch (error) {
    if (error instanceof QueryError) return { ...printed, queryFault: error.message };
    throw error;
  }
}

/** Short samples parse in many languages, so a reading counts for more when the query suits it, or matches. */
function merit({ problem, matches, queryFault }: SampleResult): number {
  return (problem ? 0 : 4) + (queryFault ? 0 : 2) + (matches?.length === 0 || queryFault ? 0 : 1);
}

const FULL_MERIT = 7;

export async function trySample(input: Input, report: Report): Promise<SampleResult> {
  const { query, text, grammars } = input;
  const isCodeName = text.includes(query) && (await mayBeCodeName(query));
  const form = input.form ?? (isCodeName ? 'pattern' : undefined);
  const forms: [Grammar, QueryForm | undefined][] =
    form || query === '' ? grammars.map((grammar) => [grammar, form]) : [...(await detectForms(query, grammars))];
  const suitable = forms.filter(([grammar, chosen]) => chosen !== 'selector' || isJavaScriptFamily(grammar));
  let best: SampleResult | undefined;
  for (const [grammar, chosen] of suitable.length > 0 ? suitable : forms) {
    const result = await tryAs(grammar, chosen, input, report);
    if (!best || merit(result) > merit(best)) best = result;
    if (merit(best) === FULL_MERIT) break;
  }
  return best!;
}
