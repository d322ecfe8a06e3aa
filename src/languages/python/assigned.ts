import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { anyOf } from '../shared/outcomes.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';
import { accessOf, stringStatementText } from './definitions.js';
import { isEnumMember } from './records.js';
import { stateOf } from './state.js';
import type { Assigned } from './state.js';
import { annotatedTerm } from './written-values.js';

// The symbols that assignments declare: a module's variables and types, and a class's fields.

const LONGEST_SHOWN_VALUE = 80;

/** One binding of a name, by whatever statement. */
export interface Binding {
  statement: Node;
  value: () => TermId;
  annotation?: Node | null;
  /** For an empty collection: the type that its later contents give it, which acts as an annotation. */
  filled?: () => TermId;
  /** Where the name starts to mean it. */
  from: number;
  /** Given for comprehensions, which have a scope even outside a function. */
  scope?: Region;
}

/** `self.x = …` or `cls.x = …` declares a field, unless the class has that name already. */
export function bindAttribute(attribute: Node, binding: Binding, file: Extraction): void {
  const [object, name] = [attribute.childForFieldName('object'), attribute.childForFieldName('attribute')];
  const owner = object?.type === 'identifier' ? file.facts.terms[file.term(object)] : undefined;
  // In a class method, `cls` is the type of the receiver.
  const instance = owner?.[0] === 'typeOf' ? file.facts.terms[owner[1]] : owner;
  if (name && (instance?.[0] === 'self' || instance?.[0] === 'receiver'))
    assignMember(instance[1], name, binding, file, false);
}

/** Declares a variable or field at its first binding, and gathers the values of all. */
export function assignMember(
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
    const gathered: Assigned = (assigned = { id, annotations: [], values: [] });
    state.variables.set(key, gathered);
    // Fields are still being found while the first deferred work runs.
    file.later(() => file.complete(id, () => typesOf(gathered, kind === 'field' && ownsStatement, file)));
  }
  if (binding.annotation) assigned.annotations.push(() => annotationOf(binding.annotation, file));
  const isRepeated = parent === NONE && assigned.values.length > 0;
  if (isRepeated && !file.regions.at(name.startIndex).conditional) state.reassigned.add(text);
  assigned.values.push(binding);
}

function typesOf(
  { id, annotations, values }: Assigned,
  isInClassBody: boolean,
  file: Extraction,
): { type: TermId; initializer?: TermId } {
  const { facts } = file;
  const declared = annotations[0]?.() ?? values.find(({ filled }) => filled)?.filled?.() ?? NONE;
  const terms = values.map(({ value }) => value());
  const { kind, name } = facts.declaration(id);
  const areAlternatives = kind === 'field' || !stateOf(file).reassigned.has(name);
  const assigned = areAlternatives ? anyOf(terms, file) : facts.combine('first', terms);
  if (declared !== NONE) return { type: declared, initializer: assigned };
  if (isInClassBody && isEnumMember(id, file)) {
    return { type: facts.instance(facts.declared(facts.declaration(id).parent)), initializer: assigned };
  }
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
export function declaresType(assignment: Node, name: Node, right: Node, file: Extraction): boolean {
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
  const renamed = /^(\w+\.)?NewType\(/.test(start) ? childrenOf(right.childForFieldName('arguments'))[1] : undefined;
  const isDeclared = renamed ?? assignment.childForFieldName('type')?.text.endsWith('TypeAlias');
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
  file.complete(id, () => ({ type: annotationOf(renamed ?? right, file), initializer: annotatedTerm(right, file) }));
  return true;
}
