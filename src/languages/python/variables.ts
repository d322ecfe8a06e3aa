import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';
import { accessOf, stringStatementText } from './definitions.js';
import { parameterValue, writtenParameters } from './parameters.js';
import { bodyOwnerOf, localScopeOf, stateOf } from './state.js';
import type { Assigned } from './state.js';
import { callbackParameterOf } from './terms.js';

const LONGEST_SHOWN_VALUE = 80;

/** One binding of a name, by whatever statement. */
interface Binding {
  statement: Node;
  value: () => TermId;
  annotation?: Node | null;
  /** Where the name starts to mean it. */
  from: number;
  /** Given for comprehensions, which have a scope even outside a function. */
  scope?: Region;
}

export const variables: Handlers = {
  assignment(node, file) {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    const annotation = node.childForFieldName('type');
    if (!left || (left.type === 'identifier' && right && declaresType(node, left, right, file))) return;
    if (annotation) file.later(() => annotationOf(annotation, file));
    bindTarget(left, { statement: node, annotation, value: () => file.term(right), from: node.endIndex }, file);
  },

  walrus(node, file) {
    bindTarget(
      node.childForFieldName('name'),
      { statement: node, value: () => file.fieldTerm(node, 'value'), from: node.endIndex },
      file,
    );
  },

  loop(node, file) {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    if (left && right)
      bindTarget(
        left,
        { statement: left, value: () => file.facts.unwrap(file.term(right), 'element'), from: right.endIndex },
        file,
      );
  },

  as(node, file) {
    const source = node.firstNamedChild;
    const target = node.childForFieldName('alias')?.firstNamedChild ?? node.lastNamedChild;
    const isEntered = node.parent?.type === 'with_item' || node.parent?.type === 'parenthesized_expression';
    const value = (): TermId =>
      isEntered ? file.facts.unwrap(file.term(source), 'entered') : instanceOfAny(source, file);
    bindTarget(target, { statement: node, value, from: node.endIndex }, file);
  },

  comprehension(node, file) {
    const scope = file.open(node, { scope: true });
    for (const clause of childrenOf(node).filter((child) => child.type === 'for_in_clause')) {
      const right = clause.childForFieldName('right');
      const value = (): TermId => file.facts.unwrap(file.term(right), 'element');
      bindTarget(clause.childForFieldName('left'), { statement: clause, value, from: node.startIndex, scope }, file);
      // In `[x for x in x]` the last `x` is the outer one.
      const outer =
        right?.type === 'identifier' || right?.type === 'attribute' ? /^\w+/.exec(file.textOf(right))?.[0] : undefined;
      if (right && outer && scope.locals?.has(outer) && clause.previousNamedSibling?.type !== 'for_in_clause') {
        const outerValue = (): TermId =>
          file.localAt(outer, node.startIndex - 1) ?? file.facts.name(outer, file.ownerAt(node));
        file.bindName(outer, outerValue, right.startIndex, file.open(right, { scope: true }));
      }
    }
  },

  lambda(node, file) {
    file.open(node, { scope: true });
    writtenParameters(node).forEach((parameter, index) => {
      const value = (): TermId =>
        parameter.fallback || parameter.gathers
          ? parameterValue(parameter, file)
          : callbackParameterOf(node, index, file);
      file.bind(parameter.name, value, node.childForFieldName('body')?.startIndex);
    });
  },

  global(node, file) {
    const scope = localScopeOf(node, file);
    if (!scope) return;
    const { globals } = stateOf(file);
    globals.set(scope, new Set([...(globals.get(scope) ?? []), ...childrenOf(node).map((name) => file.textOf(name))]));
  },
};

/** An instance of a class, or of any in a tuple of classes, as `except` and `isinstance` take them. */
export function instanceOfAny(classes: Node | null | undefined, file: Extraction): TermId {
  if (classes?.type === 'case_pattern') return instanceOfAny(classes.firstNamedChild?.firstNamedChild, file);
  const options = classes?.type === 'tuple' || classes?.type === 'binary_operator' ? childrenOf(classes) : [classes];
  return file.facts.combine(
    'union',
    options.map((option) => file.facts.instance(file.term(option))),
  );
}

function bindTarget(target: Node | null, binding: Binding, file: Extraction): void {
  if (target?.type === 'identifier') return bindIdentifier(target, binding, file);
  if (target?.type === 'attribute') return file.later(() => bindAttribute(target, binding, file));
  if (!target || !/^(pattern_list|tuple_pattern|list_pattern|tuple|list)$/.test(target.type)) return;
  childrenOf(target).forEach((item, index) => {
    const isRest = item.type === 'list_splat_pattern';
    const value = (): TermId => (isRest ? binding.value() : file.facts.position(binding.value(), index));
    bindTarget(isRest ? item.firstNamedChild : item, { ...binding, value }, file);
  });
}

function bindIdentifier(name: Node, binding: Binding, file: Extraction): void {
  const scope = binding.scope ?? localScopeOf(binding.statement, file);
  const text = file.textOf(name);
  if (!scope) return assignMember(bodyOwnerOf(binding.statement, file), name, binding, file, true);
  if (stateOf(file).globals.get(scope)?.has(text)) {
    stateOf(file).variables.get(`${NONE} ${text}`)?.values.push(binding.value);
    return;
  }
  const isFirst = !scope.locals?.has(text);
  const mayBeSkipped = file.regions.at(name.startIndex).conditional;
  const valueOf = (): TermId => {
    if (binding.annotation) return annotationOf(binding.annotation, file);
    const earlier = !isFirst && mayBeSkipped ? file.localAt(text, binding.statement.startIndex) : undefined;
    return file.facts.combine('first', [binding.value(), earlier ?? NONE]);
  };
  // A name that is assigned anywhere in a function is local to all of it.
  const bodyStart = binding.scope ? binding.from : (stateOf(file).bodyStarts.get(scope.owner) ?? binding.from);
  file.bind(name, valueOf, isFirst ? bodyStart : binding.from, scope);
}

/** `self.x = …` declares a field, unless the class has that name already. */
function bindAttribute(attribute: Node, binding: Binding, file: Extraction): void {
  const [object, name] = [attribute.childForFieldName('object'), attribute.childForFieldName('attribute')];
  const owner = object?.type === 'identifier' ? file.facts.terms[file.term(object)] : undefined;
  if (name && owner?.[0] === 'self') assignMember(owner[1], name, binding, file, false);
}

/** Declares a variable or field at its first binding, and gathers the values of all. */
function assignMember(
  parent: DeclarationId,
  name: Node,
  binding: Binding,
  file: Extraction,
  ownsStatement: boolean,
): void {
  const state = stateOf(file);
  const text = file.textOf(name);
  const key = `${parent} ${text}`;
  if (state.definitions.has(key) || (parent === NONE && file.facts.aliases.some((alias) => alias.name === text)))
    return;
  let assigned = state.variables.get(key);
  if (!assigned) {
    const { statement, annotation } = binding;
    const kind = parent !== NONE ? 'field' : /^_*[A-Z][A-Z\d_]*$/.test(text) ? 'constant' : 'variable';
    const access = accessOf(text, false);
    const details = {
      kind,
      parent,
      name: text,
      flags: access.flags | (annotation ? Flag.Annotated : 0),
      visibility: access.visibility,
      signature: shownAssignment(statement, file),
      doc: ownsStatement ? docOfAssignment(statement, file) : undefined,
    } as const;
    if (ownsStatement) file.claim(name);
    const isWhole = ownsStatement && name.startIndex === statement.startIndex && statement.type === 'assignment';
    const id = isWhole ? file.declare(statement, name, details) : file.declareOnly(statement, name, details);
    const gathered = (assigned = { id, annotations: [] as (() => TermId)[], values: [] as (() => TermId)[] });
    state.variables.set(key, gathered);
    // Fields are still being found while the first deferred work runs.
    file.later(() => file.complete(id, () => typesOf(gathered, kind === 'field' && ownsStatement, file)));
  }
  if (binding.annotation) assigned.annotations.push(() => annotationOf(binding.annotation, file));
  assigned.values.push(binding.value);
}

function typesOf(
  { id, annotations, values }: Assigned,
  isInClassBody: boolean,
  file: Extraction,
): { type: TermId; initializer?: TermId } {
  const { facts } = file;
  const declared = annotations[0]?.() ?? NONE;
  const assigned = facts.combine(
    'first',
    values.map((value) => value()),
  );
  if (declared !== NONE) return { type: declared, initializer: assigned };
  if (!isInClassBody || facts.terms[assigned]?.[0] !== 'call') return { type: assigned };
  // An object in a class body may be a descriptor, which gives what its `__get__` returns.
  const self = facts.self(facts.declaration(id).parent);
  const described = facts.term(['call', facts.member(assigned, '__get__'), [self, facts.term(['typeOf', self])]]);
  return { type: facts.combine('first', [described, assigned]), initializer: assigned };
}

function shownAssignment(statement: Node, file: Extraction): string {
  const right = statement.childForFieldName('right');
  const isLong = right && right.endIndex - right.startIndex > LONGEST_SHOWN_VALUE;
  return isLong
    ? `${file.headOf(statement, right)} ${/^[\w.]*[([{]?/.exec(file.textOf(right))![0]}…`
    : file.headOf(statement);
}

/** A string below the assignment, or Sphinx's `#:` comment above it. */
function docOfAssignment(assignment: Node, file: Extraction): string | undefined {
  const statement = assignment.parent;
  if (statement?.type !== 'expression_statement') return undefined;
  const comment = file.commentAbove(statement, (text) => text.startsWith('#:'));
  return comment?.replace(/^#: ?/gm, '') ?? stringStatementText(statement.nextNamedSibling, file);
}

/** `T = TypeVar('T')` and `Shape = Union[Circle, Square]` make types, not variables. */
function declaresType(assignment: Node, name: Node, right: Node, file: Extraction): boolean {
  const text = file.textOf(name);
  if (!/^_*[A-Z]/.test(text) || file.ownerAt(assignment) !== NONE) return false;
  const start = file.text.slice(right.startIndex, right.startIndex + 60);
  if (/^(\w+\.)?TypeVar\(/.test(start)) {
    const bound = childrenOf(right.childForFieldName('arguments')).find((argument) =>
      file.textOf(argument).startsWith('bound'),
    );
    stateOf(file).typeVariables.set(text, bound?.childForFieldName('value') ?? undefined);
    return false;
  }
  const isDeclared = assignment.childForFieldName('type')?.text.endsWith('TypeAlias');
  const looksLikeType =
    /[a-z]/.test(text) &&
    /^(subscript|binary_operator)$/.test(right.type) &&
    /^(\w+\.)*([A-Z]\w*|list|dict|set|tuple|type|str|int)\s*[[|]/.test(start);
  if (!isDeclared && !looksLikeType) return false;
  const id = file.declare(assignment, name, {
    kind: 'type',
    ...accessOf(text, false),
    signature: file.headOf(assignment),
    doc: docOfAssignment(assignment, file),
  });
  file.complete(id, () => ({ type: annotationOf(right, file) }));
  return true;
}
