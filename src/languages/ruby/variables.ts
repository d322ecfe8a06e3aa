// Locals, instance variables, and whatever else is assigned.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { assignConstant } from './classes.js';
import { contextAt, isLocalAt, localAt } from './context.js';
import { argumentsOf, isConstant, methodNameOf } from './syntax.js';
import { anyOf } from './values.js';

type Lazy = () => TermId;

/** What is assigned to each instance variable, by its class, side and name. */
const assignedOf = perFile(() => new Map<string, Lazy[]>());

export const variables: Handlers = {
  assignment(node, file) {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    if (!left || !right) return;
    const operator = node.childForFieldName('operator')?.type ?? '=';
    if (left.type === 'identifier' && operator !== '=') {
      const before = (): TermId => localAt(left.text, left, file) ?? NONE;
      const sum = (): TermId => file.facts.term(['binary', operator.slice(0, -1), before(), file.term(right)]);
      assignLocal(
        left,
        operator === '||=' ? () => anyOf([before(), file.term(right)], file) : sum,
        node.endIndex,
        file,
      );
    } else {
      // A value that is made from the old one tells no new class, and its cycle would hide those of the others.
      const isFresh =
        /^(?:\|\|)?=$/.test(operator) && !(left.type.endsWith('_variable') && right.text.includes(left.text));
      assign(left, () => (isFresh ? file.term(right) : NONE), node, file, right);
    }
  },

  loop(node, file) {
    const [pattern, items] = [node.childForFieldName('pattern'), node.childForFieldName('value')];
    if (pattern && items)
      assign(pattern, () => file.facts.unwrap(file.term(items.firstNamedChild), 'element'), items, file);
  },

  rescued(node, file) {
    const classes = childrenOf(node.parent!.childForFieldName('exceptions'));
    if (node.firstNamedChild) assign(node.firstNamedChild, () => instanceOfAny(classes, file), node, file);
  },

  pattern(node, file) {
    const pattern = node.childForFieldName('pattern');
    for (const name of pattern?.descendantsOfType(['identifier', 'hash_key_symbol']) ?? []) {
      const holder = name.parent!;
      const isKey = name.type === 'hash_key_symbol' && holder.childForFieldName('value') !== null;
      if (isKey || !/pattern$|parameter$|^in_clause$/.test(holder.type) || holder.type.includes('reference')) continue;
      const tested = holder.type === 'as_pattern' ? [holder.firstChild!] : [];
      assignLocal(name, () => instanceOfAny(tested, file), name.endIndex, file);
    }
  },

  /** After `when Circle` or `if shape.is_a?(Circle)`, the local is of that class. */
  guarded(branch, file) {
    const [subject, classes] = classTestBefore(branch);
    if (subject?.type !== 'identifier' || !classes.every(isConstant) || !isLocalAt(subject.text, subject, file)) return;
    const scope = scopeHolding(subject, file);
    const before = (): TermId => localAt(subject.text, subject, file) ?? NONE;
    // A constant in capitals is a value to compare with.
    if (classes.some(({ text }) => !/[a-z][^:]*$/.test(text))) return;
    file.bindName(subject.text, () => instanceOfAny(classes, file), branch.startIndex, scope);
    file.bindName(subject.text, before, branch.endIndex, scope);
  },
};

function classTestBefore({ parent }: Node): [subject: Node | null | undefined, classes: Node[]] {
  if (parent?.type === 'when') {
    const classes = parent.childrenForFieldName('pattern').flatMap((pattern) => pattern.firstNamedChild ?? []);
    return [parent.parent!.childForFieldName('value'), classes];
  }
  const test = parent?.type === 'if' || parent?.type === 'elsif' ? parent.childForFieldName('condition') : null;
  const isClassTest = test?.type === 'call' && /^(?:is_a|kind_of|instance_of)\?$/.test(methodNameOf(test));
  return isClassTest ? [test.childForFieldName('receiver'), argumentsOf(test)] : [undefined, []];
}

/** An error that is caught as a `StandardError` may well be the repository's own. */
function instanceOfAny(classes: readonly Node[], file: Extraction): TermId {
  const named = classes.filter((each) => isConstant(each) && !/^(?:::)?(?:StandardError|Exception)$/.test(each.text));
  return file.facts.combine(
    'union',
    named.map((each) => file.facts.instance(file.term(each))),
  );
}

function assign(target: Node, value: Lazy, statement: Node, file: Extraction, written?: Node): void {
  switch (target.type) {
    case 'identifier':
      return assignLocal(target, value, statement.endIndex, file);
    case 'instance_variable':
    case 'class_variable':
      return assignField(target, value, statement, file);
    case 'constant':
    case 'scope_resolution': {
      const id = assignConstant(written ? statement : target, target, written, file);
      return id === NONE ? undefined : file.complete(id, () => ({ type: value() }));
    }
    case 'rest_assignment':
      return childrenOf(target).forEach((part) => assign(part, () => NONE, statement, file));
    case 'left_assignment_list':
    case 'destructured_left_assignment':
      return childrenOf(target).forEach((part, index) =>
        assign(part, () => file.facts.position(value(), index), statement, file),
      );
  }
}

/** After a branch or a block that assigns it, a local holds the old value or the new one. */
function assignLocal(name: Node, value: Lazy, from: number, file: Extraction): void {
  const { text } = name;
  if (!isLocalAt(text, name, file)) return file.bind(name, value, from);
  const scope = scopeHolding(name, file);
  const region = file.regions.at(name.startIndex);
  file.bind(name, value, from, scope);
  if (region === scope) return;
  const earlier = (): TermId[] => [region.start - 1, name.startIndex].flatMap((at) => file.localAt(text, at) ?? []);
  file.bindName(text, () => anyOf([...earlier(), value()], file), region.end, scope);
}

function scopeHolding(name: Node, { regions }: Extraction): Region | undefined {
  let scope = regions.scopeAt(name.startIndex);
  while (scope && !scope.locals?.has(name.text)) scope = scope.parent;
  return scope;
}

/** The first assignment in a class declares the variable, and all of them give it its type. */
function assignField(name: Node, value: Lazy, statement: Node, file: Extraction): void {
  const { owner, isClassSide, otherSelf } = contextAt(name, file);
  if (owner === NONE || otherSelf) return;
  const isStatic = isClassSide || name.type === 'class_variable';
  const key = `${owner} ${isStatic} ${name.text}`;
  const values = assignedOf(file).get(key) ?? [];
  if (values.push(value) > 1) return;
  assignedOf(file).set(key, values);
  const id = file.declareOnly(name, name, {
    kind: 'field',
    name: name.text,
    parent: owner,
    flags: isStatic ? Flag.Static : 0,
    visibility: 'private',
    signature: statement.line === statement.endLine ? file.headOf(statement) : name.text,
  });
  file.complete(id, () => ({
    type: anyOf(
      values.map((each) => each()),
      file,
    ),
  }));
}
