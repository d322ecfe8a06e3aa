import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import type { DeclarationKind } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId } from '../../../model/terms.js';
import { LONGEST_HEAD, oneLine } from '../../shared/text.js';
import { docLinks, docText, unknownTags } from '../syntax/doc-comments.js';
import { keyName, PLACEHOLDER } from '../syntax/nodes.js';
import { anyName } from './names.js';
import type { Walk } from './walk.js';

export const LONGEST_VALUE = 100;

const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)|\/\*[^]*?\*\/|\/\/.*/g;

/** Where a declaration stands: its whole extent, to which a doc comment is attached, and the flags this gives it. */
export interface Place extends ast.Span {
  flags: number;
}

export function placeOf(node: ast.Span, flags = 0): Place {
  return { start: node.start, end: node.end, flags };
}

/** Without a `parent`, it belongs to the current owner, and is local if that is a function. */
export function declare(
  walk: Walk,
  kind: DeclarationKind,
  name: string,
  offset: number,
  place: Place,
  parent?: DeclarationId,
): DeclarationId {
  const { lines } = walk;
  const isLocal = walk.frame.isFunction && parent === undefined;
  const line = lines.lineAt(offset);
  const id = walk.facts.declare({
    name,
    kind,
    parent: parent ?? walk.owner,
    flags: place.flags | (isLocal ? Flag.Local : 0) | (name === PLACEHOLDER ? Flag.Hidden : 0),
    startLine: lines.lineAt(place.start),
    line,
    col: lines.columnAt(offset, line),
    offset,
    endLine: lines.lineAt(place.end - 1),
  });
  document(walk, id, place.start);
  return id;
}

/** Takes over the doc comment before `start`. */
export function document(walk: Walk, id: DeclarationId, start: number): void {
  const comment = walk.docs.get(start);
  if (!comment) return;
  const declaration = walk.facts.declaration(id);
  const doc = docText(comment);
  if (doc !== '') declaration.doc ??= doc;
  if (!doc.includes('@')) return;
  const tags = unknownTags(doc);
  if (tags.length > 0) declaration.tags = [...(declaration.tags ?? []), ...tags];
  if (!doc.includes('{@link')) return;
  const outer = walk.enter(id);
  for (const { path, offset } of docLinks(comment)) referToLink(walk, path, offset);
  walk.owner = outer;
}

function referToLink(walk: Walk, path: string, offset: number): void {
  const { facts } = walk;
  const [first, ...members] = path.split(/[.#]/);
  let term = anyName(walk, first!);
  for (const member of members) {
    term = facts.combine('first', [facts.member(facts.instance(term), member), facts.member(term, member)]);
  }
  const name = members.at(-1) ?? first!;
  if (name !== '' && term !== NONE) walk.refer('doc', term, name, offset + path.length - name.length);
}

/** The name of a member; a computed one is called by its source, as in `[Symbol.iterator]`. */
export function declaredName(walk: Walk, key: ast.Node, computed: boolean): string {
  return keyName(key, computed) ?? `[${headText(walk, key.start, key.end, LONGEST_VALUE)}]`;
}

/** A stretch of source on one line, without comments. */
export function headText(walk: Walk, start: number, end: number, longest = LONGEST_HEAD): string {
  const readEnd = Math.min(end, start + longest * 8);
  let text = walk.text.slice(start, readEnd);
  if (text.includes('/')) text = text.replace(STRING_OR_COMMENT, '$1');
  text = text.includes('\n')
    ? oneLine(text, Math.max(longest, LONGEST_HEAD)).replace(/([=:]) [|&] /g, '$1 ')
    : text.trim();
  if (text.endsWith(';') || text.endsWith(',') || text.endsWith(' (')) text = text.slice(0, -1).trimEnd();
  if (text.length <= longest && readEnd === end) return text;
  return `${text.slice(0, longest).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The head of a variable or property, with the beginning of its value. */
export function valueHead(walk: Walk, start: number, end: number, value: ast.Span | null | undefined): string {
  if (!value) return headText(walk, start, end);
  const beforeValue = headText(walk, start, value.start).length;
  const head = headText(walk, start, end, Math.min(LONGEST_HEAD, beforeValue + LONGEST_VALUE));
  // The first statements of a function in it say little.
  return head.slice(0, beforeValue) + head.slice(beforeValue).replace(/(=>|\)) \{ .*…$/, '$1 {…');
}
