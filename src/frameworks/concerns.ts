// Assembling what frameworks add takes the findings of every file, and so the whole index. These tests tell from the
// findings of a few files whether a question can do without it. They may say yes wrongly, and must never say no wrongly.
import type { PackageInfo } from '../model/language.js';
import { baseName, folderOf, isUnder } from '../model/paths.js';
import type { CodeSymbol, SymbolKind } from '../model/symbols.js';
import { indexOfWord } from '../model/words.js';
import type { Observer } from './framework.js';
import { OBSERVERS } from './index.js';

export { isMapper, mayBeMapped } from './data/mybatis.js';
export { isTable } from './data/tables.js';

/** Methods that frameworks call on a class that is registered, so that no file need name them. */
const CALLED_BY_CONVENTION = new Set(
  `get post put patch delete head options use canActivate intercept transform catch
   __invoke handle index create store show edit update destroy
  doFilter doFilterInternal preHandle postHandle afterCompletion ServeHTTP Invoke InvokeAsync`.split(/\s+/),
);

/** Where the frameworks that route by the names of files look, and the packages and configuration files that show one. */
const ROUTED_PATH =
  /(?:^|\/)(?:(?:pages|app|routes|server|middleware|layouts|params)\/.*|(?:middleware|proxy|hooks|app)\b[^/]*)\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const ROUTING_PACKAGE = /^(?:next|nuxt|@sveltejs\/kit|@react-router\/.*|@remix-run\/.*)$/;
const ROUTING_CONFIG = /^(?:next|nuxt|svelte|react-router|remix)\.config\./;

/** Whether a file may be a page or a handler by its path, which takes no findings. */
export function mayBeRoutedByPath(
  path: string,
  files: readonly string[],
  packages: () => readonly PackageInfo[],
): boolean {
  if (!ROUTED_PATH.test(path)) return false;
  const configures = (file: string): boolean =>
    file.includes('.config.') && ROUTING_CONFIG.test(baseName(file)) && isUnder(path, folderOf(file));
  const depends = ({ folder, dependencies }: PackageInfo): boolean =>
    isUnder(path, folder) && dependencies.some((name) => ROUTING_PACKAGE.test(name));
  return files.some(configures) || packages().some(depends);
}

/** Whether frameworks may reach a method through its class alone, if the findings name that. */
export function isCalledByConvention({ kind, name, qualifiedName, decorators, file }: CodeSymbol): boolean {
  // The classes of Python's frameworks call dozens of hooks on a view.
  if (kind === 'method' && file.endsWith('.py')) return true;
  // Every public method of an ASP.NET controller is an action, and its filters have hooks.
  if (kind === 'method' && file.endsWith('.cs') && /Controller\.\w+$|\.On[A-Z]\w+$/.test(qualifiedName)) return true;
  return kind === 'constructor' || (kind === 'method' && (CALLED_BY_CONVENTION.has(name) || decorators !== undefined));
}

/** The name of the rpc that a method would serve. Nothing but a `.proto` file need name it. */
export function rpcNameOf({ kind, name }: CodeSymbol): string | undefined {
  return kind === 'method' ? name.charAt(0).toUpperCase() + name.slice(1) : undefined;
}

/** Whether a symbol may be reached with no file naming it. The findings of its own file decide. */
export function mayBeLookedUp({ kind }: CodeSymbol, findings: () => object | undefined): boolean {
  return OBSERVERS.some(({ name, reachesUnnamed }) => reachesUnnamed === kind && name in (findings() ?? {}));
}

/** A route's name, and an id such as `env:PORT`, are put together, so no one file need hold them. */
export function isComposedName(name: string): boolean {
  return /^\w+:(?!:)|\.xml#|^\S+ [/<*]/.test(name);
}

/** From the text of a file that holds a name's words: whether it may give that name to an event, a key or the like. */
export function mayDefineName(path: string, text: string, name: string): boolean {
  const isQuoted = ['"', "'", '`'].some((quote) => text.includes(quote + name + quote));
  if (isQuoted || /config|settings/i.test(path)) return true;
  // A doc tag cites an address as it is. A variable of the environment, and an event that is a `Symbol`, bear a plain name.
  if (!/^\w+$/.test(name)) return text.split('\n').some((line) => line.includes(name) && line.includes('@'));
  const onItsLine = new RegExp(String.raw`\benv\b.*\b${name}\b|\b${name}\b.*(?:\benv\b|Symbol[.(])`, 'i');
  return (
    onItsLine.test(text) || (name === name.toUpperCase() && /\benv\b/i.test(text)) || text.includes('BaseSettings')
  );
}

/** Whether a file's findings may become symbols of these kinds. */
export function mayDeclare(findings: object | undefined, kinds: readonly SymbolKind[]): boolean {
  if (findings && 'isCutShort' in findings) return true;
  return withObservers(findings).some(
    ([{ makes, onlyLinks }, found]) =>
      !onlyLinks && kinds.some((kind) => makes?.(found).includes(kind) ?? kind === 'route'),
  );
}

function withObservers(findings: object = {}): [Observer<unknown>, unknown][] {
  const byName = new Map(Object.entries(findings));
  return OBSERVERS.filter(({ name }) => byName.has(name)).map((observer) => [observer, byName.get(observer.name)]);
}

/** Whether findings may become a symbol of this name. A key's name is made of the parts of its path. */
export function mayDeclareName(findings: object | undefined, name: string): boolean {
  return /^\w+$/.test(name) ? JSON.stringify(findings ?? {}).includes(`"${name}"`) : mayName(findings, name);
}

/** Whether findings may become an edge to a symbol of this name. */
export function mayLeadTo(findings: object | undefined, name: string): boolean {
  if (findings === undefined) return false;
  return mayName(
    withObservers(findings).map(([{ leads }, found]) => (leads ? leads(found) : found)),
    name,
  );
}

/** Findings name a symbol by its id or its name. */
export function mayName(findings: object | undefined, name: string): boolean {
  if (findings === undefined) return false;
  const text = JSON.stringify(Object.values(findings));
  return (name.match(/[\p{L}\p{N}_]+/gu) ?? []).every((word) => indexOfWord(text, word) !== -1);
}

/** Whether findings hold a function, given as `{ file, lines }`, in which a place lies. */
export function mayEnclose(findings: unknown, places: readonly { file: string; line: number }[]): boolean {
  if (typeof findings !== 'object' || findings === null) return false;
  const { file, lines } = findings as { file?: string; lines?: [number, number] };
  const isAround = lines && places.some((it) => it.file === file && lines[0] <= it.line && it.line <= lines[1]);
  return isAround || Object.values(findings).some((part) => mayEnclose(part, places));
}
