// Quick tests, which spare most files and functions a closer look.
import { groupBy } from '../../../model/groups.js';
import { termsWithin } from '../../../model/term-parts.js';
import { NONE } from '../../../model/terms.js';
import type { Term, TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { lambdaOf, Statements } from '../../values/statements.js';
import type { BodyId, Statement } from '../../values/statements.js';
import { VERBS } from './kind.js';
import type { RouterKind } from './kind.js';

type Kind = RouterKind<unknown>;

/** Whether a file may register routes, or hand a router to code that does. It looks into no other file. */
export function mayUseRouters(file: ResolvedFile, kind: Kind): boolean {
  if (file.family !== kind.language) return false;
  const { imports, declarations, terms } = file.facts;
  if (imports.some(({ specifier }) => kind.packages.test(specifier))) return true;
  return file.calls.some(({ name, term: id, from }) => {
    const term = terms[id];
    if (term?.[0] !== 'call' && term?.[0] !== 'new') return false;
    const owner = declarations[from];
    const callee = terms[term[1]];
    if (callee?.[0] === 'member' && kind.methods.has(name)) {
      const isTelling = name.includes('_') || owner?.markers?.includes(id);
      if (isTelling || kind.packages.test(file.libraryTypeOf(callee[1]))) return true;
    }
    // `new App([new Users(), new Orders()])`
    const list = term[0] === 'new' ? terms[term[2][0] ?? NONE] : undefined;
    if (list?.[0] === 'array' && terms[list[1][0] ?? NONE]?.[0] === 'new') return true;
    const isStart = !owner?.signatures || owner.name === 'main';
    const isImported = (each: Term | undefined): boolean => each?.[0] === 'member' && terms[each[1]]?.[0] === 'module';
    const handsImport = term[2].some((each) => isImported(terms[each]) && kind.makers.test(file.libraryTypeOf(each)));
    return handsImport || (isStart && handlesRouter(id, file, kind));
  });
}

/** Whether a call gives a router or is given one, by their types: `create_app()`, `setUp({ app })`. */
function handlesRouter(call: TermId, file: ResolvedFile, { makers }: Kind): boolean {
  const { terms } = file.facts;
  const args = (terms[call] as TermOf<'call'>)[2].flatMap((id) => {
    const term = terms[id];
    return term?.[0] === 'object' ? term[2] : term?.[0] === 'literal' || term?.[0] === 'function' ? [] : [id];
  });
  return [call, ...args].some((id) => makers.test(file.libraryTypeOf(id)));
}

/** The bodies of a file that may register routes: by a call of their own, of a lambda in them, or of a neighbour. */
export function registeringBodies(file: ResolvedFile, kind: Kind): Set<BodyId> {
  const { callsByBody, parents } = Statements.of(file);
  const statements = [...callsByBody.values()].flat();
  const byName = groupBy(statements, ({ name }) => name);
  const bodies = new Set(statements.filter((each) => mayRegister(each, file, kind)).map(({ body }) => body));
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
  if (callee?.[0] !== 'member' || !kind.methods.has(name)) return handlesRouter(term, file, kind);
  if (!VERBS.includes(name) || decorates !== undefined || Statements.of(file).applications.has(term)) return true;
  return !kind.verbsDecorate && (args.length > 1 || kind.packages.test(file.libraryTypeOf(callee[1])));
}

/**
 * A function with an untyped parameter is read from the file that calls it, and what it registers is stored there.
 * These findings tell `concerns.ts` that its own file takes part: the names that it hands over, and its extent.
 */
export const handedRouters: Observer<{ names: string[]; file: string; lines: [number, number] }[]> = {
  name: 'handed routers',
  observe(file) {
    const { terms } = file.facts;
    const found = file.calls.flatMap(({ name, term, line }) => {
      const [, calleeTerm, args] = terms[term] as TermOf<'call'>;
      const [callee, first] = [terms[calleeTerm], terms[args?.[0] ?? NONE]];
      if (callee?.[0] !== 'member' || !(VERBS.includes(name) || /^(all|use|route|register|addHook)$/.test(name)))
        return [];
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
