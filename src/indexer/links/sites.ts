import { isSymbol } from '../../model/facts.js';
import type { Import } from '../../model/facts.js';
import type { UnresolvedUse } from '../../model/graph.js';
import { sortedKeys } from '../../model/keys.js';
import { isHierarchy } from '../../model/links.js';
import type { ModuleTarget, Site } from '../../model/links.js';
import { symbolId } from '../../model/symbols.js';
import type { Edge } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { SourceFile } from '../../resolve/index.js';
import type { StoredSite } from '../../store/records.js';
import { siteKey } from './key-index.js';

/** The resolver's sites and those of the file's imports, in source order. */
export function withImportSites(
  written: readonly Import[],
  resolved: readonly Site[],
  modules: ReadonlyMap<string, ModuleTarget>,
): Site[] {
  const imports = written.flatMap((each) => importSite(each, modules.get(each.specifier)!) ?? []);
  // Imports stand at the top as a rule, so most sites need no sorting.
  const lastLine = imports.reduce((last, { line }) => Math.max(last, line), 0);
  const below = resolved.findIndex(({ line }) => line > lastLine);
  const split = below === -1 ? resolved.length : below;
  const top = imports.concat(resolved.slice(0, split)).sort((a, b) => a.line - b.line || a.col - b.col);
  return top.concat(resolved.slice(split));
}

/** Tells the id of the symbol that a site's edges start from. */
export function fromIdsOf({ path, facts }: SourceFile): (site: Site) => string {
  const ids: string[] = [];
  const idOf = (id: DeclarationId): string => {
    const declaration = facts.declarations[id];
    if (declaration === undefined) return path;
    return (ids[id] ??= isSymbol(declaration) ? symbolId(path, declaration.key) : idOf(declaration.parent));
  };
  return ({ subject, from }) => subject ?? idOf(from);
}

function importSite({ specifier, line, col, form }: Import, target: ModuleTarget): Site | undefined {
  const targets =
    target.kind === 'file' ? [target.path, ...(target.twins ?? [])] : target.kind === 'space' ? target.files : [];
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

/** What the file's sites can be found by. */
export function keysOfSites(sites: readonly Site[]): Int32Array {
  const keys: number[] = [];
  // Ids are long and recur, so each is hashed once.
  const targets = new Set<string>();
  for (const site of sites) {
    for (let index = 0; index < site.targets.length; index++) targets.add(site.targets[index]!);
    if (isHierarchy(site.kind)) for (const target of site.targets) keys.push(siteKey('supertype', target));
    if (site.subject !== undefined) keys.push(siteKey('subject', site.subject));
    if (isUnresolved(site)) keys.push(siteKey('unresolved', site.name));
    if (site.unsettled) keys.push(siteKey('unsettled', site.name));
  }
  for (const target of targets) keys.push(siteKey('target', target));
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
      if (site.subtype !== undefined) edge.subtype = site.subtype;
      edges.push(edge);
    }
  }
  return edges;
}

export function unresolvedOf(file: string, sites: readonly StoredSite[]): UnresolvedUse[] {
  return sites.filter(isUnresolved).map(({ kind, fromId, name, line, col, flags, outcome, targets }) => ({
    kind,
    from: fromId,
    name,
    file,
    line,
    col,
    flags,
    outcome,
    ...(targets.length > 0 && { candidates: targets }),
  }));
}
