import { WatchedFiles } from '../../files/watch.js';
import {
  isCalledByConvention,
  isComposedName,
  isMapper,
  mayBeMapped,
  isTable,
  mayBeLookedUp,
  mayBeRoutedByPath,
  mayDeclare,
  mayDeclareName,
  mayDefineName,
  mayLeadTo,
  mayEnclose,
  mayName,
  rpcNameOf,
} from '../../frameworks/concerns.js';
import { assemble } from '../../frameworks/index.js';
import type { Findings } from '../../frameworks/index.js';
import type { PackageInfo } from '../../model/language.js';
import { baseName } from '../../model/paths.js';
import { DERIVED_KINDS, isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge, SymbolKind } from '../../model/symbols.js';
import { IndexGraph } from '../graph/graph.js';
import type { Run } from '../graph/run.js';
import { flowIn } from '../links/flow.js';
import type { Found } from '../links/level.js';
import { NO_OVERLAY, Overlay } from './overlay.js';

export interface Assembled {
  overlay: Overlay;
  /** The manifests and other files that it was made from. */
  watched: WatchedFiles;
}

/**
 * What frameworks add to the graph. That takes the whole index, so each read first asks the files that it is about whether
 * a framework can have anything to say there. If none can, the read gets an empty overlay.
 */
export class Whole {
  private knownSettings: Overlay | undefined;

  constructor(private readonly run: Run) {}

  overlay(): Overlay {
    this.run.requireLinks();
    return this.assembled();
  }

  forId(id: string): Overlay {
    const { snapshot } = this.run;
    const path = id.slice(0, Math.max(0, id.indexOf('#')));
    const isDeclared = (): boolean => snapshot.familyOf(path) !== undefined && this.declares(path, DERIVED_KINDS);
    return this.if(() => isComposedName(id) || this.settings().symbol(id) !== undefined || isDeclared());
  }

  forName(name: string): Overlay {
    const { facts, links, words } = this.run;
    const mayDefine = (path: string): boolean => mayDefineName(path, words.textOf(path), name);
    const isNamed = (): boolean =>
      facts.holding(name).some((path) => mayDefine(path) && mayDeclareName(links.findingsIn(path, 'symbols'), name));
    return this.if(() => isComposedName(name) || this.settings().symbolsNamed(name).length > 0 || isNamed());
  }

  forSymbolsIn(path: string, kinds: readonly SymbolKind[]): Overlay {
    if (kinds.length === 0) return NO_OVERLAY;
    const isSource = this.run.snapshot.familyOf(path) !== undefined;
    return this.if(() => (isSource ? this.declares(path, kinds) : this.settings().symbolsIn(path).length > 0));
  }

  /** With a name, for the edges that start at the symbol of that name. */
  forEdgesIn(path: string, name = ''): Overlay {
    const isFound = (): boolean => mayName(this.run.links.findingsIn(path, 'all'), name);
    return this.if(() => this.isRouted(path) || isFound() || this.isMapped(path, name));
  }

  /** `edges` are the symbol's own, and `found` what was looked at to find them. */
  forEdgesTo(symbol: CodeSymbol, edges: readonly Edge[], found: readonly Found[]): Overlay {
    const { facts, links, snapshot } = this.run;
    const isConcerned = (): boolean => {
      const family = snapshot.familyOf(symbol.file);
      if (family === undefined || isTable(symbol) || this.isRouted(symbol.file)) return true;
      if (this.mayServeRpc(symbol)) return true;
      if (mayBeLookedUp(symbol, () => links.findingsIn(symbol.file, 'uses'))) return true;
      if (symbol.kind === 'method' && this.isMapped(symbol.file, symbol.name)) return true;
      // Stored links do not tell where a function that is handed on as a value ends up.
      if (links.isLinked(symbol) && isCallableKind(symbol.kind) && edges.some(({ kind }) => kind === 'reference'))
        return true;
      const paths = found.map(([path]) => path);
      const near = new Set([
        symbol.file,
        ...paths,
        ...facts.holding(symbol.name, family),
        ...this.takingCallers(edges),
      ]);
      const types = isCalledByConvention(symbol) ? links.subtypesOfOwner(symbol) : [];
      return (
        edges.some(({ kind, file }) => kind !== 'call' && this.isRouted(file)) ||
        this.isLedTo(symbol.name, [...near]) ||
        [...near].some((path) => mayEnclose(links.findingsIn(path, 'uses'), edges)) ||
        types.some(({ name }) => this.isLedTo(name, facts.holding(name, family)))
      );
    };
    return this.if(isConcerned);
  }

  private if(isConcerned: () => boolean): Overlay {
    const { snapshot, needs } = this.run;
    if (snapshot.isLinked()) return this.assembled();
    // The run is to be repeated anyway.
    if (needs.misses > 0 && !needs.isLast) return NO_OVERLAY;
    return isConcerned() ? this.overlay() : NO_OVERLAY;
  }

  private declares(path: string, kinds: readonly SymbolKind[]): boolean {
    return (
      (kinds.includes('route') && this.isRouted(path)) || mayDeclare(this.run.links.findingsIn(path, 'symbols'), kinds)
    );
  }

  private mayServeRpc(symbol: CodeSymbol): boolean {
    const { facts, words } = this.run;
    const name = rpcNameOf(symbol);
    const declares = (path: string): boolean =>
      words
        .textOf(path)
        .split(/\brpc\s+/)
        .some((rest) => rest.startsWith(name!));
    return name !== undefined && facts.holding(name, 'protobuf').some(declares);
  }

  private isRouted(path: string): boolean {
    const { facts, snapshot } = this.run;
    const packages = (): readonly PackageInfo[] => {
      facts.requireRules(snapshot.familyOf(path));
      return snapshot.packages();
    };
    return this.run.remember(`routed ${path}`, () => mayBeRoutedByPath(path, snapshot.list.files, packages));
  }

  /** Whether a mapper of MyBatis holds the name of a method, or without one, that of its file. */
  private isMapped(path: string, name: string): boolean {
    const { words } = this.run;
    if (!mayBeMapped(path)) return false;
    const holding = words.holding(name || baseName(path).replace(/\.\w+$/, ''));
    return holding.some((file) => isMapper(file, words.textOf(file)));
  }

  private isLedTo(name: string, paths: readonly string[]): boolean {
    return paths.some((path) => mayLeadTo(this.run.links.findingsIn(path, 'uses'), name));
  }

  /** A call may stand in an anonymous function that its file hands on, and that another registers as a handler. */
  private takingCallers(edges: readonly Edge[]): string[] {
    const { facts, snapshot } = this.run;
    const calls = edges.filter(({ kind, from }) => kind === 'call' && this.mayBeHandedOn(from));
    return [...new Set(calls.map(({ file }) => file))].flatMap((path) => {
      const lines = calls.flatMap(({ file, line }) => (file === path ? line : []));
      const followed = { names: new Map(), moduleOf: () => undefined, through: 'function', lines } as const;
      const record = facts.record(path)!;
      return [...flowIn(snapshot.sources.file(path)!.facts, followed).carriers.keys()].flatMap((name) =>
        /^(?!default$)\w/.test(name) ? facts.holding(name, record.info.family) : facts.importersOf(record),
      );
    });
  }

  private mayBeHandedOn(id: string): boolean {
    const kind = this.run.codeSymbol(id)?.kind;
    return kind !== undefined && kind !== 'test' && kind !== 'method';
  }

  /** What frameworks make of the files that are no source, such as manifests. It only tells whether they have a name. */
  private settings(): Overlay {
    const { view, snapshot } = this.run;
    const files = (): string[] => snapshot.list.files.filter((path) => snapshot.familyOf(path) === undefined);
    const make = (): Assembled => this.run.remember('settings', () => this.assemble(new Map(), files()));
    if (this.knownSettings === undefined && make().watched.haveChanged()) view.memo.delete('settings');
    return (this.knownSettings ??= make().overlay);
  }

  private assembled(): Overlay {
    const { view, snapshot } = this.run;
    if (view.overlay) return view.overlay.overlay;
    const findings = new Map<string, Findings>();
    for (const path of snapshot.sources.paths) {
      const found = snapshot.store.links.get(path)?.findings;
      if (found !== undefined) findings.set(path, found as Findings);
    }
    view.overlay = this.assemble(findings, snapshot.list.files);
    return view.overlay.overlay;
  }

  private assemble(findings: ReadonlyMap<string, Findings>, files: readonly string[]): Assembled {
    const { view } = this.run;
    const watched = new WatchedFiles(view.root);
    const derived = assemble(findings, {
      root: view.root,
      files,
      read: (path) => watched.read(path),
      probe: (path) => watched.probe(path),
      graph: new IndexGraph(this.run, false),
    });
    return { overlay: new Overlay(derived), watched };
  }
}
