import { WatchedFiles } from '../../files/watch.js';
import {
  isCalledByConvention,
  isComposedName,
  isTable,
  mayDeclare,
  mayDeclareName,
  mayDefineName,
  mayLeadTo,
  mayEnclose,
  mayName,
} from '../../frameworks/concerns.js';
import { assemble } from '../../frameworks/index.js';
import type { Findings } from '../../frameworks/index.js';
import { DERIVED_KINDS, isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge, SymbolKind } from '../../model/symbols.js';
import { IndexGraph } from '../graph/graph.js';
import type { Run } from '../graph/run.js';
import { flowIn } from '../links/flow.js';
import { NO_OVERLAY, Overlay } from './overlay.js';
import type { Found } from '../links/level.js';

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
  private knownBare: Overlay | undefined;

  constructor(private readonly run: Run) {}

  overlay(): Overlay {
    this.run.requireLinks();
    return this.assembled();
  }

  forId(id: string): Overlay {
    const { snapshot } = this.run;
    const path = id.slice(0, Math.max(0, id.indexOf('#')));
    const isDeclared = (): boolean => snapshot.familyOf(path) !== undefined && this.declares(path, DERIVED_KINDS);
    return this.if((bare) => isComposedName(id) || bare.symbol(id) !== undefined || isDeclared());
  }

  forName(name: string): Overlay {
    const { facts, words } = this.run;
    const mayDefine = (path: string): boolean => mayDefineName(path, words.textOf(path), name);
    const isNamed = (): boolean => this.isFound(facts.holding(name).filter(mayDefine), mayDeclareName, name);
    return this.if((bare) => isComposedName(name) || bare.symbolsNamed(name).length > 0 || isNamed());
  }

  forSymbolsIn(path: string, kinds: readonly SymbolKind[]): Overlay {
    if (kinds.length === 0) return NO_OVERLAY;
    return this.if((bare) => bare.symbolsIn(path).length > 0 || this.declares(path, kinds));
  }

  /** With a name, for the edges that start at the symbol of that name. */
  forEdgesIn(path: string, name = ''): Overlay {
    return this.if((bare) => bare.edgesIn(path).length > 0 || this.isFound([path], mayName, name));
  }

  /** `edges` are the symbol's own, and `found` what was looked at to find them. */
  forEdgesTo(symbol: CodeSymbol, edges: readonly Edge[], found: readonly Found[]): Overlay {
    const { facts, links, snapshot } = this.run;
    const isConcerned = (bare: Overlay): boolean => {
      const family = snapshot.familyOf(symbol.file);
      if (family === undefined || isTable(symbol) || bare.edgesTo(symbol.id).length > 0) return true;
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
      const types = isCalledByConvention(symbol) ? links.heirsOfOwner(symbol) : [];
      return (
        this.isFound([...near], mayLeadTo, symbol.name) ||
        [...near].some((path) => mayEnclose(links.findingsIn(path), edges)) ||
        types.some(({ name }) => this.isFound(facts.holding(name, family), mayLeadTo, name))
      );
    };
    return this.if(isConcerned);
  }

  /** `bare` is what frameworks make of manifests and of the names of files alone. */
  private if(isConcerned: (bare: Overlay) => boolean): Overlay {
    const { snapshot, needs } = this.run;
    if (snapshot.isLinked()) return this.assembled();
    // The run is to be repeated anyway.
    if (needs.misses > 0 && !needs.isLast) return NO_OVERLAY;
    return isConcerned(this.bare()) ? this.overlay() : NO_OVERLAY;
  }

  private declares(path: string, kinds: readonly SymbolKind[]): boolean {
    return mayDeclare(this.run.links.findingsIn(path), kinds);
  }

  private isFound(paths: readonly string[], test: typeof mayName, name: string): boolean {
    return paths.some((path) => test(this.run.links.findingsIn(path), name));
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

  private bare(): Overlay {
    const { view, snapshot } = this.run;
    const key = `bare overlay ${snapshot.store.languages.all.size}`;
    const make = (): Assembled => this.run.remember(key, () => this.assemble(new Map()));
    if (this.knownBare === undefined && make().watched.haveChanged()) view.memo.delete(key);
    return (this.knownBare ??= make().overlay);
  }

  private assembled(): Overlay {
    const { view, snapshot } = this.run;
    if (view.overlay) return view.overlay.overlay;
    const findings = new Map<string, Findings>();
    for (const path of snapshot.sources.paths) {
      const found = snapshot.store.links.get(path)?.findings;
      if (found !== undefined) findings.set(path, found as Findings);
    }
    view.overlay = this.assemble(findings);
    return view.overlay.overlay;
  }

  private assemble(findings: ReadonlyMap<string, Findings>): Assembled {
    const { view, snapshot } = this.run;
    const watched = new WatchedFiles(view.root);
    const derived = assemble(findings, {
      root: view.root,
      files: snapshot.list.files,
      read: (path) => watched.read(path),
      probe: (path) => watched.probe(path),
      graph: new IndexGraph(this.run, false),
    });
    return { overlay: new Overlay(derived), watched };
  }
}
