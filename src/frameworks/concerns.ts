// Assembling what frameworks add takes the findings of every file, and so the whole index. These tests tell from the
// findings of a few files whether a question can do without it. They may say yes wrongly, and must never say no wrongly.
import type { PackageInfo } from '../model/language.js';
import { baseName, folderOf, isUnder } from '../model/paths.js';
import type { CodeSymbol, SymbolKind } from '../model/symbols.js';
import { indexOfWord } from '../model/words.js';
import type { Receiver } from './channels/channel.js';

/** Methods that frameworks call on a class that is registered, so that no file need name them. */
const CALLED_BY_CONVENTION = new Set(
  `get post put patch delete head options use canActivate intercept transform catch
   __invoke handle index create store show edit update destroy
  doFilter doFilterInternal preHandle postHandle afterCompletion ServeHTTP Invoke InvokeAsync`.split(/\s+/),
);

/** The kinds of symbol that an observer's findings can become. One that is not listed may make any. */
const KINDS_BY_OBSERVER: Readonly<Record<string, readonly SymbolKind[]>> = {
  env: ['env'],
  citations: ['doc'],
  requests: [],
  'rpc calls': [],
  'trpc calls': [],
  injection: [],
  celery: [],
  'spring events': [],
  eloquent: [],
  'named tables': [],
  'django lookups': [],
  templates: [],
  'laravel requests': [],
  'django reversals': [],
};

/** These make an event only where a receiver has no name of its own. */
const DECLARES_FOR_ANONYMOUS = new Set(['bull', 'django signals', 'csharp events']);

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

/** A model's own name can decide which table it has, so no file need name that. */
export function isTable({ kind, file }: CodeSymbol): boolean {
  return kind === 'struct' && file.endsWith('.sql');
}

export function isRpc({ kind, file }: CodeSymbol): boolean {
  return kind === 'method' && file.endsWith('.proto');
}

/** The name of the rpc that a method would serve. Nothing but a `.proto` file need name it. */
export function rpcNameOf({ kind, name }: CodeSymbol): string | undefined {
  return kind === 'method' ? name.charAt(0).toUpperCase() + name.slice(1) : undefined;
}

/** A lookup such as `owner__name` does not hold a field's name as a word, so the findings of its own file decide. */
export function mayBeLookedUp({ kind }: CodeSymbol, findings: () => object | undefined): boolean {
  return kind === 'field' && 'django lookups' in (findings() ?? {});
}

/** Whether a file may hold the statements of MyBatis. */
export function isMapper(path: string, text: string): boolean {
  return path.endsWith('.xml') && /<mapper\s/.test(text);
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
  return Object.entries(findings ?? {}).some(([observer, found]) => {
    if (!DECLARES_FOR_ANONYMOUS.has(observer))
      return KINDS_BY_OBSERVER[observer]?.some((it) => kinds.includes(it)) ?? true;
    return kinds.includes('event') && found.receivers?.some(({ step }: Receiver) => step.inline) === true;
  });
}

/** Whether findings may become a symbol of this name. A key's name is made of the parts of its path. */
export function mayDeclareName(findings: object | undefined, name: string): boolean {
  return /^\w+$/.test(name) ? JSON.stringify(findings ?? {}).includes(`"${name}"`) : mayName(findings, name);
}

/** Settings hold any words, and lead to no code. What data leads to is known by `isTable` and `mayBeLookedUp`. */
const LEADS_TO_NO_NAME = new Set(['config', 'env', 'citations', 'named tables', 'django lookups', 'templates']);

/** Whether findings may become an edge to a symbol of this name. */
export function mayLeadTo(findings: object | undefined, name: string): boolean {
  if (findings === undefined) return false;
  const leading = Object.entries(findings).filter(([observer]) => !LEADS_TO_NO_NAME.has(observer));
  // Any code that saves a row sends a signal, and only the receivers are led to.
  return mayName(
    leading.map(([observer, found]) => (observer === 'django signals' ? found.receivers : found)),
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
