import { NONE } from '../../model/terms.js';
import type { DeclarationId, Meaning, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { nameTerm } from './block-items.js';
import { ancestorSpecifier, CRATE_ROOT } from './specifiers.js';
import { stateOf } from './state.js';

const SCOPED = new Set(['scoped_identifier', 'scoped_type_identifier']);
const GENERIC = new Set(['generic_type', 'generic_type_with_turbofish', 'generic_function']);
const SELF_KINDS = new Set(['block', 'trait', 'struct', 'enum']);
const NAMES = new Set(['identifier', 'type_identifier', 'field_identifier', 'primitive_type']);

/** The last name of a path, under any type arguments; of a method call, the method. */
export function lastSegment(path: Node | null | undefined): Node | undefined {
  if (!path || NAMES.has(path.type)) return path ?? undefined;
  if (GENERIC.has(path.type)) return lastSegment(path.firstNamedChild);
  if (path.type === 'field_expression') return lastSegment(path.childForFieldName('field'));
  return SCOPED.has(path.type) ? lastSegment(path.childForFieldName('name')) : undefined;
}

/** The names of a path that has no type arguments. `::a` begins with the empty name. */
export function segmentsOf(path: Node, file: Extraction): string[] {
  return file
    .textOf(path)
    .split('::')
    .map((segment) => segment.trim());
}

/** What a path names: a type itself, say, and not a value of it. Locals are left out. */
export function pathTerm(path: Node | null | undefined, file: Extraction, meaning: Meaning): TermId {
  if (!path) return NONE;
  if (GENERIC.has(path.type)) return pathTerm(path.firstNamedChild, file, meaning);
  if (!file.textOf(path).includes('<')) return segmentsTerm(segmentsOf(path, file), path.startIndex, file, meaning);
  const name = SCOPED.has(path.type) ? path.childForFieldName('name') : null;
  if (!name) return NONE;
  return file.facts.member(qualifierTerm(path.childForFieldName('path'), file), file.textOf(name), meaning);
}

/** The same for names that stand at the offset `at`. */
export function segmentsTerm(segments: readonly string[], at: number, file: Extraction, meaning: Meaning): TermId {
  const [first = '', ...rest] = segments;
  let term: TermId;
  if (first === 'self' || first === 'super') {
    const levels = segments.filter((segment) => segment === 'super').length;
    term = ancestorModule(levels, at, file);
    rest.splice(0, first === 'self' ? levels : levels - 1);
  } else if (first === '' || first === 'crate' || first === '$crate') {
    term = file.impliedModule(first === '' ? (rest.shift() ?? '') : CRATE_ROOT);
  } else if (first === 'Self') {
    term = rest.length > 0 ? ownType(at, file) : file.facts.term(['typeOf', ownType(at, file)]);
  } else {
    // A name that nothing else explains is a crate.
    if (rest.length > 0 && /^[a-z_]/.test(first)) file.impliedModule(first);
    term = nameTerm(first, at, rest.length > 0 ? 'type' : meaning, file);
  }
  return rest.reduce(
    (of, name, index) => file.facts.member(of, name, index < rest.length - 1 ? 'type' : meaning),
    term,
  );
}

/** The `impl`, trait or type that `Self` refers to. */
export function selfOwner(at: number, file: Extraction): DeclarationId {
  let id = file.regions.at(at).owner;
  while (id !== NONE && !SELF_KINDS.has(file.facts.declaration(id).kind)) id = file.facts.declaration(id).parent;
  return id;
}

/** A value of the type `Self`. */
export function ownType(at: number, file: Extraction): TermId {
  const owner = selfOwner(at, file);
  return owner === NONE ? NONE : file.facts.self(owner);
}

/** `Vec::<u8>`, `<T>` or `<T as Trait>` before `::`. */
function qualifierTerm(qualifier: Node | null, file: Extraction): TermId {
  if (qualifier?.type === 'bracketed_type') {
    const inner = qualifier.firstNamedChild;
    if (inner?.type !== 'qualified_type') return file.term(inner);
    return file.facts.combine('intersection', [file.fieldTerm(inner, 'type'), file.fieldTerm(inner, 'alias')]);
  }
  return qualifier && GENERIC.has(qualifier.type) ? file.term(qualifier) : pathTerm(qualifier, file, 'type');
}

function ancestorModule(levels: number, at: number, file: Extraction): TermId {
  const { inlineModules } = stateOf(file);
  let remaining = levels;
  for (let owner = file.regions.at(at).owner; owner !== NONE; owner = file.facts.declaration(owner).parent) {
    if (inlineModules.has(owner) && remaining-- === 0) return file.facts.declared(owner);
  }
  return file.impliedModule(ancestorSpecifier(remaining));
}
