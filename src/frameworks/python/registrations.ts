// FastAPI, Flask and Django REST framework build their routes by calls on router objects. This finds those calls,
// in the body of a module and in the functions that make routers or are handed one.
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermOf } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { callOf, DEEPEST_CALL, resultOf, scopeOfCall } from './calls.js';
import { evaluate } from './evaluate.js';
import { externalBases, ownMember } from './members.js';
import { mayUseRouters } from './relevance.js';
import { eachTurn, isConditionalTurn, moduleScope } from './scope.js';
import type { Scope } from './scope.js';
import { Statements } from './statements.js';
import type { Statement } from './statements.js';
import { itemsOf, lastName, UNKNOWN } from './values.js';
import type { Call, Place, Value } from './values.js';
import { declaredValue } from './variables.js';

/** The method under which the making of a router is read. */
export const CONSTRUCTOR = '__init__';

/** Dictionaries and HTTP clients have these too, so they are looked at only where they decorate. */
export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'];

/** One call on a router. */
export interface Registration {
  method: string;
  call: Call;
  at: Place;
  scope: Scope;
  /** The id of the router that it is made on. */
  self: string;
  /** What the call decorates. */
  target?: Value;
  /** The id of a router that is passed to the call. */
  routerId(value: Value | undefined): string | undefined;
}

/** What one framework's routers are, and what the calls on them mean. */
export interface RouterKind<Entry> {
  packages: RegExp;
  /** The dotted names of the classes of its routers and applications. */
  classes: RegExp;
  methods: ReadonlySet<string>;
  /** By the name of a router's method that makes another router, the class of that. */
  offspring?: ReadonlyMap<string, string>;
  /** An entry with `on` belongs to that router, as when a new one attaches itself to its parent. */
  read(registration: Registration): (Entry & { on?: string })[];
}

export interface Router {
  id: string;
  /** The last name of the framework's class. */
  type: string;
  /** Where it is made. */
  file: string;
  line: number;
}

export interface Registered<Entry> {
  routers: Router[];
  /** `within`: the function that was read without knowing a call of it. */
  entries: { router: string; entry: Entry; isFirst?: boolean; within?: string }[];
  /** The functions that were read for a call of theirs. */
  followed: string[];
}

export function registrationsIn<Entry>(file: ResolvedFile, kind: RouterKind<Entry>): Registered<Entry> | undefined {
  if (file.family !== 'python' || !mayUseRouters(file, kind.packages, kind.methods)) return undefined;
  const found = new Walk(kind).through(file);
  return found.entries.length > 0 || found.followed.length > 0 ? found : undefined;
}

class Walk<Entry> {
  private readonly routers = new Map<string, Router>();
  private readonly entries: Registered<Entry>['entries'] = [];
  private readonly followed = new Set<string>();
  private readonly made = new Set<string>();
  private within: string | undefined;

  constructor(private readonly kind: RouterKind<Entry>) {}

  through(file: ResolvedFile): Registered<Entry> {
    const scope = moduleScope(file);
    this.run(NONE, scope, false);
    for (const body of Statements.of(file.facts).callsByBody.keys()) {
      const callee = body !== NONE && this.mayRegister(file, body) ? declaredValue(body, scope) : UNKNOWN;
      if (callee.is !== 'function' || this.followed.has(file.symbolAt(body))) continue;
      this.within = file.symbolAt(body);
      this.run(body, scopeOfCall(callee, undefined, scope), false);
    }
    return { routers: [...this.routers.values()], entries: this.entries, followed: [...this.followed] };
  }

  private mayRegister(file: ResolvedFile, body: DeclarationId): boolean {
    const calls = Statements.of(file.facts).callsByBody.get(body) ?? [];
    return calls.some((statement) => statement.name !== CONSTRUCTOR && this.isRegistration(file, statement));
  }

  private isRegistration({ facts }: ResolvedFile, { name, term, decorates }: Statement): boolean {
    if (name !== CONSTRUCTOR && !this.kind.methods.has(name)) return false;
    return !VERBS.includes(name) || decorates !== undefined || Statements.of(facts).applications.has(term);
  }

  private run(body: DeclarationId, start: Scope, isInBranch: boolean): void {
    for (const statement of Statements.of(start.file.facts).callsByBody.get(body) ?? []) {
      const scope = { ...start, before: statement.offset };
      const turns = eachTurn(scope, (turn) => ({ turn, act: this.actionOf(statement, turn) }));
      for (const { turn, act } of turns) act?.(isInBranch || statement.conditional || isConditionalTurn(turn));
    }
  }

  /** What a statement does is done only once all its turns are known. */
  private actionOf(statement: Statement, scope: Scope): ((conditional: boolean) => void) | undefined {
    const { file } = scope;
    const calleeTerm = (file.facts.terms[statement.term] as TermOf<'call'>)[1];
    const member = file.facts.terms[calleeTerm];
    if (member?.[0] === 'member' && this.isRegistration(file, statement)) {
      const isSuper = file.facts.terms[member[1]]?.[0] === 'super';
      const owner = isSuper ? (scope.frame?.self ?? UNKNOWN) : evaluate(member[1], scope);
      if (this.typeOf(owner, scope)) return this.registration(owner, statement, scope);
    }
    const called = evaluate(calleeTerm, scope);
    if ((called.is !== 'function' && called.is !== 'class') || scope.calls >= DEEPEST_CALL) return undefined;
    const call = callOf(statement.term, scope, called);
    const callee = called.is === 'class' ? ownMember(call, CONSTRUCTOR, scope) : called;
    if (callee?.is !== 'function') return undefined;
    const involved = [
      ...call.args,
      ...call.keywords.values(),
      callee.self ?? UNKNOWN,
      ...itemsOf(resultOf(call, scope)),
    ];
    const isAboutRouters =
      this.mayRegister(callee.file, callee.id) || involved.some((each) => this.typeOf(each, scope));
    if (!isAboutRouters) return undefined;
    return (conditional) => {
      this.followed.add(callee.file.symbolAt(callee.id));
      this.run(callee.id, scopeOfCall(callee, call, scope), conditional);
    };
  }

  private registration(owner: Value, statement: Statement, scope: Scope): (conditional: boolean) => void {
    const { name: method, term, decorates, line } = statement;
    const written = callOf(term, scope, UNKNOWN);
    // A subclass hands its own arguments on, and those are read where it is made.
    const call = method === CONSTRUCTOR ? { ...written, isOpen: false } : written;
    const application = Statements.of(scope.file.facts).applications.get(term);
    const applied = application === undefined ? undefined : callOf(application, scope, UNKNOWN).args[0];
    const target = decorates === undefined ? applied : declaredValue(decorates, scope);
    return (conditional) => {
      const at = { file: scope.file.path, line, conditional: conditional || undefined };
      this.add(this.idOf(owner, scope)!, { method, call, at, scope, target });
    };
  }

  private add(router: string, registration: Omit<Registration, 'routerId' | 'self'>): void {
    const { within } = this;
    const routerId = (value: Value | undefined): string | undefined => value && this.idOf(value, registration.scope);
    const isFirst = registration.method === CONSTRUCTOR || undefined;
    for (const entry of this.kind.read({ ...registration, routerId, self: router }))
      this.entries.push({ router: entry.on ?? router, entry, isFirst, within });
  }

  private typeOf(value: Value, scope: Scope): string | undefined {
    const router = routerIn(value);
    if (router?.callee.is === 'member') {
      const type = this.kind.offspring?.get(router.callee.name);
      return type && this.typeOf(router.callee.owner, scope) && type;
    }
    return router && externalBases(router.callee, scope).find((name) => this.kind.classes.test(name));
  }

  /** Notes a router, with what it is made with. */
  private idOf(value: Value, scope: Scope): string | undefined {
    const type = this.typeOf(value, scope);
    const call = routerIn(value);
    if (!type || !call) return undefined;
    const { id, file, line } = call;
    if (!this.made.has(`${this.within} ${id}`)) {
      this.made.add(`${this.within} ${id}`);
      this.routers.set(id, { id, type: lastName(type), file, line });
      this.add(id, { method: CONSTRUCTOR, call, at: { file, line }, scope });
    }
    return id;
  }
}

/** FastAPI's `app.router` and the `router.registry` of Django REST framework stand for their owners. */
function routerIn(value: Value): Call | undefined {
  const object = value.is === 'member' && /^(router|registry)$/.test(value.name) ? value.owner : value;
  return object.is === 'call' ? object : undefined;
}
