/** The symbols that a written name could mean, before any is chosen. */
import type { Graph } from '../../model/graph.js';
import { isUnder, withoutEnding } from '../../model/paths.js';
import { isTypeKind, spansLine } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { conventionsOf, isRootName } from '../conventions.js';
import { membersOf, symbolsById } from '../hierarchy.js';
import { modulesNamed, packageReadings } from './module-names.js';
import { filesNamed, foldersOf } from '../paths.js';
import { containersOf, erased, keyOf, parseName } from './symbol-names.js';
import type { WrittenName } from './symbol-names.js';

const READINGS = [
  byId,
  bySimpleName,
  byPlace,
  byPackageExport,
  byQualifiedName,
  byFile,
  byExportedName,
  byPackage,
  byOtherSpelling,
  byInstanceName,
];

/** Tries each way to read the name, and stops at the first that matches. */
export function candidatesFor(graph: Graph, name: string): CodeSymbol[] {
  for (const reading of READINGS) {
    const symbols = reading(graph, name);
    if (symbols.length === 0) continue;
    const meant = reading === byId ? symbols : symbols.flatMap((symbol) => behindModule(graph, symbol));
    return uniqueBy(meant, ({ id }) => id);
  }
  return [];
}

/** `mod spawn;` stands for its file, and for the function `spawn` in that, which has the same path once offered. */
function behindModule(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const { kind, name, file, line, endLine } = symbol;
  if (kind !== 'module' || line !== endLine) return [symbol];
  const [content] = symbolsById(graph, conventionsOf(graph, file).filesOfModule?.(symbol) ?? []);
  if (!content) return [symbol];
  return [content, ...graph.declarationsNamed(name).filter((one) => one.file === content.file && !one.parent)];
}

function byId(graph: Graph, name: string): CodeSymbol[] {
  return symbolsById(graph, [name]);
}

function bySimpleName(graph: Graph, name: string): readonly CodeSymbol[] {
  return graph.symbolsNamed(name.replace(/^(?:process\.env|import\.meta\.env)\./, ''));
}

function byFile(graph: Graph, name: string): CodeSymbol[] {
  return /[./\\]/.test(name) ? symbolsById(graph, filesNamed(graph, name)) : [];
}

/** `store.ts:41`, `store.ts#save`, `store.ts:save` and `store.ts::save`. */
function byPlace(graph: Graph, name: string): CodeSymbol[] {
  const [, path, rest] = /^(.+?\.\w+)(?:#|::?)(.+)$/s.exec(name) ?? [];
  if (path === undefined || rest === undefined) return [];
  const files = filesNamed(graph, path);
  const line = /^L?(\d+)(?:[-:]L?\d+)?$/.exec(rest)?.[1];
  if (line !== undefined) return files.flatMap((file) => symbolAt(graph, file, Number(line)) ?? []);
  const byKey = symbolsById(graph, [`${path}#config:${rest}`, ...files.map((file) => `${file}#${rest}`)]);
  if (byKey.length > 0) return byKey;
  const named = [...graph.symbolsNamed(rest), ...matching(graph, parseName(rest))];
  const declared = named.filter((symbol) => files.includes(symbol.file));
  if (declared.length > 0) return declared;
  const written = parseName(rest);
  const members = withSignature(inherited(graph, written.parts, files), written);
  return members.length > 0 ? members : exportedAs(graph, files, rest);
}

/** The outermost symbol whose name stands on the line, else the innermost one around it, else the file. */
export function symbolAt(graph: Graph, file: string, line: number): CodeSymbol | undefined {
  if (line < 1 || line > (graph.file(file)?.lines ?? 0)) return undefined;
  const around = graph.symbolsIn(file).filter((symbol) => spansLine(symbol, line));
  return around.find((symbol) => symbol.line === line) ?? around.at(-1) ?? graph.symbol(file);
}

function byQualifiedName(graph: Graph, name: string): CodeSymbol[] {
  const written = parseName(name);
  const declared = matching(graph, written);
  const members = declared.length > 0 ? declared : withSignature(inherited(graph, written.parts), written);
  if (members.some((symbol) => containersOf(symbol).length > 0)) return members;
  // `app.config` is that module before it is a `config` in some other file of the folder.
  const modules = /[./:]/.test(name) && !foldersOf(graph).has(name) ? modulesNamed(graph, name) : [];
  if (modules.length === 0) return members;
  const namesakes = members.filter(({ file, kind }) => modules.includes(file) && kind !== 'variable');
  return namesakes.length > 0 ? namesakes : symbolsById(graph, modules);
}

/** The containers must be the symbol's innermost ones. Failing that, its folders and file count as containers too. */
function matching(graph: Graph, written: WrittenName): CodeSymbol[] {
  const containers = written.parts.slice(0, -1).filter((part, index) => index > 0 || !isRootName(part));
  const name = written.parts.at(-1) ?? '';
  const isDirect = (symbol: CodeSymbol): boolean => endsWith(containersOf(symbol), containers);
  const members = containers.length > 0 ? withSignature(graph.declarationsNamed(name), written).filter(isDirect) : [];
  if (members.length > 0) return members;
  const named = withSignature(graph.symbolsNamed(name), written);
  if (named.some(isDirect)) return named.filter(isDirect);
  return named.filter((symbol) => {
    const under = conventionsOf(graph, symbol.file).namedUnder?.(symbol);
    if (under !== undefined && endsWith(under.split('.'), containers)) return true;
    const own = containersOf(symbol);
    const modules = withoutEnding(symbol.file).replaceAll('-', '_').split('/');
    const withoutSrc = modules.filter((folder) => folder !== 'src');
    return [modules, withoutSrc, withoutSrc.slice(0, -1)].some((path) => endsWith([...path, ...own], containers));
  });
}

function endsWith(whole: readonly string[], end: readonly string[]): boolean {
  return end.every((part, index) => part === whole[whole.length - end.length + index]);
}

/** Brackets choose among overloads. They are ignored where there are none, since people write `save()` for any. */
function withSignature(symbols: readonly CodeSymbol[], { parameterTypes, twin }: WrittenName): CodeSymbol[] {
  const twins = symbols.filter((symbol) => twin === undefined || symbol.id.endsWith(twin));
  if (parameterTypes === undefined) return twins;
  const typesOf = (symbol: CodeSymbol) => parseName(keyOf(symbol)).parameterTypes;
  const chosen = twins.filter((symbol) => typesOf(symbol) === parameterTypes);
  if (chosen.length > 0) return chosen;
  const alike = twins.filter((symbol) => startsEach(erased(parameterTypes), erased(typesOf(symbol) ?? '')));
  if (alike.length > 0 && parameterTypes !== '') return alike;
  return twins.filter((symbol) => parameterTypes === '' || typesOf(symbol) === undefined);
}

/** Each written parameter is its type, and perhaps a name that the lost spaces have joined to it. */
function startsEach(written: string, types: string): boolean {
  const [given, wanted] = [written.split(','), types.split(',')];
  const isType = (type: string, index: number) =>
    type !== '' && given[index]!.startsWith(type) && /^(?:[a-z_]\w*)?$/.test(given[index]!.slice(type.length));
  return given.length === wanted.length && wanted.every(isType);
}

/** `Child.save`, where only a supertype declares `save`. With `files`, `Child` is declared in one of them. */
function inherited(graph: Graph, parts: readonly string[], files?: readonly string[]): CodeSymbol[] {
  const name = parts.at(-1);
  const isNamed = (member: CodeSymbol) => member.name === name || member.name === `#${name}`;
  const wanted = (member: CodeSymbol) => isNamed(member) || (name === 'constructor' && member.kind === name);
  return uniqueBy(membersOfContainer(graph, parts, files).filter(wanted), (member) => member.id);
}

export function membersOfContainer(graph: Graph, parts: readonly string[], files?: readonly string[]): CodeSymbol[] {
  if (parts.length < 2) return [];
  const types = matching(graph, { parts: parts.slice(0, -1) }).filter(
    ({ kind, file }) => isTypeKind(kind) && (files?.includes(file) ?? true),
  );
  return types.flatMap((type) => membersOf(graph, type).map((member) => member.symbol));
}

/** A name that only a package's entry gives it: `export { create as createStore }`. */
function byExportedName(graph: Graph, name: string): CodeSymbol[] {
  return exportedAs(
    graph,
    graph.packages().flatMap(({ entries }) => entries),
    name,
  );
}

function exportedAs(graph: Graph, files: readonly string[], name: string): CodeSymbol[] {
  const exports = files.flatMap((file) => graph.exportsOf(file).filter((entry) => entry.name === name));
  return symbolsById(graph, [...new Set(exports.flatMap((entry) => entry.symbols))]);
}

/** `@scope/store#open`: what that package offers under the name. */
function byPackageExport(graph: Graph, name: string): CodeSymbol[] {
  const readings = name.includes('/') ? packageReadings(graph, name) : [];
  return readings.flatMap(({ home, rest }) => exportedAs(graph, home.entries, rest));
}

/** A name after that of its package: `gin.New`, `my_crate::Store::open`. */
function byPackage(graph: Graph, name: string): CodeSymbol[] {
  return packageReadings(graph, name).flatMap(({ home, rest }) => {
    const offered = exportedAs(graph, home.entries, rest);
    if (offered.length > 0) return offered;
    const declared = [...candidatesFor(graph, rest), ...symbolsById(graph, modulesNamed(graph, rest))];
    return declared.filter(({ file }) => isUnder(file, home.folder));
  });
}

/** A test's title in the quotes that answers give it, `new Store`, `class Store`, `@Injectable`, Java's `Outer$Inner`. */
function byOtherSpelling(graph: Graph, name: string): CodeSymbol[] {
  const plain = name
    .replace(/^(["'])(.+)\1$/s, '$2')
    .replace(/^(?:(?:new|class|interface|struct|trait|enum|function|def|fn|func)\s+|@)(?=\w)/, '')
    .replace(/(?<=\w)\$(?=[A-Z])/g, '.');
  return plain === name ? [] : candidatesFor(graph, plain);
}

/** As a call writes it, `this.userStore.save`: a value is often named after its type. */
function byInstanceName(graph: Graph, name: string): CodeSymbol[] {
  const [, value, member] = /^(?:[\w$]+\.)*_?([a-z]\w*)\.([\w$]+)$/.exec(name) ?? [];
  const type = value?.replace(/(?:^|_)([a-z])/g, (_, first: string) => first.toUpperCase());
  const members = type === undefined ? [] : byQualifiedName(graph, `${type}.${member}`);
  return members.filter((symbol) => containersOf(symbol).length > 0);
}
