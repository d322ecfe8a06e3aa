// All that gives a variable a value: assignments, loops, `catch`, and `@var` among statements.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { isDocblock, tagFor, tagsIn, typeOfTag } from './docblocks.js';
import { noteOwnAssignment } from './members.js';
import { arrayOf } from './types.js';
import { entryTerm } from './values.js';
import { bindVariable, branchAround, holdsBuiltArray } from './variables.js';

const MEMBER_LISTS = /declaration_list$|^formal_parameters$/;

export const assignments: Handlers = {
  assignment(node, file) {
    const { facts } = file;
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    if (!left || !right) return;
    const operator = node.childForFieldName('operator')?.type;
    const value = (): TermId => file.term(right);
    if (operator === '.=') {
      const joined = (): TermId => facts.term(['concat', [file.term(left), value()]]);
      if (left.type === 'variable_name') bindVariable(left, joined, node.endIndex, file);
    } else if (operator === '??=' && left.type === 'variable_name') {
      bindVariable(left, () => facts.combine('union', [file.term(left), value()]), node.endIndex, file);
    } else if (left.type === 'variable_name' && operator === undefined) {
      bindVariable(left, value, node.endIndex, file, { isArray: right.type === 'array_creation_expression' });
    } else if (right.type !== 'null' && (operator === undefined || operator === '??=')) {
      assignTo(left, value, node.endIndex, file);
    }
  },

  loop(node, file) {
    const [items, target] = childrenOf(node);
    if (!items || !target) return;
    const [key, item] = target.type === 'pair' ? childrenOf(target) : [undefined, target];
    const branch = node.childForFieldName('body') ?? undefined;
    if (key) assignTo(key, () => file.facts.unwrap(file.term(items), 'key'), target.endIndex, file, branch);
    if (item) assignTo(item, () => file.facts.unwrap(file.term(items), 'element'), target.endIndex, file, branch);
  },

  caught(node, file) {
    const variable = node.childForFieldName('name')!;
    bindVariable(variable, () => file.fieldTerm(node, 'type'), variable.endIndex, file);
  },

  annotatedVariable(comment, file) {
    if (MEMBER_LISTS.test(comment.parent!.type) || !isDocblock(comment, file)) return;
    const tags = tagsIn(comment, file).filter(({ name }) => name === 'var');
    const next = comment.nextNamedSibling;
    const assignment = next?.firstChild?.type === 'assignment_expression' ? next.firstChild : undefined;
    const loop = next?.type === 'foreach_statement' ? next : undefined;
    const target = assignment?.firstChild ?? childrenOf(loop)[1];
    const assigned = target?.descendantsOfType('variable_name').map((variable) => file.textOf(variable)) ?? [];
    for (const tag of tags) {
      const type = (): TermId => typeOfTag(tag, file.ownerAt(comment), file);
      const name = tag.subject === '' && target?.type === 'variable_name' ? assigned[0]! : `$${tag.subject}`;
      // It overrules the statement below, if that assigns the variable.
      const from = assigned.includes(name) ? (assignment ?? target!).endIndex + 1 : comment.endIndex;
      if (tagFor(tags, 'var', tag.subject) === tag) bindVariable(comment, type, from, file, { name });
    }
  },
};

function assignTo(
  target: Node,
  value: () => TermId,
  from: number,
  file: Extraction,
  branch = branchAround(target),
): void {
  const { facts } = file;
  switch (target.type) {
    case 'variable_name':
      return bindVariable(target, value, from, file, { branch });
    case 'by_ref':
      return assignTo(target.lastChild!, value, from, file, branch);
    case 'list_literal':
      return destructure(target, value, from, file, branch);
    case 'member_access_expression':
    case 'scoped_property_access_expression':
      return assignProperty(target, value, from, file);
    case 'subscript_expression': {
      const array = target.firstChild!;
      if (array.type !== 'variable_name') return assignProperty(array, () => arrayOf(value(), file), undefined, file);
      const longer = (): TermId => facts.term(['array', [facts.term(['spread', file.term(array)]), value()]]);
      if (holdsBuiltArray(array, file)) bindVariable(array, longer, from, file, { isArray: true });
    }
  }
}

/** With `from`, frameworks are told of it too. */
function assignProperty(target: Node, value: () => TermId, from: number | undefined, file: Extraction): void {
  const written = target.childForFieldName('name');
  const name = written?.type === 'variable_name' && target.type.startsWith('scoped') ? written.lastChild : written;
  if (name?.type !== 'name' || !/^(?:\$this|self|static)$/.test(file.textOf(target.firstChild!))) return;
  noteOwnAssignment(name, value, file);
  if (from === undefined) return;
  file.later(() => value() === NONE || noteAssignment(name, '=', value(), from, file, file.term(target)));
}

/** `[$first, , $third]` and `['key' => $value]`. */
function destructure(list: Node, whole: () => TermId, from: number, file: Extraction, branch?: Node): void {
  let index = 0;
  for (const part of list.children) {
    if (part.type === ',') index++;
    if (!part.isNamed || part.nextSibling?.type === '=>') continue;
    const key = part.previousSibling?.type === '=>' ? part.previousNamedSibling : null;
    const position = index;
    const value = (): TermId => (key ? entryTerm(whole(), key, file) : file.facts.position(whole(), position));
    assignTo(part, value, from, file, branch);
  }
}
