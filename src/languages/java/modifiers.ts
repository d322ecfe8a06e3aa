import { Flag } from '../../model/facts.js';
import type { Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { NewDeclaration } from '../shared/facts-builder.js';
import { placementFlags } from '../shared/members.js';
import type { Node } from '../shared/syntax-tree.js';
import { LONGEST_SIGNATURE, oneLine } from '../shared/text.js';

const VISIBILITIES = ['public', 'protected', 'private'] as const;

export type Description = Pick<NewDeclaration, 'flags' | 'signature' | 'doc' | 'decorators' | 'visibility'>;

/** What every kind of declaration says in the same way. Its signature ends at the offset `headEnd`. */
export function describe(node: Node, headEnd: number, file: Extraction): Description {
  const modifiers = node.firstChild?.type === 'modifiers' ? node.firstChild : undefined;
  const parts = modifiers?.children ?? [];
  const keywords = parts.filter((part) => !part.isNamed).map((part) => part.type);
  const annotations = parts.filter((part) => part.type.endsWith('annotation'));
  const head = file.textWithoutComments(node, modifiers?.endIndex ?? node.startIndex, headEnd).replace(/;\s*$/, '');

  const parent = file.ownerAt(node);
  const inInterface = parent !== NONE && file.facts.declaration(parent).kind === 'interface';
  const isPublicByDefault = inInterface || node.type === 'enum_constant';
  const visibility: Visibility =
    VISIBILITIES.find((word) => keywords.includes(word)) ?? (isPublicByDefault ? 'public' : 'internal');

  let flags = placementFlags(parent, visibility, file);
  if (keywords.includes('static')) flags |= Flag.Static;
  if (keywords.includes('abstract')) flags |= Flag.Abstract;
  return {
    flags,
    signature: oneLine(`${keywords.join(' ')} ${head}`, LONGEST_SIGNATURE),
    doc: file.commentAbove(node, isJavadoc),
    decorators: annotations.length > 0 ? annotations.map((part) => file.headOf(part).slice(1)) : undefined,
    visibility: visibility === 'public' ? undefined : visibility,
  };
}

/** Whether one of the annotations has a simple name that the pattern accepts. */
export function isAnnotated({ decorators = [] }: Pick<Description, 'decorators'>, pattern: RegExp): boolean {
  return decorators.some((written) => pattern.test(written.split('(')[0]!.split('.').at(-1)!));
}

function isJavadoc(comment: string): boolean {
  return comment.startsWith('/**') || comment.startsWith('///');
}
