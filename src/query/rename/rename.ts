/** The edits that give a symbol another name, what speaks against them, and what is left to the reader. */
import { UsageError } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import type { Asked, AskOptions, Project } from '../../model/project.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { composedUses } from '../completeness/composed-names.js';
import { mentionsOf } from '../completeness/mentions.js';
import { possibleUses } from '../completeness/possible-uses.js';
import { whyCalledUnnamed } from '../completeness/unnamed-calls.js';
import { verdictOn } from '../completeness/verdict.js';
import type { Completeness } from '../completeness/verdict.js';
import { lineKey, placeKey, placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import { resolveSymbol } from '../naming/resolve-symbol.js';
import type { Found, NotFound } from '../naming/resolve-symbol.js';
import { clashes, movesFor, refusals } from './clashes.js';
import type { Conflict, Move } from './clashes.js';
import { editAt, editsFor } from './edits.js';
import type { Edit } from './edits.js';
import { groupOf } from './group.js';
import { comparePositions } from './positions.js';
import { changedMeanings, dryRun } from './dry-run.js';
import { dependentPlaces, fittingByShape, usesOfPartner, whyImplementedOutside } from './unlinked.js';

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
  const trial = await dryRun(project, texts, edits, oldName);
  const { result } = await project.ask((graph): Rename => {
    const further = trial.orphans.map((place) => editAt(graph, place, oldName, newName));
    const conflicts = changedMeanings(graph, group, newName, edits, trial);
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
    ...group.flatMap((symbol) => [...composedUses(graph, symbol), ...usesOfPartner(graph, symbol)]),
    ...fittingByShape(graph, group),
    ...dependentPlaces(graph, group[0]!),
  ];
  const mentions = mentionsOf(graph, group, possible).filter((mention) => !done.has(placeKey(mention)));
  const reasons = [...group.map((symbol) => whyCalledUnnamed(graph, symbol)), whyImplementedOutside(graph, group)];
  const calledUnnamed = reasons.find(Boolean);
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
