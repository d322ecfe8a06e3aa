import { parse, type NapiConfig, type SgNode } from '@ast-grep/napi';
import { messageOf } from '../../model/errors.js';
import { decidingSpans, outermostCalls, ownName, type TreeAccess } from '../forms/deciding-names.js';
import type { Hit, Matcher } from '../forms/matcher.js';
import { describeFault, QueryError } from '../forms/query-error.js';
import type { Grammar } from '../grammars.js';
import type { Span } from '../types.js';
import { findInMacros } from './macro-arguments.js';
import { patternLanguage } from './packs.js';
import { readPattern, type Reading } from './readings.js';
import { requiredWords } from './required-words.js';

const access: TreeAccess<SgNode> = {
  type: (node) => String(node.kind()),
  span(node) {
    const { start, end } = node.range();
    return { start: start.index, end: end.index };
  },
  field: (node, name) => node.field(name),
  children: (node) => node.namedChildren(),
};

function capturedSpan(node: SgNode, name: string): Span | undefined {
  const single = node.getMatch(name);
  if (single) return access.span(single);
  const several = node.getMultipleMatches(name);
  return several.length > 0
    ? { start: access.span(several[0]!).start, end: access.span(several.at(-1)!).end }
    : undefined;
}

function hitOf(node: SgNode, text: string, names: readonly string[], spellsCall: boolean): Hit {
  const captured = names.map((name) => ({ name, span: capturedSpan(node, name) }));
  return {
    ...access.span(node),
    captures: Object.fromEntries(
      captured.map(({ name, span }) => [name, span ? text.slice(span.start, span.end) : '']),
    ),
    printTree: () => access.type(node),
    decidingSpans() {
      const spans = captured.flatMap(({ span }) => span ?? []);
      const calls = spellsCall ? outermostCalls(node, access, spans) : [];
      return calls.length > 0 ? calls.flatMap((call) => ownName(call, access)) : decidingSpans(node, access);
    },
  };
}

function ruleOf({ context, node, bare }: Reading): NapiConfig['rule'] {
  return { pattern: bare ? context : { context, selector: access.type(node) } };
}

export function compilePattern(query: string, grammar: Grammar): Matcher {
  const language = patternLanguage(grammar);
  const readings = readPattern(query, grammar, language);
  // One walk finds the matches and the syntax errors.
  const config: NapiConfig = { rule: { any: [{ kind: 'ERROR' }, ...readings.map(ruleOf)] } };
  try {
    parse(language.name, '').root().find(config);
  } catch (error) {
    const cause = messageOf(error)
      .split('\n')
      .at(-1)!
      .replace(/^[\s|>-]+/, '');
    throw new QueryError(describeFault(`${grammar} pattern`, query, 0, cause));
  }

  const { node: pattern, doubt } = readings[0]!;
  const words = requiredWords(pattern, language.expando);
  const names = [...new Set(query.match(/(?<=\$)[A-Z][A-Z_\d]*/g))];
  const spellsCall = outermostCalls(pattern, access, []).length > 0;
  const mayMatch = (text: string): boolean => words.every((word) => word.test(text));
  const find = (root: SgNode): SgNode[] => root.findAll(config);
  return {
    doubt,
    mayMatch,
    scan(text, onHit) {
      const root = parse(language.name, text).root();
      const inMacros = grammar === 'rust' ? findInMacros(root, text, mayMatch, find) : [];
      let firstError: number | undefined;
      for (const node of [...find(root), ...inMacros]) {
        if (node.kind() === 'ERROR') firstError ??= access.span(node).start;
        else onHit(hitOf(node, text, names, spellsCall));
      }
      return firstError === undefined ? undefined : { offset: firstError, partly: true };
    },
  };
}
