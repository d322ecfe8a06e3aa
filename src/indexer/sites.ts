import { isSymbol } from '../model/facts.js';
import type { Declaration, Import } from '../model/facts.js';
import type { UnresolvedUse } from '../model/graph.js';
import type { ModuleTarget, Site } from '../model/links.js';
import { symbolId } from '../model/symbols.js';
import type { Edge, EdgeKind } from '../model/symbols.js';
import { NONE } from '../model/terms.js';
import type { SourceFile } from '../resolve/source.js';
import type { StoredSite } from '../store/records.js';
import { siteKey, sortedKeys } from './key-index.js';
import type { Sources } from './sources.js';

export function isHierarchy(kind: EdgeKind): boolean {
  return kind === 'extends' || kind === 'implements' || kind === 'overrides' || kind === 'memberOf';
}

/** The resolver's sites and those of the file's imports, in source order. */
export function storedSites({ path, facts }: SourceFile, sites: Site[], sources: Sources): StoredSite[] {
  const ids = enclosingIds(path, facts.declarations);
  const imports = facts.imports.flatMap((it) => importSite(it, sources.moduleTarget(path, it.specifier)) ?? []);
  const all = imports.length === 0 ? sites : [...imports, ...sites].sort((a, b) => a.line - b.line || a.col - b.col);
  return all.map((site) => ({
    kind: site.kind,
    name: site.name,
    line: site.line,
    col: site.col,
    offset: site.offset,
    from: site.from,
    fromId: site.subject ?? (site.from === NONE ? path : ids[site.from]!),
    flags: site.flags,
    outcome: site.outcome,
    targets: site.targets,
    package: site.package,
    unsettled: site.unsettled && !isHierarchy(site.kind),
  }));
}

/** For each declaration, the id of the symbol that it is or lies in. */
function enclosingIds(path: string, declarations: readonly Declaration[]): string[] {
  const ids: string[] = [];
  for (const it of declarations) ids.push(isSymbol(it) ? symbolId(path, it.key) : (ids[it.parent] ?? path));
  return ids;
}

function importSite({ specifier, line, col, form }: Import, target: ModuleTarget): Site | undefined {
  const targets = target.kind === 'file' ? [target.path] : target.kind === 'space' ? target.files : [];
  if (form === 'implied' || (targets.length === 0 && target.kind !== 'package')) return undefined;
  return {
    kind: form === 'reexport' ? 'reexport' : 'import',
    name: specifier,
    line,
    col,
    offset: -1,
    from: NONE,
    flags: 0,
    outcome: 'exact',
    targets: target.kind === 'package' ? [target.name] : targets,
    package: target.kind === 'package' ? target.name : undefined,
    unsettled: false,
  };
}

export function keysOfSites(path: string, sites: readonly StoredSite[]): Int32Array {
  const names = {
    target: new Set<string>(),
    supertype: new Set<string>(),
    subject: new Set<string>(),
    unresolved: new Set<string>(),
    unsettled: new Set<string>(),
  };
  for (const site of sites) {
    for (const target of site.targets) names.target.add(target);
    if (isHierarchy(site.kind)) for (const target of site.targets) names.supertype.add(target);
    if (isHierarchy(site.kind) && !site.fromId.startsWith(`${path}#`)) names.subject.add(site.fromId);
    if (isUnresolved(site)) names.unresolved.add(site.name);
    if (site.unsettled) names.unsettled.add(site.name);
  }
  const keys = new Set<number>();
  for (const role of ['target', 'supertype', 'subject', 'unresolved', 'unsettled'] as const) {
    for (const name of names[role]) keys.add(siteKey(role, name));
  }
  return sortedKeys(keys);
}

export function isUnresolved<Found extends Site>(site: Found): site is Found & { outcome: 'open' | 'unbound' } {
  return site.outcome === 'open' || site.outcome === 'unbound';
}

/** With `only`, just the edges to that symbol. */
export function edgesOf(file: string, sites: readonly StoredSite[], only?: string): Edge[] {
  const edges: Edge[] = [];
  for (const site of sites) {
    const { kind, fromId: from, name, line, col, flags, outcome: confidence } = site;
    if (confidence === 'open' || confidence === 'unbound') continue;
    const targets =
      site.targets.length === 0 && site.package !== undefined ? [`${site.package}#${name}`] : site.targets;
    for (const to of targets) {
      if (only !== undefined && to !== only) continue;
      const edge: Edge = { kind, from, to, name, file, line, col, confidence, flags };
      if (site.package !== undefined) edge.package = site.package;
      edges.push(edge);
    }
  }
  return edges;
}

export function unresolvedOf(file: string, sites: readonly StoredSite[]): UnresolvedUse[] {
  return sites.filter(isUnresolved).map(({ kind, fromId, name, line, col, flags, outcome }) => ({
    kind,
    from: fromId,
    name,
    file,
    line,
    col,
    flags,
    outcome,
  }));
}
