import { Flag } from '../../model/facts.js';

import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import { countBefore } from '../shared/masking.js';
import type { Node } from '../shared/syntax-tree.js';
import { commentText, LONGEST_HEAD, oneLine } from '../shared/text.js';

import type { Span } from '../shared/blank.js';
import { sourceOf } from './source.js';
import { stateOf } from './state.js';

/** A declaration with the `template <…>` heads before it. */
export function withTemplateHeads(node: Node): Node {
  const { parent } = node;
  return parent?.type === 'template_declaration' ? withTemplateHeads(parent) : node;
}

export function isInFunction(node: Node, file: Extraction): boolean {
  const scope = file.regions.scopeAt(node.startIndex);
  return scope !== undefined && !stateOf(file).access.has(file.ownerAt(node));
}

/** The doc, visibility and flags that follow from where a declaration stands. */
export function describe(node: Node, file: Extraction, flags = 0): Partial<DeclarationDetails> & { flags: number } {
  const { access, unnamedNamespaces } = stateOf(file);
  const owner = file.ownerAt(node);
  const doc = docOf({ start: node.startIndex, end: node.endIndex }, file);
  const label = access.get(owner);
  const isUnnamed = unnamedNamespaces.some(({ start, end }) => start < node.startIndex && node.startIndex < end);
  const isStatic = label === undefined && (flags & Flag.Static) !== 0;
  const isFileLocal = label === undefined && !sourceOf(file).isHeader && (isStatic || isUnnamed);
  const visibility = isFileLocal ? 'private' : (label ?? 'public');
  let all = (isStatic ? flags & ~Flag.Static : flags) | inactiveFlag(node.startIndex, file);
  if (file.regions.scopeAt(node.startIndex)) all |= Flag.Local;
  else if (isFileLocal) all |= Flag.FileLocal;
  else if (label === undefined || (label !== 'private' && file.facts.declaration(owner).flags & Flag.Exported))
    all |= Flag.Exported;
  return { flags: all, ...(doc !== undefined && { doc }), ...(visibility !== 'public' && { visibility }) };
}

export function inactiveFlag(offset: number, file: Extraction): number {
  return sourceOf(file).inactiveBranchAt(offset) ? Flag.Inactive : 0;
}

/** The text between two offsets on one line, without comments, directives and the mark that ends it. */
export function headText(start: number, end: number, file: Extraction, longest = LONGEST_HEAD): string {
  const text = file.text.slice(start, Math.min(end, start + longest * 5));
  const bare = text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[^]*?\*\/|\n[ \t]*#.*|\\(?=\r?\n)/g, '$1');
  return oneLine(bare, longest).replace(/\s*[;=]$/, '');
}

/** The comment that ends on the line above, or else the one that follows on the same line. */
export function docOf({ start, end }: Span, file: Extraction): string | undefined {
  const { text } = file;
  const { comments } = sourceOf(file).scan;
  const above: string[] = [];
  let edge = start;
  for (let index = countBefore(comments, 'start', start) - 1; index >= 0; index--) {
    const comment = comments[index]!;
    const gap = text.slice(comment.end, Math.min(edge, comment.end + 200));
    // The mask may have hidden macros between the comment and the declaration.
    if (
      !(
        above.length === 0 ? /^[ \t\r]*\n?[ \t]*(?:[A-Z_][^\n;{}]*(?:(?<=[A-Z_]\r?)\n[ \t]*)?)?$/ : /^\r?\n[ \t]*$/
      ).test(gap)
    )
      break;
    if (text.slice(text.lastIndexOf('\n', comment.start) + 1, comment.start).trim() !== '') break;
    const isBlock = text[comment.start + 1] === '*';
    if (!isBlock || above.length === 0) above.unshift(text.slice(comment.start, comment.end));
    if (isBlock) break;
    edge = comment.start;
  }
  if (above.length > 0) return commentText(above.join('\n'));
  const next = comments[countBefore(comments, 'start', end)];
  const follows = next && next.start - end < 80 && /^[ \t,;]*$/.test(text.slice(end, next.start));
  return follows && !text.slice(start, end).includes('\n') ? commentText(text.slice(next.start, next.end)) : undefined;
}
