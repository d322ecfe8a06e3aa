// Quick tests, which spare most files and functions a closer look.
import { groupBy } from '../../../model/groups.js';
import { addTo } from '../../../model/lazy.js';
import { termsWithin } from '../../../model/term-parts.js';
import { NONE } from '../../../model/terms.js';
import type { Term, TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { importsAny } from '../../shared/packages.js';
import { lambdaOf, Statements } from '../../values/statements.js';
import type { BodyId, Statement } from '../../values/statements.js';
import { VERBS } from './kind.js';
import type { RouterKind } from './kind.js';

type Kind = RouterKind<unknown>;

/** What a file shows of the routers that it may use, for all frameworks at once. */
interface Signs {
  /** The terms of the methods that it calls, by name. A subclass's method has the type of the class that declares it. */
  callees: Map<string, TermId[]>;
  /** The methods that it decorates with. */
  decorators: Set<string>;
  /** The dependencies' types of what its start-up code makes and hands on, and of the imports that it hands on. */
  types: Set<string>;
  /** It has a call like `new App([new Users(), new Orders()])`. */
  listsObjects: boolean;
  /** The names that it imports. */
  imported: string[];
}

/** Files are observed one at a time. A WeakMap would keep them all alive through the young collections. */
let last: { file: ResolvedFile; signs: Signs } | undefined;

/** Whether a file may register routes, or hand a router to code that does. It reads no body of another file. */
export function mayUseRouters(file: ResolvedFile, { name: library, packages, makers, methods, mayUse }: Kind): boolean {
  if (mayUse) return mayUse(file);
  if (importsAny(file, packages) || isEntryPoint(file)) return true;
  if (file.facts.imports.some(({ specifier }) => file.isEntryOf(library, specifier))) return true;
  if (last?.file !== file) last = { file, signs: signsOf(file) };
  const { callees, decorators, types, listsObjects, imported } = last.signs;
  // Within the framework's own package, its routers are imported by a path.
  if (imported.some((name) => makers.test(`${library}.${name}`)) && file.packageName === library) return true;
  // A name of several words, like `include_router`, speaks for itself.
  const isCalled = (name: string): boolean =>
    callees.get(name)?.some((each) => name.includes('_') || packages.test(file.libraryTypeOf(each))) ?? false;
  return (
    listsObjects ||
    [...types].some((type) => makers.test(type)) ||
    [...methods].some((name) => decorators.has(name) || isCalled(name))
  );
}

/** Where files run no code of their own, the one with `main` puts the application together. */
function isEntryPoint({ facts }: ResolvedFile): boolean {
  return (
    !facts.hasTopLevelEffects && facts.declarations.some(({ name, kind }) => name === 'main' && kind === 'function')
  );
}

function signsOf(file: ResolvedFile): Signs {
  const { declarations, terms } = file.facts;
  const imported = file.facts.references.filter(({ kind }) => kind === 'import').map(({ name }) => name);
  const signs: Signs = { imported, callees: new Map(), decorators: new Set(), types: new Set(), listsObjects: false };
  const isImported = (term: Term | undefined): boolean => term?.[0] === 'member' && terms[term[1]]?.[0] === 'module';
  const asked = new Set<TermId>();
  for (const { name, term: id, from } of file.calls) {
    const term = terms[id];
    const owner = declarations[from];
    if ((term?.[0] !== 'call' && term?.[0] !== 'new') || owner?.kind === 'test') continue;
    const callee = terms[term[1]];
    if (callee?.[0] === 'member' && owner?.markers?.includes(id)) signs.decorators.add(name);
    else if (callee?.[0] === 'member' && term[2].length > 0) addTo(signs.callees, name, term[1]);
    const list = term[0] === 'new' ? terms[term[2][0] ?? NONE] : undefined;
    signs.listsObjects ||= list?.[0] === 'array' && terms[list[1][0] ?? NONE]?.[0] === 'new';
    const isStart = !owner || owner.kind === 'variable' || owner.kind === 'constant';
    if (isStart && owner) asked.add(id);
    for (const each of handedOn(id, file))
      if (isStart ? terms[each]?.[0] !== 'call' : isImported(terms[each])) asked.add(each);
  }
  for (const id of asked) signs.types.add(file.libraryTypeOf(id));
  return signs;
}

/** The arguments of a call that may be a router, and the properties of its options. */
function handedOn(call: TermId, { facts: { terms } }: ResolvedFile): TermId[] {
  const handed: TermId[] = [];
  for (const argument of (terms[call] as TermOf<'call'>)[2]) {
    const term = terms[argument];
    for (const id of term?.[0] === 'object' ? term[2] : [term?.[0] === 'keyword' ? term[2] : argument])
      if (NAMING.has(terms[id]?.[0] ?? '')) handed.push(id);
  }
  return handed;
}

const NAMING = new Set(['declared', 'name', 'local', 'member', 'call']);

/** A method of what a dependency gives, as in `expect(…).toBe(200)`, is the repository's only if a module is loaded by name. */
export function mayLeadToCode({ term }: Statement, file: ResolvedFile): boolean {
  const { terms } = file.facts;
  const isOfLibrary = (id: TermId): boolean => {
    const part = terms[id];
    return (
      file.referentOf(id)?.is === 'external' ||
      ((part?.[0] === 'member' || part?.[0] === 'call') && isOfLibrary(part[1]))
    );
  };
  const callee = (terms[term] as TermOf<'call'>)[1];
  return terms[callee]?.[0] !== 'member' || handedOn(term, file).length > 0 || !isOfLibrary(callee);
}

/** The bodies of a file that may register routes: by a call of their own, of a lambda in them, or of a neighbour. */
export function registeringBodies(file: ResolvedFile, kind: Kind): Set<BodyId> {
  const { callsByBody, parents } = Statements.of(file);
  const statements = [...callsByBody.values()].flat();
  const byName = groupBy(statements, ({ name }) => name);
  const isAll = isEntryPoint(file);
  const bodies = new Set(statements.filter((each) => isAll || mayRegister(each, file, kind)).map(({ body }) => body));
  // Iterating a Set also visits the entries that are added on the way.
  for (const body of bodies) {
    const declaration = file.facts.declarations[body];
    if (lambdaOf(body) !== undefined) bodies.add(parents.get(body)!);
    const name =
      declaration?.kind === 'constructor' ? file.facts.declarations[declaration.parent]?.name : declaration?.name;
    for (const caller of byName.get(name ?? ' ') ?? []) bodies.add(caller.body);
  }
  return bodies;
}

function mayRegister({ name, term, decorates }: Statement, file: ResolvedFile, kind: Kind): boolean {
  const { terms } = file.facts;
  const [, calleeTerm, args] = terms[term] as TermOf<'call'>;
  const callee = terms[calleeTerm];
  if (callee?.[0] === 'unwrap') return args.length > 1;
  if (callee?.[0] !== 'member' || !kind.methods.has(name))
    return [callee?.[0] === 'member' ? calleeTerm : term, ...handedOn(term, file)].some((id) =>
      kind.makers.test(file.libraryTypeOf(id)),
    );
  const type = file.libraryTypeOf(callee[1]);
  // The standard library has such methods too: `Promise.all`, `Map.set`.
  if (type === '' && file.referentOf(calleeTerm)?.is === 'external') return false;
  if (!VERBS.includes(name) || decorates !== undefined || Statements.of(file).applications.has(term)) return true;
  return !kind.verbsDecorate && (args.length > 1 || kind.makers.test(type));
}

const HANDED_METHODS = new Set([...VERBS, 'all', 'use', 'route', 'register', 'addHook']);

/**
 * A function with an untyped parameter is read from the file that calls it, and what it registers is stored there.
 * These findings tell `concerns.ts` that its own file takes part: the names that it hands over, and its extent.
 */
export const handedRouters: Observer<{ names: string[]; file: string; lines: [number, number] }[]> = {
  name: 'handed routers',
  family: 'typescript',
  observe(file) {
    const { terms } = file.facts;
    const calls = file.calls.filter(({ name, term }) => HANDED_METHODS.has(name) && terms[term]?.[0] === 'call');
    const found = calls.flatMap(({ name, term, line }) => {
      const [, calleeTerm, args] = terms[term] as TermOf<'call'>;
      const [callee, first] = [terms[calleeTerm], terms[args[0] ?? NONE]];
      if (callee?.[0] !== 'member') return [];
      const isPath = first?.[0] === 'concat' || (first?.[0] === 'literal' && first[2].startsWith('/'));
      if (VERBS.includes(name) && !(isPath && args.length > 1)) return [];
      const receiver = file.expression(callee[1]);
      if (!/^(local|member|call)$/.test(receiver.term?.[0] ?? '') || receiver.hasOwnType() || receiver.origin())
        return [];
      const parts = [...termsWithin(terms, args)].map((id) => terms[id]);
      const names = parts.flatMap((part) =>
        part?.[0] === 'declared' ? file.facts.declarations[part[1][0]!]!.name : part?.[0] === 'member' ? part[2] : [],
      );
      const last = Math.max(line, ...parts.map((part) => (part?.[0] === 'function' && part[2]?.[1]) || line));
      return [{ names, file: file.path, lines: [line, last] as [number, number] }];
    });
    return found.length > 0 ? found : undefined;
  },
};
