import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { commentText, oneLine } from '../shared/text.js';
import { referToPreamble } from './attributes.js';
import { noteBlockItem } from './block-items.js';
import { isInactive } from './configuration.js';
import { stateOf } from './state.js';

const DOC_COMMENT = /^\/(?:\/\/(?!\/)|\*\*(?![*/]))/;
const TEST_ATTRIBUTE = /^(?:\w+::)*(?:\w+_test|test|test_case|bench|rstest|quickcheck|proptest)(?:$|\()/;

export interface Preamble {
  /** Without `#[` and `]`. */
  attributes: string[];
  doc: string | undefined;
  startLine: number;
  /** The attributes, and the doc comments that may hold a link. */
  nodes: Node[];
}

/** The attributes and doc comments that stand before an item. */
export function preambleOf(node: Node, file: Extraction): Preamble {
  const attributes: string[] = [];
  const comments: string[] = [];
  const nodes: Node[] = [];
  let startLine = node.line;
  for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (above.type === 'attribute_item') {
      attributes.unshift(oneLine(file.textOf(above)).slice(2, -1));
      startLine = above.line;
      nodes.unshift(above);
    } else if (!above.type.endsWith('comment')) {
      break;
    } else if (DOC_COMMENT.test(file.textOf(above))) {
      comments.unshift(file.textOf(above).trimEnd());
      if (comments[0]!.includes(']')) nodes.unshift(above);
    }
  }
  return { attributes, doc: commentText(comments.join('\n')), startLine, nodes };
}

/** Declares an item with all that items have in common: its head, doc, attributes and visibility. */
export function declareItem(node: Node, details: DeclarationDetails, file: Extraction): DeclarationId | undefined {
  const name = node.childForFieldName('name');
  if (!name) return undefined;
  const { attributes, doc: comment, startLine, nodes } = preambleOf(node, file);
  const doc = comment ?? otherDocOf(node, attributes, file);
  const owner = file.ownerAt(node);
  const visibility = visibilityOf(node, owner, attributes, file);
  let flags = (details.flags ?? 0) | (visibility === undefined ? Flag.Exported : 0);
  if (details.kind === 'function' && attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute))) flags |= Flag.Test;
  // All in such a module is test code, its helpers too.
  if (
    details.kind === 'module' &&
    node.childForFieldName('body') &&
    attributes.some((attribute) => /^cfg\((?:all\()?test\b/.test(attribute))
  )
    flags |= Flag.Test;
  if (file.regions.scopeAt(node.startIndex)) flags = (flags & ~Flag.Exported) | Flag.Local;
  if (isInactive(node, attributes, file) || (owner !== NONE && file.facts.declaration(owner).flags & Flag.Inactive))
    flags |= Flag.Inactive;
  // A method's own head does not say which trait it implements.
  const implemented = owner === NONE ? undefined : stateOf(file).traitHeads.get(owner);
  const decorators = implemented === undefined ? attributes : [implemented, ...attributes];
  const described: DeclarationDetails = {
    signature: file.headOf(node, node.childForFieldName('body')).replace(/[;,]$/, ''),
    ...(doc !== undefined && { doc }),
    ...(visibility !== undefined && { visibility }),
    ...(decorators.length > 0 && { decorators }),
    ...details,
    startLine,
    flags,
  };
  let id = NONE;
  noteBlockItem(file.textOf(name), node.startIndex, () => file.facts.declared(id), file);
  id = file.declare(node, name, described, { scope: node.type.startsWith('function') });
  if (nodes.length > 0) file.later(() => referToPreamble(nodes, id, file));
  return id;
}

/** `#[doc = "…"]`, or the `//!` comments in the body of a module. */
function otherDocOf(node: Node, attributes: readonly string[], file: Extraction): string | undefined {
  const lines = attributes.flatMap((attribute) => /^doc\s*=\s*"(.*)"$/.exec(attribute)?.[1]?.trim() ?? []);
  if (lines.length > 0) return lines.join('\n');
  const body = node.type === 'mod_item' ? node.childForFieldName('body') : null;
  const comments = body?.namedChildren.filter(({ startIndex }) => file.text.startsWith('//!', startIndex)) ?? [];
  return commentText(comments.map((comment) => file.textOf(comment).trimEnd()).join('\n'));
}

function visibilityOf(
  node: Node,
  owner: DeclarationId,
  attributes: readonly string[],
  file: Extraction,
): 'internal' | 'private' | undefined {
  if (node.type === 'macro_definition') {
    return attributes.some((attribute) => attribute.startsWith('macro_export')) ? undefined : 'internal';
  }
  const modifier = node.firstChild;
  if (modifier?.type === 'visibility_modifier') return file.textOf(modifier) === 'pub' ? undefined : 'internal';
  if (owner === NONE) return 'private';
  // Variants and the items of a trait are as visible as what they belong to.
  const { kind, bases, visibility } = file.facts.declaration(owner);
  if (kind === 'block') return bases ? undefined : 'private';
  if (kind !== 'trait' && kind !== 'enum' && kind !== 'enumMember') return 'private';
  return visibility === 'internal' || visibility === 'private' ? visibility : undefined;
}
