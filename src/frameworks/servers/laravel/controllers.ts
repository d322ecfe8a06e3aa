// Finds the methods that actions and middleware name.
import type { Graph } from '../../../model/graph.js';
import { sharedFolders } from '../../../model/paths.js';
import type { CodeSymbol } from '../../../model/symbols.js';
import type { RouteStep } from '../../framework.js';
import type { Place } from '../../values/value.js';
import { inNamespace } from './attributes.js';
import type { Action, Attributes, Controller, Named, OwnMiddleware } from './findings.js';

export class Controllers {
  constructor(
    private readonly graph: Graph,
    private readonly ownMiddleware: ReadonlyMap<string, readonly OwnMiddleware[]>,
  ) {}

  /** The step that answers, and the middleware that its controller adds. */
  handlerOf(action: Action, attributes: Attributes, { file, line }: Place): { step: RouteStep; middleware: Named[] } {
    if ('step' in action) return { step: action.step, middleware: [] };
    const named = action.controller ?? attributes.controller;
    const [controller, method] = named ? [named, action.method] : [{ name: action.method }, '__invoke'];
    const type = this.classOf(controller, attributes.namespace, file);
    const lineage = this.lineageOf(type);
    const middleware = lineage
      .toReversed()
      .flatMap(({ id }) => this.ownMiddleware.get(id) ?? [])
      .flatMap(({ items, only, except }) =>
        (only?.includes(method) ?? true) && !except?.includes(method) ? items : [],
      );
    const label = `${type?.name ?? ('name' in controller ? controller.name.replace(/^.*\\/, '') : '')}.${method}`;
    return {
      step: { role: 'handler', label, file, line, symbol: this.methodIn(lineage, method) ?? type?.id },
      middleware,
    };
  }

  stepOf({ label, name, type, file, line, inline, conditional }: Named): RouteStep {
    const own = type === undefined ? undefined : this.graph.symbol(type);
    const symbol = own && (this.methodIn([own], 'handle') ?? own.id);
    const shown = type === undefined || label.startsWith(name) ? label : `${label} (${name})`;
    return { role: 'middleware', label: shown, file, line, symbol, inline, conditional };
  }

  private classOf(controller: Controller, namespace: string | undefined, from: string): CodeSymbol | undefined {
    if ('id' in controller) return this.graph.symbol(controller.id);
    const { name } = controller;
    const meant = [inNamespace(namespace, name), inNamespace(undefined, name)].map((each) =>
      each.replaceAll('\\', '.'),
    );
    return this.graph
      .symbolsNamed(name.replace(/^.*\\/, ''))
      .filter(({ kind, qualifiedName }) => kind === 'class' && meant.includes(qualifiedName))
      .toSorted((a, b) => sharedFolders(b.file, from) - sharedFolders(a.file, from))[0];
  }

  /** A class, then its traits, then its parent and so on. */
  private lineageOf(type: CodeSymbol | undefined, seen = new Set<string>()): CodeSymbol[] {
    if (!type || seen.has(type.id)) return [];
    seen.add(type.id);
    const bases = this.graph
      .hierarchyFrom(type)
      .flatMap(({ kind, to }) => (kind === 'extends' && this.graph.symbol(to)) || []);
    const traitsFirst = bases.toSorted((a, b) => Number(b.kind === 'trait') - Number(a.kind === 'trait'));
    return [type, ...traitsFirst.flatMap((base) => this.lineageOf(base, seen))];
  }

  private methodIn(lineage: readonly CodeSymbol[], name: string): string | undefined {
    const isMeant = (each: CodeSymbol, owner: string): boolean =>
      each.parent === owner && each.kind === 'method' && each.name.toLowerCase() === name.toLowerCase();
    return lineage.flatMap(({ id, file }) => this.graph.symbolsIn(file, []).filter((each) => isMeant(each, id)))[0]?.id;
  }
}
