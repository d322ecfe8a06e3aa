/** The places where a name is written, and what each becomes. */
import { languageOf } from '../../languages/index.js';
import { Flag, Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { NamePlace } from '../../model/naming.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { partition, uniqueBy } from '../collections.js';
import { declaredNames } from '../naming/declared-names.js';
import { ownerOf } from '../hierarchy.js';
import type { Position } from '../places.js';
import { undecidedCalls } from '../trace/open-uses.js';
import { placeKey } from '../places.js';
import { comparePositions, isBare, textBefore } from './positions.js';
import type { Written } from './positions.js';
import { exportedAgain, importedAgain } from './rebindings.js';

/** As far as the start of a tag or a literal may lie. */
const LINES_ABOVE = 60;

export interface Edit extends Position {
  /** The text that starts there, and what replaces it. */
  old: string;
  text: string;
  /** Its line as it is now. */
  source: string;
}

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
  const declarations = group
    .flatMap((declared) => declaredNames(graph, declared, name).map((position) => ({ ...position, declared })))
    .filter(isEditable);
  const written = [
    ...declarations,
    ...undecided.filter(isEditable),
    ...editable.map((edge) => ({ ...edge, shorthand: shorthandOf(edge) })),
  ];
  // A shorthand among a module's exports is not spelt out: the name that it offers changes too.
  const [offered, imported] = [exportedAgain(graph, group), importedAgain(graph, group, written)];
  const places = uniqueBy([...offered, ...written, ...imported].filter(isEditable), placeKey);
  const derived = derivedEdits(graph, group, newName);
  return {
    edits: [...places.map((place) => editAt(graph, place, name, newName)), ...derived.edits].sort(comparePositions),
    unsure: [
      ...others.filter(({ kind }) => kind !== 'overrides'),
      ...forwarded.flatMap(([, unsure]) => unsure),
      ...derived.unsure,
    ],
  };
}

/** The uses under a name that is made from the symbol's. */
function derivedEdits(graph: Graph, group: readonly CodeSymbol[], newName: string): { edits: Edit[]; unsure: Edge[] } {
  const edits: Edit[] = [];
  const unsure: Edge[] = [];
  for (const symbol of group) {
    const naming = languageOf(symbol.file)?.naming;
    for (const edge of graph.edgesTo(symbol)) {
      const text = edge.name === symbol.name ? undefined : naming?.derivedName?.(edge.name, symbol, newName);
      if (text === null) unsure.push(edge);
      else if (text !== undefined) edits.push(editAt(graph, edge, edge.name, text));
    }
  }
  return { edits: uniqueBy(edits, placeKey), unsure };
}

/** A name taken out of a module is an import: its uses are links, and are renamed with it. */
function shorthandOf({ flags, kind }: Edge): NamePlace['shorthand'] {
  if (flags & Use.ShorthandValue) return 'value';
  return flags & Use.ShorthandKey && kind !== 'import' ? 'key' : undefined;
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

export function editAt(graph: Graph, place: Written, oldName: string, newName: string): Edit {
  const { file, line, col, shorthand, declared } = place;
  const source = graph.lines(file)[line - 1]!;
  const [before, after] = [source.slice(0, col - 1), source.slice(col - 1 + oldName.length)];
  const owner = declared && ownerOf(graph, declared);
  const above = graph
    .lines(file)
    .slice(Math.max(0, line - 1 - LINES_ABOVE), line - 1)
    .map((text) => `${text}\n`)
    .join('');
  const context = { file, before, after, above, shorthand, declared, owner };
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
