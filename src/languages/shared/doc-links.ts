import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';
import { referAt } from './masking.js';
import type { Node } from './syntax-tree.js';

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/**
 * Reports the links of a doc comment as uses by the declaration below it. Each match of `pattern` ends with its first
 * group, a path of names such as `Store.Item#save`.
 */
export function referToDocLinks(comment: Node, pattern: RegExp, file: Extraction): void {
  const links = [...file.textOf(comment).matchAll(pattern)];
  if (links.length === 0) return;
  const from = documentedBy(comment, file);
  for (const link of links) {
    const path = link[1]!;
    const names = [...path.matchAll(NAME)];
    const last = names.at(-1);
    if (!last) continue;
    const term = names.reduce<TermId>(
      (owner, [name]) => (owner === NONE ? file.facts.name(name, from) : file.facts.member(owner, name)),
      NONE,
    );
    const offset = comment.startIndex + link.index + link[0].length - path.length + last.index;
    referAt(offset, { kind: 'doc', term, name: last[0], from }, file);
  }
}

function documentedBy(comment: Node, file: Extraction): DeclarationId {
  let below = comment.nextNamedSibling;
  while (below?.isExtra) below = below.nextNamedSibling;
  return file.ownerAt(below ?? comment);
}
