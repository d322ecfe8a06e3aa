// What a framework that registers routes by calls on a router tells the walk, and what it gets from it.
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Scope } from '../../values/scope.js';
import type { Statement } from '../../values/statements.js';
import type { Call, Code, Place, Value } from '../../values/value.js';

/** The method under which the making of a router is read. */
export const CONSTRUCTOR = '__init__';

/** Maps and HTTP clients have these too, so the name alone says little. */
export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'];

/** What one framework's routers are. */
export interface RouterSigns {
  /** That of its package. */
  name: string;
  /** The id of its language. */
  language: string;
  packages: RegExp;
  /** Whether a file is worth reading, where its imports do not tell. */
  mayUse?(file: ResolvedFile): boolean;
  /** The dotted names of the types of its routers and applications, and of the functions that make one. */
  makers: RegExp;
  /** What of a dependency stands for a router that no code makes, like Go's `http`. Each folder has one. */
  implicit?: RegExp;
  /** By the name of a router's method that makes another router, the type of that. */
  groups?: Readonly<Record<string, string>>;
  /** Members that stand for their router, like FastAPI's `app.router`. */
  parts?: RegExp;
  /** Its methods named after those of HTTP register only as decorators. */
  verbsDecorate?: boolean;
  /** The router that a method gives back, if it does: its own, or a view of that. */
  chained?(router: Router, method: string, call: Call): Router | undefined;
  /** The type of a function's first parameter, where none is written and its calls show that it is a router. */
  presumes?(statements: readonly Statement[], file: ResolvedFile): string | undefined;
}

export interface RouterKind<Entry> extends RouterSigns {
  methods: ReadonlySet<string>;
  /** What a call on a router means. An entry with `on` belongs to that router, as when a new one joins its parent. */
  read(registration: Registration<Entry>): (Entry & { on?: string })[];
}

/** A router object, as the code at hand holds it. */
export interface Router {
  id: string;
  /** The dotted name of its maker or type. */
  type: string;
  call: Call;
  /** What this view of it puts before all paths. */
  base?: string;
  /** The path that a chain is at: of `route('/a')`, or of the route before. */
  path?: string;
}

/** One call on a router. */
export interface Registration<Entry = never> {
  /** `UNKNOWN_TEXT` if it is computed. */
  method: string;
  call: Call;
  at: Place;
  scope: Scope;
  router: Router;
  /** What the call decorates. */
  target?: Value;
  /** The id of a router that is passed to the call, or that it makes. */
  routerId(value: Value | undefined): string | undefined;
  /** A new router of the same type, such as a plugin or a block is given. `name` tells several apart. */
  inner(name?: string): Call;
  /** Runs a function with a router as its argument. Without one, it only notes that the function is not run by itself. */
  enter(code: Code, router: Call | undefined): void;
  /** Adds an entry at once, where its order among those of `enter` counts. */
  add(entry: Entry & { on?: string }): void;
}

/** What one file registers, as JSON. */
export interface Registered<Entry> {
  routers: KnownRouter[];
  /** `within`: the functions around it that were read without knowing a call of them. */
  entries: { router: string; entry: Entry; isFirst?: boolean; within?: readonly string[] }[];
  /** The functions that were read for a call of theirs. */
  followed: string[];
}

export interface KnownRouter {
  id: string;
  type: string;
  /** Where it is made. */
  file: string;
  line: number;
  /** It is a parameter of a function that nothing is seen to call. */
  isGiven?: boolean;
}
