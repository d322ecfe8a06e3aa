/** The uses that lost their declaration, or no longer fit it. */
import { languageOf } from '../../languages/index.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { familyOf } from '../../model/language.js';
import { memoize } from '../../model/memoize.js';
import { baseName, folderOf, withoutEnding } from '../../model/paths.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { partition, uniqueBy } from '../collections.js';
import { ancestorsOf, MEMBER_KINDS, symbolsById } from '../hierarchy.js';
import { importsOf } from '../trace/imports.js';
import { attachSource, comparePlaces, placeKey, placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import type { Change } from './changes.js';
import type { FileDiff } from './diff.js';
import { formerEdges, formerOverrides, namesFile } from './former.js';

export interface LostUses {
  /** They meant what is gone or has another signature, and now mean nothing in the repository. */
  dangling: Place[];
  /** They now mean another declaration, as the calls of a deleted override do. */
  redirected: Place[];
  /** They bear the name of a member that is gone, on a receiver of unknown type. */
  possible: Place[];
  /** Members that what changed used to implement, and through which it was called. */
  abandoned: CodeSymbol[];
}

export function lostUses(
  graph: Graph,
  diffs: readonly FileDiff[],
  gone: readonly Change[],
  withNewSignature: readonly Change[],
): LostUses {
  const [files, declarations] = partition(
    gone.filter(({ symbol, kind }) => !symbol && kind !== 'test'),
    ({ kind }) => kind === 'file',
  );
  const lost = [...declarations, ...withNewSignature];
  const ids = new Set(lost.map(({ id }) => id));
  const former = formerEdges(graph, diffs, new Set(lost.map(({ name }) => name)));
  const targetsAt = currentTargets(graph);
  const [redirected, stranded] = partition(
    former.filter((edge) => ids.has(edge.to) && edge.kind !== 'doc' && !targetsAt(edge).includes(edge.to)),
    (edge) => edge.kind !== 'overrides' && targetsAt(edge).length > 0,
  );
  const meantOther = new Set(former.filter(({ to }) => !ids.has(to)).map(placeKey));
  const unresolved = unresolvedUses(graph, declarations);
  const dangling = placesOf([
    ...stranded.map((edge) => placeOfEdge(graph, edge)),
    ...unresolved.unbound,
    ...files.flatMap(({ file }) => brokenImports(graph, file)),
  ]);
  attachSource(graph, dangling);
  return {
    dangling,
    redirected: placesOf(redirected.map((edge) => placeOfEdge(graph, edge))),
    possible: unresolved.open.filter((place) => !meantOther.has(placeKey(place))),
    abandoned: abandonedBy(graph, diffs, lost),
  };
}

function placesOf(places: readonly Place[]): Place[] {
  return uniqueBy(places, placeKey).sort(comparePlaces);
}

/** The symbols of the repository that a place means now. */
function currentTargets(graph: Graph): (place: Edge) => string[] {
  const edgesIn = memoize((file: string) => groupBy(graph.quickEdgesIn(file), placeKey));
  return (place) => {
    const edges = edgesIn(place.file).get(placeKey(place)) ?? [];
    return edges.filter((edge) => edge.package === undefined && edge.kind === place.kind).map(({ to }) => to);
  };
}

/** A bare name that is declared nowhere is broken for sure, whether or not it was there before the change. */
function unresolvedUses(graph: Graph, gone: readonly Change[]): Record<'open' | 'unbound', Place[]> {
  const found: Record<'open' | 'unbound', Place[]> = { open: [], unbound: [] };
  for (const [name, namesakes] of groupBy(gone, (change) => change.name)) {
    const homes = uniqueBy(namesakes, ({ file, kind }) => `${familyAt(file)} ${MEMBER_KINDS.has(kind)}`);
    for (const use of graph.unresolvedNamed(name)) {
      const inFamily = homes.filter(({ file }) => familyAt(file) === familyAt(use.file));
      if (inFamily.length === 0) continue;
      const isInSight = () =>
        namesakes.some(({ file }) => file === use.file) ||
        (inFamily.some(({ kind }) => !MEMBER_KINDS.has(kind)) && seesBareName(graph, use.file, name));
      const place = placeOfEdge(graph, use);
      if (use.outcome === 'unbound' && isInSight()) found.unbound.push({ ...place, confidence: 'inferred' });
      else found.open.push(place);
    }
  }
  return found;
}

/** The file may be gone. */
function familyAt(path: string): string | undefined {
  const language = languageOf(path);
  return language && familyOf(language);
}

/** By an import, or by a space that it shares with other files. */
function seesBareName(graph: Graph, file: string, name: string): boolean {
  const { aliases = [], globs = [], space } = graph.outlineOf(file) ?? {};
  return space !== undefined || globs.length > 0 || aliases.some((alias) => alias.name === name);
}

function abandonedBy(graph: Graph, diffs: readonly FileDiff[], lost: readonly Change[]): CodeSymbol[] {
  const members = lost.filter(({ kind }) => MEMBER_KINDS.has(kind));
  const kept = new Set(
    ancestorsOf(
      graph,
      members.flatMap(({ symbol }) => symbol ?? []),
    ).map(({ symbol }) => symbol.id),
  );
  const overridden = formerOverrides(graph, diffs, members).filter((id) => !kept.has(id));
  return symbolsById(graph, overridden);
}

function brokenImports(graph: Graph, deleted: string): Place[] {
  const isBroken = (specifier: string, kind: string | undefined) => kind === 'missing' && namesFile(specifier, deleted);
  const words = [withoutEnding(baseName(deleted)), baseName(folderOf(deleted))].filter(Boolean);
  const importers = [...new Set(words.flatMap((word) => graph.filesWithText(word)))].filter(
    (path) => graph.file(path) && [...graph.modulesOf(path)].some(([specifier, { kind }]) => isBroken(specifier, kind)),
  );
  return importsOf(graph, importers)
    .filter(({ specifier, target }) => isBroken(specifier, target?.kind))
    .map(({ file, line, col, specifier: name }) =>
      placeOfEdge(graph, {
        kind: 'import',
        from: file,
        to: deleted,
        name,
        file,
        line,
        col,
        flags: 0,
        confidence: 'exact',
      }),
    );
}
