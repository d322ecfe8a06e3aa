import { Flag, INCLUDED } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { placeOf } from '../shared/masking.js';
import { docOf, headText, inactiveFlag } from './describe.js';
import { inclusionName } from './rules/tables.js';
import type { Directive } from './scan.js';
import { sourceOf } from './source.js';

const LONGEST_SHOWN_BODY = 80;

export interface Macro {
  id: DeclarationId;
  bodyStart: number;
  /** Absent where it takes no brackets. */
  parameters: string[] | undefined;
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
  if (quoted === undefined || (/\.h\w*$/.test(quoted) && !followsCode(restStart, file))) return;
  const place = { line, offset: restStart, startLine: line, endLine: line, parent: file.regions.at(restStart).owner };
  const flags = Flag.Hidden | Flag.FileLocal;
  file.facts.declare({
    ...place,
    name: inclusionName(quoted),
    kind: 'variable',
    flags,
    type: file.facts.module(quoted),
  });
}

function followsCode(offset: number, file: Extraction): boolean {
  return (sourceOf(file).declarations[0]?.start ?? Infinity) < offset;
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
  declareNamedNamespace(body, id, file);
  return {
    id,
    bodyStart: restStart + head.length,
    parameters: parameters === undefined ? undefined : (parameters.match(/\w+/g) ?? []),
  };
}

/**
 * What stands between `LIB_BEGIN_NAMESPACE` and its end is read as global. So the namespace that such a macro opens
 * offers all that is global, and the other way round.
 */
function declareOpenedNamespaces(body: string, macro: DeclarationId, file: Extraction): void {
  const written = [...body.matchAll(/(?<!inline\s+)\bnamespace\s+([\w:]+)[\s\\]*\{/g)];
  const names = written.flatMap((match) => match[1]!.split('::'));
  if (names.length === 0 || names[0] === 'std' || body.includes('}')) return;
  let scope = NONE;
  for (const name of names) {
    scope = hiddenNamespace(name, scope, macro, file);
    offerIn(NONE, file.facts.declaration(scope).space!, macro, file);
  }
  offerIn(scope, '', macro, file);
}

/** Where a macro names a namespace, what is declared under either name is found under the other. */
function declareNamedNamespace(body: string, macro: DeclarationId, file: Extraction): void {
  const { name } = file.facts.declaration(macro);
  if (!/(?:NAMESPACE|_NS)$/.test(name) || !/^[A-Za-z]\w*$/.test(body) || body === 'std') return;
  const own = hiddenNamespace(name, NONE, macro, file);
  const named = hiddenNamespace(body, NONE, macro, file);
  offerIn(own, body, macro, file);
  offerIn(named, name, macro, file);
}

function hiddenNamespace(
  name: string,
  parent: DeclarationId,
  macro: DeclarationId,
  { facts }: Extraction,
): DeclarationId {
  const { line, offset, startLine, endLine } = facts.declaration(macro);
  const space = parent === NONE ? name : `${facts.declaration(parent).space}.${name}`;
  const flags = Flag.Hidden | Flag.Silent;
  return facts.declare({ line, offset, startLine, endLine, kind: 'namespace', flags, name, parent, space });
}

function offerIn(scope: DeclarationId, space: string, macro: DeclarationId, { facts }: Extraction): void {
  facts.globs.push({ target: facts.space(space), scope, reach: 'outside', line: facts.declaration(macro).line });
}
