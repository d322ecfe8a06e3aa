/** The places where a name is written, and what each becomes. */
import { languageOf } from '../../languages/index.js';
import { Flag, Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { NamePlace } from '../../model/naming.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { compareText, partition, uniqueBy } from '../collections.js';
import { occurrencesIn } from '../completeness/occurrences.js';
import { ownerOf } from '../hierarchy.js';
import { bindingsOf, importLinesOf } from '../impact/bindings.js';
import { undecidedCalls } from '../open-uses.js';
import { placeKey } from '../places.js';
import { keyOf } from '../symbol-names.js';

export interface Position {
  file: string;
  line: number;
  col: number;
}

export interface Edit extends Position {
  /** The text that starts there, and what replaces it. */
  old: string;
  text: string;
  /** Its line as it is now. */
  source: string;
}

type Written = Position & Pick<NamePlace, 'shorthand' | 'declared'>;

const QUALIFIER = /(?:(?<!\.)\.|::|->)\s*$/;

/** `unsure` are linked uses that cannot be edited with confidence. */
export function editsFor(
  graph: Graph,
  group: readonly CodeSymbol[],
  newName: string,
): { edits: Edit[]; unsure: Edge[] } {
  const { name } = group[0]!;
  const isEditable = ({ file, line, col }: Position) =>
    !graph.file(file)?.valuesHidden && graph.lines(file)[line - 1]?.startsWith(name, col - 1) === true;
  const forwarded = group.map((symbol) => callsThrough(graph, symbol));
  const uses = group
    .flatMap((symbol) => graph.edgesTo(symbol))
    .filter((edge) => edge.name === name && !(edge.flags & Use.Indirect) && edge.kind !== 'memberOf');
  const ids = new Set(group.map(({ id }) => id));
  // It does not matter which overload a call means if all get the new name.
  const undecided = undecidedCalls(graph, group).filter(({ candidates }) => candidates!.every((id) => ids.has(id)));
  const [editable, others] = partition(
    [...uses, ...forwarded.flatMap(([sure]) => sure)],
    (edge) => isEditable(edge) && !mayNameHolder(graph, group[0]!, edge),
  );
  const declarations = group.flatMap((symbol) => declarationsOf(graph, symbol, name)).filter(isEditable);
  const written = [
    ...declarations,
    ...undecided.filter(isEditable),
    ...editable.map((edge) => ({ ...edge, shorthand: shorthandOf(edge) })),
  ];
  // A shorthand among a module's exports is not spelt out: the name that it offers changes too.
  const [offered, imported] = [exportedAgain(graph, group), importedAgain(graph, group, written)];
  const places = uniqueBy([...offered, ...written, ...imported].filter(isEditable), placeKey);
  return {
    edits: places.map((place) => editAt(graph, place, name, newName)).sort(comparePositions),
    unsure: [...others.filter(({ kind }) => kind !== 'overrides'), ...forwarded.flatMap(([, unsure]) => unsure)],
  };
}

export function comparePositions(a: Position, b: Position): number {
  return compareText(a.file, b.file) || a.line - b.line || a.col - b.col;
}

/** A name taken out of a module is an import: its uses are links, and are renamed with it. */
function shorthandOf({ flags, kind }: Edge): NamePlace['shorthand'] {
  if (flags & Use.ShorthandValue) return 'value';
  return flags & Use.ShorthandKey && kind !== 'import' ? 'key' : undefined;
}

/** With the heads of its overloads. */
export function declarationsOf(graph: Graph, symbol: CodeSymbol, name: string): Written[] {
  const { file } = symbol;
  const declaration = graph.outlineOf(file)?.declarations.find(({ key }) => key === keyOf(symbol));
  const lines = graph.lines(file);
  return (declaration ? [declaration.offset, ...(declaration.otherOffsets ?? [])] : []).flatMap((offset) => {
    let [index, start] = [0, offset];
    while (index < lines.length && start > lines[index]!.length) start -= lines[index++]!.length + 1;
    // The name may be quoted, or follow the `~` of a destructor.
    const at = lines[index]?.indexOf(name, start) ?? -1;
    return at === start || at === start + 1 ? [{ file, line: index + 1, col: at + 1, declared: symbol }] : [];
  });
}

/** The calls of `const send = post` are linked to `post`. They are its own where they name it as an importer would. */
function callsThrough(graph: Graph, symbol: CodeSymbol): [sure: Edge[], unsure: Edge[]] {
  if (!(symbol.flags & Flag.Forwards)) return [[], []];
  const calls = graph
    .filesWithWord(symbol.name)
    .flatMap((file) => (graph.file(file) ? graph.quickEdgesIn(file) : []))
    .filter(({ name, flags }) => name === symbol.name && flags & Use.Indirect);
  const owner = ownerOf(graph, symbol);
  const users = new Set([symbol.file, ...graph.edgesTo(owner ?? symbol).map(({ file }) => file)]);
  const isOwn = (call: Edge) =>
    owner ? /([\w$]+)\??\.$/.exec(textBefore(graph, call))?.[1] === owner.name : isBare(graph, call);
  return partition(calls, (call) => users.has(call.file) && isOwn(call));
}

/** The compiler follows a property to the function that it holds, and does not say that it did. */
function mayNameHolder(graph: Graph, symbol: CodeSymbol, edge: Edge): boolean {
  if (ownerOf(graph, symbol) || !graph.file(edge.file) || isBare(graph, edge)) return false;
  return !graph.quickEdgesIn(edge.file).some(({ line, col }) => line === edge.line && col === edge.col);
}

function textBefore(graph: Graph, { file, line, col }: Position): string {
  return graph.lines(file)[line - 1]?.slice(0, col - 1) ?? '';
}

export function isBare(graph: Graph, place: Position): boolean {
  return !QUALIFIER.test(textBefore(graph, place));
}

/** Where an export gives the thing its own name again, as in `export { default as Button }`. */
function exportedAgain(graph: Graph, group: readonly CodeSymbol[]): Written[] {
  const { name } = group[0]!;
  if (ownerOf(graph, group[0]!)) return [];
  const isOwn = (id: string) => group.some((symbol) => symbol.id === id);
  return graph.filesWithWord(name).flatMap((file) => {
    if (!graph.outlineOf(file)?.aliases.some((alias) => alias.name === name && alias.reach === 'outside')) return [];
    const offers = graph.exportsOf(file).filter((one) => one.name === name && one.symbols.some(isOwn));
    const declaringLines = group.flatMap((symbol) => (symbol.file === file ? [symbol.line] : []));
    const lines = offers.map(({ line }) => line).filter((line) => !declaringLines.includes(line));
    return bindingsAt(graph, group, file, new Set(lines));
  });
}

/** The same for an import whose uses are renamed, as in `const stamp = require('./stamp')`. */
function importedAgain(graph: Graph, group: readonly CodeSymbol[], written: readonly Written[]): Written[] {
  if (ownerOf(graph, group[0]!)) return [];
  return [...groupBy(written, ({ file }) => file)].flatMap(([file, inFile]) => {
    const outline = graph.outlineOf(file);
    if (!outline || !inFile.some((place) => isBare(graph, place))) return [];
    const version = { outline, lines: graph.lines(file) };
    return bindingsOf(version).has(group[0]!.name) ? bindingsAt(graph, group, file, importLinesOf(version)) : [];
  });
}

function bindingsAt(graph: Graph, group: readonly CodeSymbol[], file: string, lines: ReadonlySet<number>): Written[] {
  if (lines.size === 0) return [];
  const { name } = group[0]!;
  const ids = new Set(group.map(({ id }) => id));
  const linked = graph.quickEdgesIn(file).filter(({ to, flags }) => !ids.has(to) || flags & Use.Indirect);
  const taken = new Set([...linked, ...graph.unresolvedIn(file)].filter(({ kind }) => kind !== 'write').map(placeKey));
  return occurrencesIn(graph, file, name)
    .filter(({ line, kind }) => lines.has(line) && (kind === 'accounted' || kind === 'unresolved'))
    .map(({ line, col }) => ({ file, line, col }))
    .filter(
      (place) => !taken.has(placeKey(place)) && isBinding(graph.lines(file)[place.line - 1]!, place.col - 1, name),
    );
}

/** Not a step of a module's path, nor the name that `as` replaces. */
function isBinding(text: string, index: number, name: string): boolean {
  const [before, after] = [text.slice(0, index), text.slice(index + name.length)];
  return !/^(?:\.|::|\s+(?:as|import)\b)/.test(after) && !/^\s*(?:from|import)\s+[\w.]+\.$/.test(before);
}

export function editAt(graph: Graph, place: Written, oldName: string, newName: string): Edit {
  const { file, line, col, shorthand, declared } = place;
  const source = graph.lines(file)[line - 1]!;
  const [before, after] = [source.slice(0, col - 1), source.slice(col - 1 + oldName.length)];
  const owner = declared && ownerOf(graph, declared);
  const context = { file, before, after, shorthand, declared, owner };
  const { text, lead = 0 } = languageOf(file)?.naming?.rewrite?.(context, oldName, newName) ?? { text: newName };
  return { file, line, col: col - lead, old: before.slice(before.length - lead) + oldName, text, source };
}

/** A line with its edits made. */
export function edited(source: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.col - a.col)
    .reduce(
      (text, edit) => text.slice(0, edit.col - 1) + edit.text + text.slice(edit.col - 1 + edit.old.length),
      source,
    );
}
