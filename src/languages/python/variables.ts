import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { ancestorOfType } from '../shared/lambdas.js';
import { anyOf } from '../shared/outcomes.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { annotationOf } from './annotations.js';
import { assignMember, bindAttribute, declaresType } from './assigned.js';
import type { Binding } from './assigned.js';
import { filledType, isEmptyCollection } from './filled.js';
import { importPlugins } from './fixtures.js';
import { parameterValue, writtenParameters } from './parameters.js';
import { instanceOfAny, matchedValue } from './patterns.js';
import { bodyOwnerOf, localScopeOf, noteAnnotation, stateOf } from './state.js';
import { callbackParameterOf } from './terms.js';

const WITH: ReadonlySet<string> = new Set(['with_statement']);

export const variables: Handlers = {
  assignment(node, file) {
    importPlugins(node, file);
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    const annotation = node.childForFieldName('type') ?? (left?.type.includes('pattern') ? null : typeComment(node));
    if (!left || (left.type === 'identifier' && right && declaresType(node, left, right, file))) return;
    if (annotation) file.later(() => annotationOf(annotation, file));
    const filled = right && isEmptyCollection(right) ? (): TermId => filledType(right, file) : undefined;
    bindTarget(left, { statement: node, annotation, filled, value: () => file.term(right), from: node.endIndex }, file);
  },

  extension(node, file) {
    file.later(() => noteAssignment(node.firstChild!, '+=', file.fieldTerm(node, 'right'), node.endIndex, file));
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
    const value = (): TermId => (isEntered ? enteredValue(node, file) : instanceOfAny(source, file));
    bindTarget(target, { statement: node, value, from: node.endIndex }, file);
  },

  /** A bare name in a pattern captures. */
  capture(name, file) {
    if (name.nextSibling || name.previousSibling?.type === '.') return;
    const statement = name.parent!;
    bindIdentifier(name, { statement, value: () => matchedValue(statement, file), from: name.endIndex }, file);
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

/** What `with manager as name` binds. A class may have both ways to be entered. */
function enteredValue(pattern: Node, file: Extraction): TermId {
  const { facts } = file;
  const manager = file.term(pattern.firstNamedChild);
  const entered = facts.unwrap(manager, 'entered');
  if (manager === NONE || ancestorOfType(pattern, WITH)?.firstChild?.type !== 'async') return entered;
  const awaitable = facts.term(['call', facts.member(manager, '__aenter__'), []]);
  return facts.combine('first', [facts.unwrap(awaitable, 'awaited'), entered]);
}

/** The comment `# type: Store` after an assignment. */
function typeComment(assignment: Node): Node | undefined {
  const next = assignment.nextSibling ?? assignment.parent?.nextSibling;
  const isComment = next?.type === 'comment' && next.line === assignment.endLine;
  return isComment && /^#\s*type:(?!\s*ignore\b)/.test(next.text) ? next : undefined;
}

function bindTarget(target: Node | null, binding: Binding, file: Extraction): void {
  if (target?.type === 'identifier') return bindIdentifier(target, binding, file);
  if (target?.type === 'attribute') return file.later(() => bindAttribute(target, binding, file));
  if (!target || !/^(pattern_list|tuple_pattern|list_pattern|tuple|list)$/.test(target.type)) return;
  const items = childrenOf(target);
  const rest = items.findIndex(({ type }) => type === 'list_splat_pattern');
  items.forEach((item, place) => {
    const isRest = place === rest;
    const index = rest >= 0 && place > rest ? place - items.length : place;
    const value = (): TermId => (isRest ? binding.value() : file.facts.position(binding.value(), index));
    bindTarget(isRest ? item.firstNamedChild : item, { ...binding, value }, file);
  });
}

function bindIdentifier(name: Node, binding: Binding, file: Extraction): void {
  const scope = binding.scope ?? localScopeOf(binding.statement, file);
  const text = file.textOf(name);
  // Other locals have their value in their term.
  if (scope ? (binding.annotation ?? binding.filled) : bodyOwnerOf(binding.statement, file) === NONE)
    file.later(() => noteAssignment(name, '=', binding.value(), binding.from, file));
  if (!scope) return assignMember(bodyOwnerOf(binding.statement, file), name, binding, file, true);
  if (stateOf(file).globals.get(scope)?.has(text)) {
    stateOf(file)
      .variables.get(`${NONE} ${text}`)
      ?.values.push({ ...binding, from: Infinity });
    return;
  }
  bindLocal(name, binding, scope, file);
}

function bindLocal(name: Node, binding: Binding, scope: Region, file: Extraction): void {
  const { text } = name;
  const { annotated, bodyStarts } = stateOf(file);
  if (binding.annotation) noteAnnotation(text, binding.annotation, scope, file);
  const declared = annotated.get(scope)?.get(text);
  const valueOf = (): TermId => {
    const filled = declared ? NONE : (binding.filled?.() ?? NONE);
    if (filled !== NONE) return filled;
    return file.facts.combine('first', [binding.annotation ? NONE : binding.value(), annotationOf(declared, file)]);
  };
  if (!scope.locals?.has(text)) {
    // A name that is assigned anywhere in a function is local to all of it.
    return file.bind(
      name,
      valueOf,
      binding.scope ? binding.from : (bodyStarts.get(scope.owner) ?? binding.from),
      scope,
    );
  }
  file.bind(name, valueOf, binding.from, scope);
  const branch = file.regions.at(name.startIndex);
  if (!branch.conditional || binding.scope) return;
  // After a branch, the name may still hold what it held before.
  const eitherOf = (): TermId => anyOf([valueOf(), file.localAt(text, branch.start - 1) ?? NONE], file);
  file.bindName(text, eitherOf, branch.end, scope);
}
