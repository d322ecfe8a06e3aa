import { Flag } from '../../model/facts.js';
import { blankSpans } from '../shared/blank.js';
import type { Span } from '../shared/blank.js';
import type { Extraction } from '../shared/extraction.js';
import { countBefore } from '../shared/masking.js';

const DIRECTIVE =
  /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef|warning|error|line|!|:)(.*)/gm;
export const COMMENT_OR_STRING =
  /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;

/** Symbols of frameworks that today's builds seldom target. */
const LEGACY_SYMBOL = /^(false|NETFRAMEWORK|NETSTANDARD\w*|NET[1-4]\d+\w*)$/;

/** How far back to look for the code before an `#if`. */
const LOOK_BACK = 2000;

interface Branch extends Span {
  condition: string;
}

/**
 * Blanks the preprocessor's lines, which the grammar reads only between whole statements and members. All branches of
 * an `#if` stay if they can be read one after the other; otherwise only the likeliest does.
 */
export function maskDirectives(text: string): string {
  const hidden: Span[] = [];
  const groups: Branch[][] = [];
  for (const match of text.matchAll(DIRECTIVE)) {
    const [line, keyword, condition] = match;
    const end = match.index + line.length;
    hidden.push({ start: match.index, end });
    if (keyword === 'if') groups.push([]);
    const group = groups.at(-1);
    if (!group || !/^(if|elif|else|endif)$/.test(keyword!)) continue;
    if (keyword !== 'if') group.at(-1)!.end = match.index;
    if (keyword !== 'endif') group.push({ condition: condition!.split('//')[0]!.trim(), start: end, end });
    else hidden.push(...unreadBranches(groups.pop()!, text));
  }
  return blankSpans(text, hidden);
}

/** Flags the outermost declarations within each `#if`. */
export function markAlternatives({ text, facts }: Extraction): void {
  const switches: { start: number; depth: number }[] = [];
  for (const { 1: keyword, index } of text.matchAll(DIRECTIVE)) {
    const change = keyword === 'if' ? 1 : keyword === 'endif' ? -1 : 0;
    if (change !== 0) switches.push({ start: index, depth: (switches.at(-1)?.depth ?? 0) + change });
  }
  const depthOf = (declaration?: { offset: number }): number =>
    (declaration && switches[countBefore(switches, 'start', declaration.offset) - 1]?.depth) ?? 0;
  for (const declaration of facts.declarations) {
    if (depthOf(declaration) > depthOf(facts.declarations[declaration.parent])) declaration.flags |= Flag.Alternative;
  }
}

function unreadBranches(group: readonly Branch[], text: string): Branch[] {
  const live = group.filter((branch) => branch.condition !== 'false');
  const before = text.slice(Math.max(0, group[0]!.start - LOOK_BACK), group[0]!.start);
  const areWhole =
    /(^|[;{}\]:])$/.test(codeIn(before)) && live.every(({ start, end }) => isWhole(text.slice(start, end)));
  const kept = areWhole ? live : [live.find(isLikely) ?? live[0]];
  return group.filter((branch) => !kept.includes(branch));
}

function isLikely({ condition }: Branch): boolean {
  const symbol = /\w+/.exec(condition)?.[0] ?? '';
  return LEGACY_SYMBOL.test(symbol) === condition.startsWith('!');
}

/** Whether the text is a run of complete statements, members or attributes. */
function isWhole(branch: string): boolean {
  const code = codeIn(branch);
  return /(^|[;}\]])$/.test(code) && code.split('{').length === code.split('}').length;
}

function codeIn(text: string): string {
  return text.replace(DIRECTIVE, '').replace(COMMENT_OR_STRING, '').trim();
}
