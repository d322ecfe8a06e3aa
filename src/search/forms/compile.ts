import type { QueryForm } from '../../model/api.js';
import { UsageError } from '../../model/errors.js';
import { isJavaScriptFamily, type Grammar } from '../grammars.js';
import type { Span } from '../types.js';
import type { Matcher, SyntaxProblem } from './matcher.js';
import { QueryError } from './query-error.js';

export interface PrintedTree {
  tree: string;
  problem?: SyntaxProblem;
}

/** Throws a `QueryError` where the query does not suit the grammar. */
export async function compileQuery(query: string, form: QueryForm, grammar: Grammar): Promise<Matcher> {
  switch (form) {
    case 'pattern':
      return (await import('../pattern/matcher.js')).compilePattern(query, grammar);
    case 'tree-sitter':
      return (await import('../tree-query/matcher.js')).compileTreeQuery(query, grammar);
    case 'selector':
      if (!isJavaScriptFamily(grammar)) throw new QueryError(selectorsDoNotServe(grammar), -Infinity);
      return (await import('../selector/matcher.js')).compileSelector(query, grammar);
  }
}

/** The syntax tree in the vocabulary of a form: all of it, or the nodes that lie within a span. */
export async function printTree(text: string, form: QueryForm, grammar: Grammar, within?: Span): Promise<PrintedTree> {
  if (form !== 'selector') return (await import('../tree-query/print.js')).printText(text, grammar, within);
  if (!isJavaScriptFamily(grammar)) throw new UsageError(selectorsDoNotServe(grammar));
  return (await import('../selector/print.js')).printText(text, grammar, within);
}

function selectorsDoNotServe(grammar: Grammar): string {
  return `AST selectors serve JS, TS, Vue and Svelte. For ${grammar}, use a code pattern or a tree-sitter query.`;
}
