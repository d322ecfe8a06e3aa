// Finds the calls on routers that a file leads to, in running order. It reads the top of the file, and follows each
// call that makes a router, is handed one or registers on one. Functions that nothing was seen to call are read by
// themselves, and what they register is dropped later if another file does call them.
import path from 'node:path';
import { groupBy } from '../../../model/groups.js';
import { NONE } from '../../../model/terms.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { callOf, codeOfBody, codeOfCall, idOfCode, mayFollow, resultOf, scopeOfCall } from '../../values/calls.js';
import { evaluate } from '../../values/evaluate.js';
import { anyInstance, lineageOf } from '../../values/members.js';
import { eachTurn, frameAround, isConditional, moduleScope, scopeBefore } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { bodyOf, inRunningOrder, Statements } from '../../values/statements.js';
import type { BodyId, Statement } from '../../values/statements.js';
import { isCode, itemsOf, libraryNameOf, signatureOf, UNKNOWN } from '../../values/value.js';
import type { Call, Code, Value } from '../../values/value.js';
import { declaredValue } from '../../values/variables.js';
import { CONSTRUCTOR, VERBS } from './kind.js';
import type { KnownRouter, Registered, Registration, Router, RouterKind } from './kind.js';
import { mayLeadToCode, mayUseRouters, registeringBodies } from './relevance.js';

export function registrationsIn<Entry>(file: ResolvedFile, kind: RouterKind<Entry>): Registered<Entry> | undefined {
  if (!mayUseRouters(file, kind)) return undefined;
  const found = new Walk(kind).through(file);
  return found.entries.length > 0 || found.followed.length > 0 ? found : undefined;
}

/** How the code at hand came to be read. */
interface Context {
  /** The functions around it that are read without a known call. */
  within: readonly string[];
  /** The runs on the way here that a condition decides. */
  branches: readonly string[];
}

/** The bodies of one file that may register routes, and the same by the nearest such body around each. */
interface Registering {
  bodies: ReadonlySet<BodyId>;
  inside: ReadonlyMap<BodyId | undefined, BodyId[]>;
}

type Note<Entry> = { router: KnownRouter; key: string } | { followed: string } | Registered<Entry>['entries'][number];

class Walk<Entry> {
  /** A log, so that what a statement has added can be taken back when it turns out to stand in a loop. */
  private readonly notes: Note<Entry>[] = [];
  private readonly noted = new Set<string>();
  private readonly registering = new Map<string, Registering>();

  constructor(private readonly kind: RouterKind<Entry>) {}

  through(file: ResolvedFile): Registered<Entry> {
    this.run(NONE, moduleScope(file), { within: [], branches: [] });
    const followed = new Set(this.notes.flatMap((note) => ('followed' in note ? [note.followed] : [])));
    const entries = this.notes
      .filter((note) => 'entry' in note)
      .filter(({ within }) => !within?.some((id) => followed.has(id)));
    const routers = new Map(this.notes.filter((note) => 'key' in note).map(({ router }) => [router.id, router]));
    return { routers: [...routers.values()], entries, followed: [...followed] };
  }

  private run(body: BodyId, start: Scope, context: Context): void {
    const { file } = start;
    const { callsByBody } = Statements.of(file);
    const first = this.notes.length;
    const read = new Set<string>();
    for (const statement of inRunningOrder(callsByBody.get(body) ?? [], file.facts.terms)) {
      eachTurn(scopeBefore(statement.offset, start), (scope) => {
        const mark = this.notes.length;
        for (const lambda of this.act(statement, scope, context)) read.add(idOfCode(lambda));
        if (scope.turn.waiting)
          for (const note of this.notes.splice(mark)) if ('key' in note) this.noted.delete(note.key);
      });
    }
    // Then the functions inside it that nothing has called.
    const inner = this.registeringIn(file).inside.get(body) ?? [];
    let seen = first;
    for (const each of inner) {
      for (; seen < this.notes.length; seen++) {
        const note = this.notes[seen]!;
        if ('followed' in note) read.add(note.followed);
      }
      const code = codeOfBody(each, start);
      if (!read.has(idOfCode(code))) this.runUncalled(code, start, context);
    }
  }

  private registeringIn(file: ResolvedFile): Registering {
    if (!this.registering.has(file.path)) {
      const bodies = registeringBodies(file, this.kind);
      const { parents } = Statements.of(file);
      const around = (body: BodyId): BodyId | undefined => {
        const parent = parents.get(body);
        return parent === undefined || parent === NONE || bodies.has(parent) ? parent : around(parent);
      };
      this.registering.set(file.path, { bodies, inside: groupBy(bodies, around) });
    }
    return this.registering.get(file.path)!;
  }

  private runUncalled(code: Code, scope: Scope, context: Context): void {
    const id = idOfCode(code);
    const type = this.kind.presumes?.(Statements.of(code.file).callsByBody.get(bodyOf(code)) ?? [], code.file);
    const inside = scopeOfCall(code, undefined, scope);
    const local = signatureOf(code)?.parameters[0]?.local;
    if (type !== undefined && local !== undefined) {
      const given = { ...anyInstance({ is: 'external', name: type }, local, inside), parameterOf: id };
      inside.frame!.parameters = new Map([...inside.frame!.parameters, [local, given]]);
    }
    this.run(bodyOf(code), inside, { ...context, within: [...context.within, id] });
  }

  /** Does what a statement does. It gives the lambdas among its arguments that it has read. */
  private act(statement: Statement, scope: Scope, context: Context): Code[] {
    const { terms } = scope.file.facts;
    const [, calleeTerm, argumentTerms] = terms[statement.term] as TermOf<'call'>;
    const written = terms[calleeTerm];
    const isRouters = this.kind.methods.has(statement.name) || statement.name === CONSTRUCTOR;
    const callee = isRouters || mayLeadToCode(statement, scope.file) ? evaluate(calleeTerm, scope) : UNKNOWN;
    const method = callee.is === 'member' ? callee.name : statement.name;
    if (method === CONSTRUCTOR || this.kind.methods.has(method)) {
      const owner =
        callee.is === 'member' ? callee.owner : written?.[0] === 'member' ? evaluate(written[1], scope) : UNKNOWN;
      const router =
        this.routerOf(owner, scope) ??
        (written?.[0] === 'member' ? this.routerByType(owner, written[1], scope) : undefined);
      if (router)
        return this.register(
          router,
          method,
          callOf(statement.term, scope, { is: 'member', owner, name: method }),
          context,
        );
    }
    // A subclass of a router gives that its options.
    const built = statement.name === 'super' && callee.is !== 'class' && frameAround(scope, ({ self }) => !!self);
    const subclassed = built && this.routerOf(built.self!, scope);
    if (subclassed) return this.register(subclassed, CONSTRUCTOR, callOf(statement.term, scope, callee), context);
    const isBranch = isConditional(statement, scope);
    if (
      (callee.is === 'class' || isCode(callee)) &&
      this.follow(callOf(statement.term, scope, callee), isBranch, context)
    )
      return [];
    // A callback of other code, as of `forEach` or `then`, is taken to run where it stands.
    const callbacks = argumentTerms
      .filter((id) => terms[id]?.[0] === 'function')
      .map((id) => evaluate(id, scope))
      .filter(isCode);
    const branches = isBranch ? [...context.branches, `${scope.file.path}:${statement.offset}`] : context.branches;
    for (const callback of callbacks) this.runUncalled(callback, scope, { ...context, branches });
    return callbacks;
  }

  private follow(call: Call, isBranch: boolean, context: Context): boolean {
    const { scope } = call.made!;
    const code = codeOfCall(call, scope);
    if (!code || !mayFollow(code, scope)) return false;
    const holdsRouter = (value: Value): boolean =>
      (value.is === 'dictionary' ? value.pairs.map(([, each]) => each()) : itemsOf(value)).some((each) =>
        this.routerOf(each, scope),
      );
    const isAboutRouters =
      this.registeringIn(code.file).bodies.has(bodyOf(code)) ||
      [...call.args, ...call.keywords.values(), code.self ?? UNKNOWN].some(holdsRouter) ||
      itemsOf(resultOf(call, scope)).some((each) => this.routerOf(each, scope));
    if (isAboutRouters) this.enter(code, call, isBranch, context);
    return isAboutRouters;
  }

  private enter(code: Code, call: Call, isBranch: boolean, context: Context): void {
    const inside = scopeOfCall(code, call, call.made!.scope);
    this.notes.push({ followed: idOfCode(code) });
    const branches = isBranch ? [...context.branches, inside.frame!.id] : context.branches;
    this.run(bodyOf(code), inside, { ...context, branches });
  }

  private register(router: Router, method: string, written: Call, context: Context): Code[] {
    const { scope, statement } = written.made! as { scope: Scope; statement: Statement };
    // A subclass hands its own arguments on, and those are read where it is made.
    const call = method === CONSTRUCTOR ? { ...written, isOpen: false } : written;
    const application = Statements.of(scope.file).applications.get(statement.term);
    const applied = application === undefined ? undefined : callOf(application, scope, UNKNOWN).args[0];
    const target = statement.decorates === undefined ? applied : declaredValue(statement.decorates, scope);
    // A branch that also holds the making of the router decides nothing about its routes.
    const making = router.call.file === scope.file.path ? router.call.made?.statement : undefined;
    const own = making?.body === statement.body ? { ...statement, flags: statement.flags & ~making.flags } : statement;
    const conditional = isConditional(own, scope) || context.branches.some((run) => !router.id.startsWith(run));
    this.note(router, scope, context);
    const at = { file: scope.file.path, line: statement.line, conditional: conditional || undefined };
    this.read({ method, call, at, scope, router, target }, context);
    // A handler runs for a request, when all routes are there.
    return VERBS.includes(method.toLowerCase()) ? call.args.filter(({ is }) => is === 'lambda').filter(isCode) : [];
  }

  private read(
    given: Pick<Registration, 'method' | 'call' | 'at' | 'scope' | 'router' | 'target'>,
    context: Context,
  ): void {
    const { method, call, at, scope, router } = given;
    const within = context.within.length > 0 ? context.within : undefined;
    const add = (entry: Entry & { on?: string }): void =>
      void this.notes.push({
        router: entry.on ?? router.id,
        entry,
        isFirst: method === CONSTRUCTOR || undefined,
        within,
      });
    const entries = this.kind.read({
      ...given,
      add,
      routerId: (value) => {
        const found = value && this.routerOf(value, scope);
        if (found) this.note(found, scope, context);
        return found?.id;
      },
      inner: (name = '') => ({
        ...call,
        id: `${router.id} ${call.id}${name}`,
        callee: { is: 'external', name: router.type },
        args: [],
        keywords: new Map(),
        made: { scope, statement: undefined },
      }),
      enter: (code, inner) => {
        if (!inner) this.notes.push({ followed: idOfCode(code) });
        if (!inner || !mayFollow(code, scope)) return;
        const run = { ...call, id: `${call.id}>${idOfCode(code)}`, args: [inner, ...call.args.slice(1)] };
        // The entry that mounts a new router bears the condition.
        this.enter(code, run, at.conditional === true && inner.id === router.id, { ...context, branches: [] });
      },
    });
    entries.forEach(add);
  }

  /** Notes a router, with what it is made with. */
  private note(router: Router, scope: Scope, context: Context): void {
    const { id, type, call } = router;
    const { file, line } = call;
    const key = `${context.within.join()} ${id}`;
    if (this.noted.has(key)) return;
    this.noted.add(key);
    this.notes.push({ router: { id, type, file, line, isGiven: call.parameterOf !== undefined || undefined }, key });
    this.read({ method: CONSTRUCTOR, call, at: { file, line }, scope, router }, context);
  }

  private routerOf(value: Value, scope: Scope): Router | undefined {
    const { makers, groups = {}, parts, chained, implicit } = this.kind;
    if (value.is === 'external' && implicit?.test(value.name)) {
      const call = anyInstance(value, 0, scope) as Call;
      return { id: `${path.posix.dirname(scope.file.path)}@0`, type: value.name, call };
    }
    if (value.is === 'member') return parts?.test(value.name) ? this.routerOf(value.owner, scope) : undefined;
    if (value.is !== 'call') return undefined;
    const { callee, id } = value;
    const parent = callee.is === 'member' ? this.routerOf(callee.owner, scope) : undefined;
    if (parent && callee.is === 'member') {
      if (!Object.hasOwn(groups, callee.name)) return chained?.(parent, callee.name, value);
      return { id: `${parent.id} ${id}`, type: groups[callee.name]!, call: value };
    }
    const type = lineageOf(callee, scope)
      .map(libraryNameOf)
      .find((name) => makers.test(name));
    return type === undefined ? undefined : { id, type, call: value };
  }

  /** A router that comes from code which cannot be followed, and whose type says what it is. */
  private routerByType(value: Value, term: TermId, scope: Scope): Router | undefined {
    const type = scope.file.libraryTypeOf(term);
    const call = this.kind.makers.test(type) ? anyInstance({ is: 'external', name: type }, term, scope) : undefined;
    return call?.is === 'call' ? { id: value.is === 'call' ? value.id : call.id, type, call } : undefined;
  }
}
