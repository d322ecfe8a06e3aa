// Properties and constants.
import { Flag } from '../../model/facts.js';
import { addTo } from '../../model/lazy.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { adoptTags, describe, markersOf } from './describe.js';
import { tagFor, tagsAbove, typeOfTag } from './docblocks.js';
import { bindParameters, isVague, nameOfVariable, parameterTypeOf } from './signatures.js';
import { classAround } from './types.js';
import { variableAt } from './variables.js';

const LONGEST_VALUE = 80;

/** What a class assigns to its own properties, by the class and the property's name. */
const assignedOf = perFile(() => new Map<string, (() => TermId)[]>());

export const members: Handlers = {
  properties(node, file) {
    const owner = classAround(file.ownerAt(node), file);
    const isPromoted = node.type === 'property_promotion_parameter';
    const elements = isPromoted ? [node] : node.children.filter(({ type }) => type === 'property_element');
    const tags = tagsAbove(node, file);
    const headEnd = elements[0]?.childForFieldName('name')?.startIndex ?? node.endIndex;
    const description = describe(node, headEnd, owner, file);
    elements.forEach((element, index) => {
      const name = nameOfVariable(element.childForFieldName('name'));
      if (!name) return;
      const written = node.childForFieldName('type');
      const tag = tagFor(tags, 'var', file.textOf(name));
      const id = file.declare(index === 0 ? node : element, name, {
        ...description,
        kind: 'property',
        flags: description.flags | (written || tag ? Flag.Annotated : 0),
        signature: `${description.signature} $${file.textOf(name)}`,
      });
      if (index === 0) adoptTags(tags, id, file);
      file.complete(id, () => {
        const initializer = isPromoted ? variableAt(name.parent!, file) : file.fieldTerm(element, 'default_value');
        const declared = isPromoted ? parameterTypeOf(node, file) : file.term(written);
        const assigned = isVague(written, file) ? assignedTo(owner, file.textOf(name), file) : NONE;
        const type = file.facts.combine('first', [tag ? typeOfTag(tag, id, file) : NONE, declared, assigned]);
        return { type, ...(initializer === NONE ? {} : { initializer }), ...markersOf(node, file) };
      });
    });
  },

  hook: (node, file) => bindParameters(node, [], file),

  constant(node, file) {
    const [name, value] = childrenOf(node).filter(({ type }) => type !== 'attribute_list');
    const isCase = node.type === 'enum_case';
    const statement = isCase ? node : node.parent;
    if (!name || !statement) return;
    const owner = file.ownerAt(statement.parent?.type === 'program' ? statement : (statement.parent ?? statement));
    const first = isCase ? name : statement.children.find(({ type }) => type === node.type)!;
    const description = describe(statement, first.startIndex, owner, file);
    const isShort = value && value.endIndex - value.startIndex <= LONGEST_VALUE;
    const id = file.declare(first === node ? statement : node, name, {
      ...description,
      kind: isCase ? 'enumMember' : 'constant',
      flags: description.flags | (classAround(owner, file) === NONE ? 0 : Flag.Static),
      signature: `${description.signature} ${file.textOf(name)}${isShort ? ` = ${file.headOf(value)}` : ''}`,
    });
    file.complete(id, () => (isCase ? { initializer: file.term(value) } : { type: file.term(value) }));
  },
};

/** Notes `$this->name = value`, which tells the type of a property that declares none. */
export function noteOwnAssignment(name: Node, value: () => TermId, file: Extraction): void {
  const key = `${classAround(file.ownerAt(name), file)} ${file.textOf(name)}`;
  addTo(assignedOf(file), key, value);
}

function assignedTo(owner: DeclarationId, name: string, file: Extraction): TermId {
  const values = assignedOf(file).get(`${owner} ${name}`) ?? [];
  return file.facts.combine(
    'union',
    values.map((value) => value()),
  );
}
