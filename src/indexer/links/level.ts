import type { Purpose } from '../../frameworks/framework.js';
import { observe } from '../../frameworks/index.js';
import type { Declaration, Reference } from '../../model/facts.js';
import type { ResolvedExport } from '../../model/graph.js';
import { isHierarchy } from '../../model/links.js';
import type { Site } from '../../model/links.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { Resolver } from '../../resolve/index.js';
import type { SourceFile } from '../../resolve/index.js';
import { storeFaultOf } from '../../store/errors.js';
import type { Run } from '../graph/run.js';
import { UnmetNeed } from '../needs.js';
import { FileSites, NO_SITES } from './file-sites.js';
import { subtypesOfOwner, methodsThatMayFit } from './subtypes.js';
import { siteKey } from './key-index.js';
import { otherNamesOf, reachOf } from './reach.js';
import { fromIdsOf, withImportSites } from './sites.js';

/** The references of a file with some names or at some offsets, and the relations of the declarations with those names. */
export interface Part {
  names: Set<string>;
  offsets: Set<number>;
  isWhole?: boolean;
}

/** Sites of one file, among which are all there that a read asks about. */
export type Found = [path: string, sites: FileSites];

/**
 * The level of links. A file that has been linked gives its stored sites. Of any other, the part that a read asks about
 * is resolved on the spot, and kept in memory only: stored links are always whole, and rest on facts alone.
 */
export class Links {
  private readonly resolvers = new Map<string, Resolver>();

  constructor(private readonly run: Run) {}

  all(path: string): FileSites {
    return this.sites(path, 'all', (file, resolver) => {
      const { sites } = resolver.resolveFile(path);
      return withImportSites(file.facts.imports, sites, this.run.facts.modulesOf(path));
    });
  }

  named(path: string, name: string): FileSites {
    return this.part(path, { names: new Set([name]), offsets: new Set() });
  }

  /** The names that the file imports. */
  imports(path: string): FileSites {
    return this.selected(path, 'imports', ({ kind }) => kind === 'import' || kind === 'reexport');
  }

  /** Where the edges to a symbol are. With `asSupertype`, only those of the hierarchy. */
  to(symbol: CodeSymbol, asSupertype: boolean): Found[] {
    const named = this.naming(symbol, asSupertype);
    const fitting = named && methodsThatMayFit(this.run, symbol);
    if (!fitting) return this.linkedTo(symbol, asSupertype);
    const clausesOn = (type: CodeSymbol): Found[] => this.naming(type, true) ?? this.linkedTo(type, true);
    const fitted = this.relationsOfAll(fitting.flatMap((method) => subtypesOfOwner(this.run, method, clausesOn)));
    return [...named, ...fitted, ...this.inheriting(symbol)].sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  }

  /** Where the edges of the hierarchy that start at a symbol are. They may stand in another file than its own. */
  from(symbol: CodeSymbol): Found[] {
    const own: Found = [symbol.file, this.relationsOf(symbol)];
    const { snapshot } = this.run;
    const family = snapshot.familyOf(symbol.file);
    if (family === undefined) return [];
    const isLazy = !snapshot.isLinked(family) && otherNamesOf(this.run, symbol) !== undefined;
    if (!isLazy) this.run.requireLinks(family);
    const elsewhere = isLazy ? this.inheriting(symbol) : this.stored(siteKey('subject', symbol.id));
    return [own, ...elsewhere];
  }

  /** Those that stand at its declaration. */
  relationsOf({ file, name, startLine, endLine }: CodeSymbol): FileSites {
    const isOwn = ({ kind, line }: Reference): boolean => isHierarchy(kind) && startLine <= line && line <= endLine;
    return this.selected(file, `relations ${startLine} ${name}`, isOwn, (declaration) => declaration.name === name);
  }

  /** Where the unresolved uses of a name are. */
  unresolved(name: string): Found[] {
    if (this.run.snapshot.isLinked()) return this.stored(siteKey('unresolved', name));
    return this.run.facts.holding(name).map((path) => [path, this.named(path, name)]);
  }

  /** The types that derive from a member's type, however indirectly, and that type itself. */
  subtypesOfOwner(member: CodeSymbol): CodeSymbol[] {
    return subtypesOfOwner(this.run, member, (type) => this.to(type, true));
  }

  ownerIdOf(symbol: CodeSymbol): string | undefined {
    const { id, parent, file } = symbol;
    // Only what stands in a block can belong to a type elsewhere.
    if (!this.run.facts.record(file)?.hasBlocks) return parent;
    const relations = this.relationsOf(symbol).hierarchy().from(id);
    return relations.find(({ kind }) => kind === 'memberOf')?.targets[0] ?? parent;
  }

  /** What the frameworks find in a file. That is not worth reading every other file for the globals that it may declare. */
  findingsIn(path: string, purpose: Purpose): object | undefined {
    const stored = this.storedRecord(path);
    if (stored) return stored.findings;
    return this.resolve(
      path,
      `findings ${purpose}`,
      (_, resolver) => resolver.inspect(path, (file) => observe(file, purpose)),
      this.run.snapshot.texts.unread().length === 0,
    );
  }

  exportsOf(path: string): readonly ResolvedExport[] {
    return this.resolve(path, 'exports', (_, resolver) => resolver.exportsOf(path)) ?? [];
  }

  stored(key: number): Found[] {
    const { snapshot } = this.run;
    return snapshot
      .siteIndex()
      .find(key)
      .map((path) => [path, snapshot.cache.sitesOf(path)]);
  }

  isLinked({ file }: CodeSymbol): boolean {
    return this.run.snapshot.isLinked(this.run.snapshot.familyOf(file));
  }

  /** The places that name a symbol, under any name. Nothing where stored links must tell. */
  private naming(symbol: CodeSymbol, asSupertype: boolean): Found[] | undefined {
    if (this.isLinked(symbol)) return undefined;
    const asType = asSupertype && isTypeKind(symbol.kind);
    const reach = this.run.remember(`reach ${asType} ${symbol.id}`, () => reachOf(this.run, symbol, asType));
    return reach && Array.from(reach, ([path, part]) => [path, this.part(path, part)]);
  }

  private linkedTo({ id, file }: CodeSymbol, asSupertype: boolean): Found[] {
    this.run.requireLinks(this.run.snapshot.familyOf(file));
    return this.stored(siteKey(asSupertype ? 'supertype' : 'target', id));
  }

  /** In `class C extends B implements I`, the link from a method of B to that of I stands at C. */
  private inheriting(symbol: CodeSymbol): Found[] {
    return symbol.kind === 'method' ? this.relationsOfAll(this.subtypesOfOwner(symbol)) : [];
  }

  private relationsOfAll(types: readonly CodeSymbol[]): Found[] {
    return types.map((type) => [type.file, this.relationsOf(type)]);
  }

  private part(path: string, { names, offsets, isWhole }: Part): FileSites {
    if (isWhole) return this.all(path);
    // Svelte reads the store `count` as `$count`.
    const isNamed = ({ name }: Reference | Declaration): boolean =>
      names.has(name) || (name[0] === '$' && names.has(name.slice(1)));
    const relates = (it: Declaration, parent?: Declaration): boolean =>
      isNamed(it) || (parent?.kind === 'block' && isNamed(parent));
    const key = `part ${[...names].join()} ${[...offsets].join()}`;
    return this.selected(path, key, (reference) => isNamed(reference) || offsets.has(reference.offset), relates);
  }

  private selected(
    path: string,
    key: string,
    isWanted: (reference: Reference) => boolean,
    relates: (declaration: Declaration, parent?: Declaration) => boolean = () => false,
  ): FileSites {
    return this.sites(path, key, ({ facts }, resolver) =>
      resolver.resolvePart(path, {
        references: facts.references.filter(isWanted),
        relates: (it) => relates(it, facts.declarations[it.parent]),
      }),
    );
  }

  private sites(path: string, key: string, work: (file: SourceFile, resolver: Resolver) => Site[]): FileSites {
    if (this.storedRecord(path)) return this.run.snapshot.cache.sitesOf(path);
    const sites = this.resolve(path, key, (file, resolver) => {
      const fromIdOf = fromIdsOf(file);
      return new FileSites(work(file, resolver).map((site) => ({ ...site, fromId: fromIdOf(site) })));
    });
    return sites ?? NO_SITES;
  }

  /** Stored links hold only once every new file of their language has been compared with what they looked up. */
  private storedRecord(path: string): { findings?: object | undefined } | undefined {
    const { snapshot, facts } = this.run;
    const record = snapshot.store.links.get(path);
    if (record) facts.requireFamily(snapshot.familyOf(path)!);
    return record;
  }

  private resolve<Result>(
    path: string,
    key: string,
    work: (file: SourceFile, resolver: Resolver) => Result,
    withGlobals = true,
  ): Result | undefined {
    const { facts, needs, snapshot } = this.run;
    const family = facts.record(path)?.info.family;
    if (family === undefined) return undefined;
    const kind = `${family} ${withGlobals}`;
    return this.run.remember(`${key} ${withGlobals}\0${path}`, () => {
      if (!this.run.mayResolve()) return undefined;
      const resolver = this.resolvers.get(kind) ?? new Resolver(facts.source(family, withGlobals));
      this.resolvers.set(kind, resolver);
      const { misses } = needs;
      try {
        return work(snapshot.sources.file(path)!, resolver);
      } catch (error) {
        if (error instanceof UnmetNeed || storeFaultOf(error)) throw error;
        // Linking for the store meets the same fault, and records it with the file.
        if (snapshot.isLinked(family)) throw error;
        return void this.run.requireLinks(family);
      } finally {
        // A resolver that has missed a file goes on as if there were none, and remembers what it made of that.
        if (needs.misses > misses) this.resolvers.delete(kind);
      }
    });
  }
}
