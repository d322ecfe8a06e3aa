import { Flag } from '../../model/facts.js';
import type { Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { NewDeclaration } from '../shared/facts-builder.js';
import { placeOf } from '../shared/masking.js';
import { placementFlags } from '../shared/members.js';
import type { Node } from '../shared/syntax-tree.js';
import { LONGEST_SIGNATURE, oneLine } from '../shared/text.js';
import { typeOfTag } from './docblocks.js';
import type { Tag } from './docblocks.js';
import { templatesOf } from './types.js';

export type Description = Pick<NewDeclaration, 'parent' | 'flags' | 'signature' | 'doc' | 'decorators' | 'visibility'>;

/** What every kind of declaration says in the same way. Its signature ends at the offset `headEnd`. */
export function describe(node: Node, headEnd: number, parent: DeclarationId, file: Extraction): Description {
  let visibility: Visibility = 'public';
  let flags = 0;
  for (const child of node.children) {
    if (child.type === 'static_modifier') flags |= Flag.Static;
    if (child.type === 'abstract_modifier') flags |= Flag.Abstract;
    // `private(set)` limits only who may write.
    const word = child.type === 'visibility_modifier' ? file.textOf(child).toLowerCase() : '';
    if (word === 'private' || word === 'protected') visibility = word;
  }
  const start = node.childForFieldName('attributes')?.endIndex ?? node.startIndex;
  const attributes = attributesOf(node);
  return {
    parent,
    flags: flags | placementFlags(parent, visibility, file),
    signature: oneLine(file.textWithoutComments(node, start, headEnd), LONGEST_SIGNATURE).replace(/;$/, ''),
    doc: file.commentAbove(node, (comment) => comment.startsWith('/**')),
    decorators: attributes.length > 0 ? attributes.map((attribute) => file.headOf(attribute)) : undefined,
    visibility: visibility === 'public' ? undefined : visibility,
  };
}

export function markersOf(node: Node, file: Extraction): { markers?: TermId[] } {
  const attributes = attributesOf(node);
  return attributes.length > 0 ? { markers: attributes.map((attribute) => file.term(attribute)) } : {};
}

/** Declares the templates and type aliases among a declaration's tags, and reads every tag's type. Gives the templates. */
export function adoptTags(tags: readonly Tag[], owner: DeclarationId, file: Extraction): DeclarationId[] {
  const { facts } = file;
  const templates: DeclarationId[] = [];
  for (const tag of tags) {
    const type = (): TermId => typeOfTag(tag, owner, file);
    const key = `${owner} ${tag.subject}`;
    if (!/^(?:template|type|import-type)$/.test(tag.name) || templatesOf(file).has(key)) {
      file.later(type);
      continue;
    }
    const isTemplate = tag.name === 'template';
    const id = declareTag(
      tag,
      { kind: isTemplate ? 'typeParameter' : 'type', parent: owner, flags: Flag.Hidden },
      file,
    );
    templatesOf(file).set(key, id);
    if (isTemplate) templates.push(id);
    file.complete(id, () => {
      const term = tag.name === 'import-type' ? facts.instance(facts.member(type(), tag.subject, 'type')) : type();
      return term === NONE ? {} : { type: term };
    });
  }
  return templates;
}

/** Declares the subject of a tag, at its place in the comment. */
export function declareTag(
  { subject: name, subjectOffset }: Tag,
  details: Pick<NewDeclaration, 'kind' | 'parent' | 'flags' | 'signature'>,
  file: Extraction,
): DeclarationId {
  const place = placeOf(subjectOffset, file);
  return file.facts.declare({ name, ...place, startLine: place.line, endLine: place.line, ...details });
}

function attributesOf(node: Node): Node[] {
  const groups = node.childForFieldName('attributes')?.children ?? [];
  return groups.flatMap((group) => group.children.filter(({ type }) => type === 'attribute'));
}
