/** The edits that give a symbol another name, what speaks against them, and what is left to the reader. */
import { languageOf } from '../../languages/index.js';
import { UsageError } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import type { Asked, AskOptions, Project } from '../../model/project.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { mentionsOf } from '../completeness/mentions.js';
import { possibleUses } from '../completeness/possible-uses.js';
import { whyCalledUnnamed } from '../completeness/unnamed-calls.js';
import { verdictOn } from '../completeness/verdict.js';
import type { Completeness } from '../completeness/verdict.js';
import { symbolAt } from '../candidates.js';
import { descendantsOf, membersOf, ownerOf, ownMembersOf } from '../hierarchy.js';
import { lineKey, placeKey, placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import { resolveSymbol } from '../resolve-symbol.js';
import type { Found, NotFound } from '../resolve-symbol.js';
import { clashes, movesFor, refusals } from './clashes.js';
import type { Conflict, Move } from './clashes.js';
import { comparePositions, editAt, editsFor } from './edits.js';
import type { Edit, Position } from './edits.js';
import { groupOf } from './group.js';
import { changedMeanings, rehearse } from './rehearsal.js';

export interface Rename {
  status: 'planned';
  found: Found;
  newName: string;
  /** Every declaration that gets the new name. */
  group: CodeSymbol[];
  /** By position. */
  edits: Edit[];
  moves: Move[];
  conflicts: Conflict[];
  /** The edited files that a tool writes. */
  generated: string[];
  /** The places that may need an edit too. */
  completeness: Completeness;
}

export async function renameOf(
  project: Project,
  written: string,
  newName: string,
  options?: AskOptions,
): Promise<Asked<Rename | NotFound>> {
  const planned = await project.ask((graph) => {
    const resolution = resolveSymbol(graph, written);
    const outcome = resolution.status === 'found' ? plan(graph, resolution, newName) : resolution;
    const files = outcome.status === 'planned' ? outcome.edits.map(({ file }) => file) : [];
    return { outcome, texts: new Map(files.map((file) => [file, graph.lines(file)])) };
  }, options);
  const { outcome: rename, texts } = planned.result;
  if (rename.status !== 'planned' || rename.conflicts.length > 0) return { ...planned, result: rename };

  const { group, edits } = rename;
  const oldName = group[0]!.name;
  const rehearsal = await rehearse(project, texts, edits, oldName);
  const { result } = await project.ask((graph): Rename => {
    const further = rehearsal.orphans.map((place) => editAt(graph, place, oldName, newName));
    const conflicts = changedMeanings(graph, group, newName, edits, rehearsal);
    return { ...rename, edits: [...edits, ...further].sort(comparePositions), conflicts };
  }, options);
  return { ...planned, result };
}

function plan(graph: Graph, found: Found, newName: string): Rename {
  const group = groupOf(graph, found.symbols);
  if (group[0]!.name === newName) throw new UsageError(`${group[0]!.qualifiedName} has that name already.`);
  const { edits, unsure } = editsFor(graph, group, newName);
  const refused = refusals(graph, group, newName, edits);
  const done = new Set(edits.map(placeKey));
  const possible = [
    ...possibleUses(graph, group),
    ...unsure.map((edge): Place => ({ ...placeOfEdge(graph, edge), confidence: 'possible' })),
    ...fittingByShape(graph, group),
    ...dependentPlaces(graph, group[0]!),
  ];
  const mentions = mentionsOf(graph, group, possible).filter((mention) => !done.has(placeKey(mention)));
  const calledUnnamed = group.map((symbol) => whyCalledUnnamed(graph, symbol)).find(Boolean);
  const left = uniqueBy(possible, placeKey).filter((place) => !done.has(placeKey(place)));
  return {
    status: 'planned',
    found,
    newName,
    group,
    edits,
    moves: movesFor(group, newName),
    conflicts: refused.length > 0 ? refused : uniqueBy(clashes(graph, group, newName, edits), lineKey),
    generated: [...new Set(edits.map(({ file }) => file))].filter((file) => graph.file(file)?.generated),
    completeness: verdictOn(graph, { possible: left, mentions, calledUnnamed }, group, { hasLinks: true }),
  };
}

function possibleAt(graph: Graph, name: string, { file, line, col }: Position): Place {
  const from = symbolAt(graph, file, line)?.id ?? file;
  return placeOfEdge(graph, { kind: 'reference', from, name, file, line, col, flags: 0, outcome: 'open' });
}

/** A type may stand for an interface without saying so. Its member of that name would then have to follow. */
function fittingByShape(graph: Graph, group: readonly CodeSymbol[]): Place[] {
  const { name, file } = group[0]!;
  if (!languageOf(file)?.naming?.isStructural) return [];
  const ids = new Set(group.map(({ id }) => id));
  const ownersOf = (members: readonly CodeSymbol[]) => members.flatMap((member) => ownerOf(graph, member) ?? []);
  const fits = (type: CodeSymbol, shape: CodeSymbol) => {
    if (shape.kind !== 'interface' && shape.kind !== 'type') return false;
    const names = new Set(membersOf(graph, type).map(({ symbol }) => symbol.name));
    return ownMembersOf(graph, shape).every((one) => names.has(one.name) || one.signature?.includes(`${one.name}?`));
  };
  const heirs = new Set(descendantsOf(graph, ownersOf(group)).map(({ symbol }) => symbol.id));
  const roots = ownersOf(group).filter(({ id }) => !heirs.has(id));
  return graph
    .symbolsNamed(name)
    .filter((other) => !ids.has(other.id) && languageOf(other.file) === languageOf(file))
    .filter((other) => ownersOf([other]).some((type) => roots.some((root) => fits(type, root) || fits(root, type))))
    .map((other) => possibleAt(graph, name, { ...other, col: 1 }));
}

function dependentPlaces(graph: Graph, symbol: CodeSymbol): Place[] {
  const family = graph.file(symbol.file)?.family;
  const pattern = languageOf(symbol.file)?.naming?.dependentText?.(symbol);
  if (!pattern) return [];
  const files = graph.filesWithText(symbol.name.slice(1)).filter((file) => graph.file(file)?.family === family);
  return files.flatMap((file) => {
    const linked = new Set(
      graph.quickEdgesIn(file).map((edge) => (edge.to === symbol.id ? '' : `${edge.line} ${edge.name}`)),
    );
    const declared = new Set(graph.symbolsIn(file).map(({ line, name }) => `${line} ${name}`));
    return graph.lines(file).flatMap((text, index) => {
      const match = pattern.exec(text);
      const key = `${index + 1} ${match?.[0]}`;
      if (!match || linked.has(key) || declared.has(key)) return [];
      return [possibleAt(graph, match[0], { file, line: index + 1, col: match.index + 1 })];
    });
  });
}
