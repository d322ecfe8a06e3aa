import type { Graph } from '../model/graph.js';
import type { ModuleHost } from '../model/language.js';
import type { CodeSymbol, Edge, Step, SymbolKind } from '../model/symbols.js';
import { UNKNOWN_TEXT } from '../resolve/index.js';
import type { ResolvedFile } from '../resolve/index.js';
import type { PathPattern } from './routes/paths/pattern.js';
import type { Library } from './values/reading.js';

/** What findings are wanted for: the symbols that they make, the uses of code that they show, or everything. */
export type Purpose = 'symbols' | 'uses' | 'all';

/** Reads one resolved file. It runs for every file of its family, so it must be quick to find nothing. */
export interface Observer<Finding> {
  name: string;
  /** Left out, it reads the files of every language. */
  family?: string;
  library?: Library;
  /** JSON, stored with the file's links and made again when they are. It may leave out what the purpose does not need. */
  observe(file: ResolvedFile, purpose?: Purpose): Finding | undefined;
  /** The kinds of symbol that a finding can become. Left out, routes. By this and what follows, `concerns.ts` spares questions the whole index. */
  makes?(finding: Finding): readonly SymbolKind[];
  /** Its findings become edges, and never a symbol. */
  onlyLinks?: true;
  /** Those edges end at routes, and never in code. */
  onlyToRoutes?: true;
  /** The part of a finding that names the code which its edges lead to. Left out, all of it. */
  leads?(finding: Finding): unknown;
  /** Edges may lead to any symbol of this kind in a file with a finding, even if nothing names it. */
  reachesUnnamed?: SymbolKind;
}

/** One state of the repository. What is `read` or `probe`d is watched. */
export interface RepositoryState extends Pick<ModuleHost, 'root' | 'files' | 'read' | 'probe'> {
  /** Without what frameworks add, and without the compiler's answers. */
  graph: Graph;
}

export interface Framework<Finding = unknown> {
  observer: Observer<Finding>;
  /** Puts the findings, which are sorted by path, together. It runs after every change, so it must be quick too. */
  assemble(findings: ReadonlyMap<string, Finding>, repository: RepositoryState): Contribution;
}

export interface Contribution {
  apps?: readonly App[];
  symbols?: readonly CodeSymbol[];
  edges?: readonly Edge[];
}

/** A server with routes of its own. */
export interface App extends Dispatch {
  framework: string;
  /** The file that makes it, or any file in its folder. */
  file: string;
  /** Where it lives, if that is not the package around `file`. */
  folder?: string;
  /** In the order in which the framework tries them. */
  routes: readonly Route[];
  /** What runs for a URL that none of its routes serves. */
  unroutedSteps?(url: string, method: string): RouteStep[];
  /** Its routes are screens in a browser, which no request reaches. */
  inBrowser?: boolean;
  /** A bound ended the work on it, so it may have further routes. */
  isCutShort?: boolean;
}

/** How a server hands a request to one of its routes. */
export interface Dispatch {
  /** The path alone picks the route: a method that it lacks is refused, and not offered to the next route. */
  picksByPath?: boolean;
  /** A route for `GET` does not serve `HEAD` too. */
  refusesHead?: boolean;
  /** It matches the path with its percent escapes decoded. */
  decodes?: boolean;
}

export type Serving = Pick<App, 'routes' | 'unroutedSteps' | keyof Dispatch>;

export const ANY_METHOD = 'ALL';

export interface Route {
  /** In upper case, `ANY_METHOD`, or `UNKNOWN_TEXT`. */
  method: string;
  /** Further methods that it serves in the same way. */
  otherMethods?: readonly string[];
  /** Whether it takes a URL that it matches is decided at run time, so the next route may get it. */
  mayDecline?: boolean;
  /** As the framework writes it, with `UNKNOWN_TEXT` for what cannot be known. */
  path: string;
  pattern: PathPattern;
  /** It serves only the requests for this host. */
  host?: string;
  /** What code calls it by, as in Django's `reverse`, and the namespaces that it is in. */
  naming?: { name: string; namespaces: readonly string[] };
  /** Where it is declared. */
  file: string;
  line: number;
  /** What runs for a URL that it serves, in order, the handler among it. */
  stepsFor(url: string, method: string, query?: string): RouteStep[];
}

export function servesMethod({ method, otherMethods }: Route, wanted: string): boolean {
  return [wanted, ANY_METHOD, UNKNOWN_TEXT].includes(method) || (otherMethods?.includes(wanted) ?? false);
}

/** A step as it is registered: `file` and `line` say where. The graph shows a named one at its declaration. */
export interface RouteStep extends Step {
  /** The anonymous function that runs. What it calls counts as called by the route. */
  inline?: { file: string; lines: readonly [first: number, last: number] };
  /** Other symbols that take part, like the function inside `asyncHandler(getUser)`. */
  uses?: readonly string[];
  /** Where the framework lets a number move it among the steps of its role. */
  order?: number;
}
