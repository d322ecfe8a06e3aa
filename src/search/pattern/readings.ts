import { parse, type SgNode } from '@ast-grep/napi';
import { STRING } from '../forms/detect.js';
import { describeFault, QueryError } from '../forms/query-error.js';
import { isJavaScriptFamily, type Grammar } from '../grammars.js';
import type { PatternLanguage } from './packs.js';
import { shapeOf, withoutSemicolons } from './semicolons.js';
import { BARE, SETTINGS } from './settings.js';
import { spellingsOf } from './spellings.js';

const METAVARIABLE_SIGN = /\$+(?=[A-Z_])|\$\$\$/g;

/** One way to parse a pattern. */
export interface Reading {
  /** The pattern in its setting. */
  context: string;
  node: SgNode;
  bare: boolean;
  /** The fault in a pattern that is tried all the same. */
  doubt?: string;
}

interface Fault {
  offset: number;
  cause: string;
}

/** ast-grep matches a metavariable even where the grammar allows no name, and wants no closing semicolon. */
function faultIn(node: SgNode, onlyMetavariables: RegExp): Fault | undefined {
  const { start, end } = node.range();
  const children = node.children();
  if (node.kind() === 'ERROR' && !onlyMetavariables.test(node.text())) {
    const last = children.at(-1);
    if (last && /^[([{]$/.test(last.text())) return { offset: end.index, cause: `${last.text()} is not closed.` };
    return { offset: start.index, cause: `cannot make sense of \`${node.text().split('\n')[0]!.slice(0, 30)}\`.` };
  }
  if (start.index === end.index && node.kind() !== ';' && node.kind() !== 'block' && node.parent()) {
    return { offset: start.index, cause: `${node.kind()} is missing.` };
  }
  for (const child of children) {
    const fault = faultIn(child, onlyMetavariables);
    if (fault) return fault;
  }
  return undefined;
}

/** The innermost node that covers exactly this stretch. */
function nodeAt(root: SgNode, start: number, end: number): SgNode | undefined {
  let exact: SgNode | undefined;
  const covers = (node: SgNode): boolean => node.range().start.index <= start && end <= node.range().end.index;
  for (let node = root.children().find(covers); node; node = node.children().find(covers)) {
    const range = node.range();
    if (range.start.index === start && range.end.index === end && (node.isNamed() || !exact)) exact = node;
  }
  return exact;
}

function parsePattern(source: string, { name, expando }: PatternLanguage): SgNode {
  return parse(
    name,
    source.replace(METAVARIABLE_SIGN, (dollars) => expando.repeat(dollars.length)),
  ).root();
}

function isBalanced(pattern: string): boolean {
  const code = pattern.replace(STRING, '');
  return ['()', '[]', '{}'].every(([open, close]) => code.split(open!).length === code.split(close!).length);
}

function read(pattern: string, setting: string, language: PatternLanguage): Reading | Fault {
  const [before, after] = setting.split(BARE) as [string, string];
  const root = parsePattern(before + pattern + after, language);
  const fault = faultIn(root, new RegExp(`^(?:[${language.expando}]+[A-Z_\\d]*[\\s,;]*)+$`));
  if (fault) return { ...fault, offset: Math.min(pattern.length, Math.max(0, fault.offset - before.length)) };

  const node = nodeAt(root, before.length, before.length + pattern.length);
  const bare = setting === BARE;
  // Within a setting, ast-grep takes the first node of the kind.
  if (node && (bare || (node.isNamed() && root.find({ rule: { kind: node.kind() } })?.id() === node.id()))) {
    return { context: before + pattern + after, node, bare };
  }
  const second = bare ? root.children()[1]?.range().start.index : undefined;
  return { offset: second ?? 0, cause: 'a pattern is one expression, statement or declaration, and this is several.' };
}

function readSpelling(pattern: string, grammar: Grammar, language: PatternLanguage): Reading[] {
  const readings: Reading[] = [];
  let shown: Fault | undefined;
  for (const [setting, shape] of SETTINGS[grammar]) {
    if (readings.length > 0 && !shape?.test(pattern)) continue;
    const outcome = read(pattern, setting, language);
    if ('node' in outcome) readings.push(outcome);
    else if (!shown || setting === BARE) shown = outcome;
  }
  if (readings.length > 0) return readings;
  const { offset, cause } = shown!;
  const doubt = describeFault(`${grammar} pattern`, pattern, offset, cause);
  // `import $X from $PATH` does not parse, since the grammar wants a string there, and ast-grep matches it anyway.
  const [node, ...others] = parsePattern(pattern, language).children();
  const isWorthTrying = others.length === 0 && pattern.search(METAVARIABLE_SIGN) !== -1 && isBalanced(pattern);
  if (node && isWorthTrying) return [{ context: pattern, node, bare: true, doubt }];
  throw new QueryError(doubt);
}

/** A pattern without semicolons matches code with and without them. It must still mean the same: `a(); [b]` would not. */
function forAnyStyle(reading: Reading, language: PatternLanguage): Reading {
  const { node } = reading;
  const context = withoutSemicolons(reading.context, node);
  if (context === reading.context || node.kind() === 'ERROR') return reading;
  const same = parsePattern(context, language).find({ rule: { kind: node.kind() } });
  return same && shapeOf(same) === shapeOf(node) ? { ...reading, context, bare: false } : reading;
}

/** The grammar may count a closing semicolon to the list around a member, and then sees two things. */
function readTerminated(pattern: string, grammar: Grammar, language: PatternLanguage): Reading[] {
  const isWhole = SETTINGS[grammar].some(([setting]) => 'node' in read(pattern, setting, language));
  return readSpelling(isWhole ? pattern : pattern.replace(/\s*;$/, ''), grammar, language);
}

export function readPattern(query: string, grammar: Grammar, language: PatternLanguage): Reading[] {
  const spellings = spellingsOf(query.trim(), grammar);
  if (!isJavaScriptFamily(grammar)) return spellings.flatMap((pattern) => readSpelling(pattern, grammar, language));
  return spellings
    .flatMap((pattern) => (pattern.endsWith(';') ? readTerminated : readSpelling)(pattern, grammar, language))
    .map((reading) => forAnyStyle(reading, language));
}
