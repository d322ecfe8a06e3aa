/** What is in this file, folder or type? */
import { Flag } from '../../model/facts.js';
import type { Graph, IndexedFile } from '../../model/graph.js';
import { DERIVED_KINDS, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { conventionsOf, languageIn } from '../conventions.js';
import { ancestorsOf, membersOf, ownMembersOf, partsOf, symbolsById } from '../hierarchy.js';
import { writtenImportsOf } from '../trace/imports.js';
import type { ImportedModule } from '../trace/imports.js';
import { comparePlaces } from '../places.js';
import { categoryOfFile } from '../category.js';

/** A variable of the environment and a cited document only happen to be first named in some file. */
const OUTLINED_KINDS = DERIVED_KINDS.filter((kind) => kind === 'route' || kind === 'config' || kind === 'event');

export interface OutlineEntry {
  symbol: CodeSymbol;
  file: string;
  /** How deep it is nested in what is outlined. */
  level: number;
  inheritedFrom?: CodeSymbol;
  /** Its file exports it, which its signature does not show. */
  isExport?: boolean;
}

/** A name that a file offers and does not declare under that name. */
export interface Reexport {
  name: string;
  line: number;
  /** Absent when it comes from outside the repository. */
  origin?: CodeSymbol;
}

export interface FileContents {
  file: IndexedFile;
  imports: ImportedModule[];
  reexports: Reexport[];
  entries: OutlineEntry[];
}

export function outlineFile(graph: Graph, file: IndexedFile): FileContents {
  const declared = new Set(graph.symbolsIn(file.path, []).map(({ line, name }) => `${line} ${name}`));
  const reexports = graph.exportsOf(file.path).flatMap(({ name, line, symbols }) => {
    const [origin] = symbolsById(graph, symbols);
    const isOwn = origin ? origin.file === file.path && origin.name === name : declared.has(`${line} ${name}`);
    return isOwn ? [] : [{ name, line, origin }];
  });
  const { isReexport } = conventionsOf(graph, file.path);
  return {
    file,
    imports: writtenImportsOf(graph, file.path),
    reexports: reexports.filter(({ line }) => isReexport?.(file.path, graph.lines(file.path)[line - 1] ?? '') ?? true),
    entries: entriesOf(graph, file.path),
  };
}

/** The declarations of a file as a tree, without the variables inside functions. */
function entriesOf(graph: Graph, file: string): OutlineEntry[] {
  const needsMark = languageIn(graph, file)?.profile.modules.explicitExports === true;
  const levels = new Map<string | undefined, number>([[undefined, -1]]);
  return graph.symbolsIn(file, OUTLINED_KINDS).flatMap((symbol) => {
    const parentLevel = levels.get(symbol.parent);
    const isDetail = symbol.flags & Flag.Local && !['test', 'function', 'class', 'method'].includes(symbol.kind);
    if (parentLevel === undefined || isDetail) return [];
    levels.set(symbol.id, parentLevel + 1);
    const isExport =
      needsMark && !symbol.parent && (symbol.flags & Flag.Exported) !== 0 && !symbol.signature?.startsWith('export');
    return [{ symbol, file, level: parentLevel + 1, isExport }];
  });
}

export interface FolderContents {
  files: number;
  /** How many of them are tests, and left out because there is other code. */
  testsLeftOut: number;
  /** What each file offers; a file that offers nothing is there as itself. Own code comes first. */
  entries: OutlineEntry[];
}

export function outlineFolder(graph: Graph, isInside: (file: string) => boolean): FolderContents {
  const depthOf = (path: string) => path.split('/').length;
  const files = graph
    .sourcePaths()
    .filter((path) => isInside(path) && graph.file(path))
    .map((path) => ({ file: path, line: 0, category: categoryOfFile(graph, path), depth: depthOf(path) }))
    .sort(comparePlaces);
  const own = files.filter(({ category }) => category !== 'test');
  const listed = own.length > 0 ? own : files;
  const entries = listed.flatMap(({ file }) => {
    const symbols = graph.symbolsIn(file, OUTLINED_KINDS);
    const spaces = new Set(symbols.filter(({ kind }) => kind === 'namespace').map(({ id }) => id));
    const top = symbols.filter(
      ({ id, parent, kind }) => isListed(kind) && !spaces.has(id) && (!parent || spaces.has(parent)),
    );
    const offered = top.filter((symbol) => symbol.flags & Flag.Exported);
    // Methods that stand apart from their type are that type's to list.
    const isNoMethod = ({ kind }: CodeSymbol) => kind !== 'method';
    const choices = [offered.filter(isNoMethod), top.filter(({ kind }) => isTypeKind(kind)), offered, top];
    const shown = choices.find((some) => some.length > 0) ?? symbolsById(graph, [file]);
    return shown.map((symbol) => ({ symbol, file, level: 0 }));
  });
  return { files: files.length, testsLeftOut: files.length - listed.length, entries };
}

function isListed(kind: string): boolean {
  return kind !== 'test' && kind !== 'config';
}

export interface TypeContents {
  symbol: CodeSymbol;
  supertypes: CodeSymbol[];
  /** Supertypes in dependencies, whose members are not known. */
  outsideSupertypes: string[];
  entries: OutlineEntry[];
}

/** An alias of one other type, such as C's `typedef struct timer_s timer_t`, has that type's members. */
function withoutAlias(graph: Graph, symbol: CodeSymbol): CodeSymbol {
  if (symbol.kind !== 'type' || ownMembersOf(graph, symbol).length > 0) return symbol;
  const named = symbolsById(
    graph,
    graph.edgesFrom(symbol).flatMap(({ kind, to }) => (kind === 'type' ? [to] : [])),
  );
  const isPlain =
    named.length === 1 &&
    !/[|&[(]/.test(symbol.signature ?? '') &&
    new RegExp(`(?:=|struct|union|enum|typedef) (?:[\\w.:]+[.:])?${named[0]!.name.replace(/\W/g, '.')}\\b`).test(
      symbol.signature ?? '',
    );
  return isPlain ? named[0]! : symbol;
}

export function outlineType(graph: Graph, named: CodeSymbol): TypeContents {
  const symbol = withoutAlias(graph, named);
  const supertypes = ancestorsOf(graph, [symbol]).map((ancestor) => ancestor.symbol);
  const outside = [symbol, ...supertypes]
    .flatMap((type) => graph.hierarchyFrom(type))
    .filter((edge) => edge.kind === 'extends' && edge.package !== undefined);
  const members = membersOf(graph, symbol);
  const isDefinedApart = (member: CodeSymbol) =>
    (member.flags & Flag.Prototype) !== 0 && partsOf(graph, member).some(({ flags }) => !(flags & Flag.Prototype));
  const entries = members
    .filter((member) => !isDefinedApart(member.symbol))
    .map((member) => ({ ...member, file: member.symbol.file, level: 0 }));
  return { symbol, supertypes, outsideSupertypes: outside.map((edge) => `${edge.name} (${edge.package})`), entries };
}
