import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { NewDeclaration } from '../shared/facts-builder.js';
import { placementFlags } from '../shared/members.js';
import type { Node } from '../shared/syntax-tree.js';
import { LONGEST_SIGNATURE, oneLine } from '../shared/text.js';

const VISIBILITIES = ['protected', 'internal', 'private'] as const;
const FLAGS: Readonly<Record<string, number>> = {
  abstract: Flag.Abstract,
  override: Flag.Override,
  suspend: Flag.Async,
};

export type Description = Pick<NewDeclaration, 'flags' | 'signature' | 'doc' | 'decorators' | 'visibility'>;

/** What every kind of declaration says in the same way. Its signature ends at the offset `headEnd`. */
export function describe(node: Node, headEnd: number, file: Extraction): Description {
  const modifiers = node.childForFieldName('modifiers');
  const keywords = keywordsOf(node);
  const annotations = annotationsOf(node);
  const head = file.textWithoutComments(node, modifiers?.endIndex ?? node.startIndex, headEnd).replace(/=\s*$/, '');
  const visibility = VISIBILITIES.find((word) => keywords.includes(word));
  const parent = file.ownerAt(node);

  let flags = placementFlags(parent, visibility ?? 'public', file);
  if (parent === NONE && visibility === 'private') flags |= Flag.FileLocal;
  for (const keyword of keywords) flags |= FLAGS[keyword] ?? 0;
  return {
    flags,
    signature: oneLine(`${keywords.join(' ')} ${head}`, LONGEST_SIGNATURE),
    doc: file.commentAbove(node, (comment) => comment.startsWith('/**')),
    decorators: annotations.length > 0 ? annotations.map((part) => file.headOf(part).replace(/^@/, '')) : undefined,
    visibility,
  };
}

export function keywordsOf(node: Node): string[] {
  return modifiersOfType(node, 'keyword_modifier').map((keyword) => keyword.text);
}

export function annotationsOf(node: Node): Node[] {
  return modifiersOfType(node, 'annotation');
}

function modifiersOfType(node: Node, type: string): Node[] {
  return node.childForFieldName('modifiers')?.children.filter((child) => child.type === type) ?? [];
}

export function annotationName(annotation: Node): string {
  return annotation.childForFieldName('type')!.childForFieldName('name')!.text;
}

export function markersOf(node: Node, file: Extraction): TermId[] | undefined {
  const annotations = annotationsOf(node);
  return annotations.length > 0 ? annotations.map((annotation) => file.term(annotation)) : undefined;
}
