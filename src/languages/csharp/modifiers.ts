import { Flag } from '../../model/facts.js';
import type { Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { NewDeclaration } from '../shared/facts-builder.js';
import { placementFlags } from '../shared/members.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { LONGEST_SIGNATURE, oneLine } from '../shared/text.js';
import { maskDirectives } from './mask-directives.js';
import { plainDoc } from './xml-doc.js';

const VISIBILITIES = ['public', 'private', 'protected', 'internal'] as const;

const KEYWORD_FLAGS: Readonly<Record<string, number>> = {
  static: Flag.Static,
  const: Flag.Static,
  abstract: Flag.Abstract,
  async: Flag.Async,
  file: Flag.FileLocal,
  override: Flag.Override,
  partial: Flag.Partial,
};

export type Description = Pick<NewDeclaration, 'flags' | 'signature' | 'doc' | 'decorators' | 'visibility'>;

/** What every kind of declaration says in the same way. Its signature ends where `body` starts. */
export function describe(node: Node, body: Node | null | undefined, file: Extraction): Description {
  const parts = childrenOf(node);
  const keywords = parts.filter((part) => part.type === 'modifier').map((part) => file.textOf(part));
  const lists = parts.filter((part) => part.type === 'attribute_list');
  const attributes = lists.flatMap(childrenOf).filter((part) => part.type === 'attribute');
  const headStart = lists.at(-1)?.endIndex ?? node.startIndex;
  const head = file.textWithoutComments(node, headStart, body?.startIndex ?? node.endIndex);

  const parent = file.ownerAt(node);
  const outerKind = parent === NONE ? 'namespace' : file.facts.declaration(parent).kind;
  const isExplicit = parts.some((part) => part.type === 'explicit_interface_specifier');
  const visibility =
    VISIBILITIES.find((word) => keywords.includes(word)) ?? (isExplicit ? 'public' : defaultVisibility(outerKind));
  const flags = keywords.reduce(
    (all, word) => all | (KEYWORD_FLAGS[word] ?? 0),
    placementFlags(parent, visibility, file),
  );
  return {
    flags: isExplicit ? flags | Flag.Explicit : flags,
    signature: oneLine(maskDirectives(head).replace(/[;=]\s*$/gm, ''), LONGEST_SIGNATURE),
    doc: plainDoc(docAbove(node, file)),
    decorators: attributes.length > 0 ? attributes.map((attribute) => file.headOf(attribute)) : undefined,
    visibility: visibility === 'public' ? undefined : visibility,
  };
}

function defaultVisibility(outerKind: string): Visibility {
  if (outerKind === 'interface' || outerKind === 'enum') return 'public';
  return outerKind === 'namespace' ? 'internal' : 'private';
}

function docAbove(node: Node, file: Extraction): string | undefined {
  const statement = node.parent?.type === 'global_statement' ? node.parent : node;
  return file.commentAbove(statement, (comment) => comment.startsWith('///') || comment.startsWith('/**'));
}
