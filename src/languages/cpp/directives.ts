import { Flag, INCLUDED } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { countBefore, placeOf, referAt } from '../shared/masking.js';
import { docOf, headText, inactiveFlag } from './describe.js';

import type { Directive } from './scan.js';
import { sourceOf } from './source.js';
import { writtenPath } from './types.js';
import { isKeyword, looksLikeMacro } from './words.js';

const LONGEST_SHOWN_BODY = 80;

interface Macro {
  bodyStart: number;
  parameters: string[];
}

/** Records includes and declares macros, which the parser does not see. Gives the macros by their directives. */
export function readDirectives(file: Extraction): Map<Directive, Macro> {
  const source = sourceOf(file);
  const macros = new Map<Directive, Macro>();
  source.scan.directives.forEach((directive, index, all) => {
    if (source.isDisabled(directive.start)) return;
    if (/^(?:include|import)/.test(directive.keyword)) addInclude(directive, file);
    const macro = directive.keyword === 'define' ? declareMacro(directive, all[index - 1], file) : undefined;
    if (macro) macros.set(directive, macro);
  });
  return macros;
}

/** Comments and directives are hidden from the parser, so no node says what they are. */
export function markHidden(file: Extraction): void {
  const { comments, directives } = sourceOf(file).scan;
  for (const { start, restStart, end } of directives) {
    file.marks.mark('accounted', start, restStart);
    file.marks.mark('macro', restStart, end);
  }
  for (const { start, end } of comments) file.marks.mark('comment', start, end);
}

function addInclude({ restStart, end }: Directive, file: Extraction): void {
  const [, quoted, angled] = /^(?:"([^"]+)"|(<[^>]+>))/.exec(file.text.slice(restStart, end)) ?? [];
  const specifier = quoted ?? angled;
  const { line, col } = placeOf(restStart, file);
  if (specifier === undefined) return;
  file.facts.imports.push({ specifier, line, col, form: 'static' });
  file.facts.aliases.push({ name: INCLUDED, target: file.facts.module(specifier), scope: NONE, reach: 'inside', line });
}

function declareMacro(directive: Directive, previous: Directive | undefined, file: Extraction): Macro | undefined {
  const source = sourceOf(file);
  const { start, restStart, end } = directive;
  const [head, name, parameters] = /^(\w+)(?:\(([^)]*)\))?/.exec(source.scan.code.slice(restStart, end)) ?? [];
  if (head === undefined || name === undefined) return undefined;
  const body = source.scan.code.slice(restStart + head.length, end).trim();
  const isGuard = body === '' && previous?.keyword === 'ifndef' && file.text.startsWith(name, previous.restStart);
  if (isGuard && parameters === undefined) return undefined;
  const { line, col } = placeOf(restStart, file);
  const codeEnd = restStart + source.scan.code.slice(restStart, end).trimEnd().length;
  const doc = docOf({ start, end: codeEnd }, file);
  const id = file.facts.declare({
    name,
    kind: 'macro',
    parent: NONE,
    flags: (source.isHeader ? Flag.Exported : Flag.FileLocal) | inactiveFlag(start, file),
    line,
    col,
    offset: restStart,
    startLine: line,
    endLine: placeOf(codeEnd, file).line,
    signature: `#define ${headText(restStart, body.length > LONGEST_SHOWN_BODY ? restStart + head.length : codeEnd, file)}`,
    ...(doc !== undefined && { doc }),
  });
  file.regions.open(restStart, end, { owner: id });
  declareOpenedNamespaces(body, id, file);
  return { bodyStart: restStart + head.length, parameters: parameters?.match(/\w+/g) ?? [] };
}

/**
 * What stands between `LIB_BEGIN_NAMESPACE` and its end is read as global. So the namespace that such a macro opens
 * offers all that is global, and the other way round.
 */
function declareOpenedNamespaces(body: string, macro: DeclarationId, file: Extraction): void {
  const opening = /^[\s\\]*(?:namespace\s+[\w:]+[\s\\]*\{[\s\\]*)+/.exec(body)?.[0];
  if (opening === undefined || body.includes('}')) return;
  const names = opening.match(/\b(?!namespace\b)\w+/g)!;
  if (names[0] === 'std') return;
  const { line, offset, startLine, endLine } = file.facts.declaration(macro);
  const place = { line, offset, startLine, endLine, kind: 'namespace', flags: Flag.Hidden | Flag.Silent } as const;
  const scope = names.reduce(
    (parent, name, index) => file.facts.declare({ ...place, name, parent, space: names.slice(0, index + 1).join('.') }),
    NONE,
  );
  file.facts.globs.push({ target: file.facts.term(['space', '']), scope, reach: 'outside', line });
  file.facts.globs.push({ target: file.facts.term(['space', names.join('.')]), scope: NONE, reach: 'outside', line });
}

/**
 * Names in what the mask hid are uses too: in the bodies of macros, in the arguments of macros that stand for
 * declarations, and in branches of an `#if` that were left out. They are read as tokens, so receivers have no type.
 */
export function referToHiddenNames(macros: ReadonlyMap<Directive, Macro>, file: Extraction): void {
  const source = sourceOf(file);
  const { code, directives } = source.scan;
  for (const { 0: name, index } of code.matchAll(/\b[A-Za-z_]\w*/g)) {
    if (source.masked[index] !== ' ' || code[index - 1] === "'" || isKeyword(name) || source.isDisabled(index))
      continue;
    const last = directives[countBefore(directives, 'start', index + 1) - 1];
    const directive = last && index < last.end ? last : undefined;
    const macro = directive && macros.get(directive);
    if (directive && !macro && (!/^(?:el)?if/.test(directive.keyword) || index < directive.restStart)) continue;
    if (macro && (index < macro.bodyStart || macro.parameters.includes(name))) continue;
    const isAlias = macro !== undefined && code.slice(macro.bodyStart, directive!.end).trim() === name;
    referToToken(name, index, !directive || isAlias || looksLikeMacro(name), file);
  }
}

function referToToken(name: string, offset: number, mayBeRead: boolean, file: Extraction): void {
  const source = sourceOf(file);
  const { code } = source.scan;
  const before = code.slice(Math.max(0, offset - 120), offset).replace(/[\s\\]+$/, '');
  const after = code.slice(offset + name.length, offset + name.length + 20).trimStart();
  const isMember = /(?:\.|->)$/.test(before);
  const isCalled = after.startsWith('(');
  const isDeclared = /(?:^|\W)(?:void|int|char|long|bool|double|\w+_t)[\s*]*$/.test(before) && !looksLikeMacro(name);
  if (before.endsWith('#') || /^(?:##|::)/.test(after) || isDeclared || (!isCalled && (isMember || !mayBeRead))) return;
  if (!isMember && file.localAt(name, offset) !== undefined) return;
  const { owner } = file.regions.at(offset);
  const named = isMember ? file.facts.member(NONE, name, 'value') : qualifiedName(before, name, owner, file);
  const term = isCalled ? file.facts.term(['call', named, [file.facts.term(['spread', NONE])]]) : named;
  referAt(offset, { kind: isCalled ? 'call' : 'reference', name, term }, file);
}

function qualifiedName(before: string, name: string, scope: DeclarationId, file: Extraction): TermId {
  const qualifier = before.endsWith('::') ? /(?:\w*::)+$/.exec(before)![0] : '';
  return writtenPath(qualifier + name, scope, sourceOf(file).isC ? 'value' : 'any', file);
}
