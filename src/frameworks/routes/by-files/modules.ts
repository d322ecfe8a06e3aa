import { WHOLE_MODULE } from '../../../model/facts.js';
import type { Graph } from '../../../model/graph.js';
import { baseName } from '../../../model/paths.js';
import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { handlerOf, stepOf } from '../../shared/handlers.js';
import type { Handler } from '../../shared/handlers.js';
import { withoutEnding } from './apps.js';

export const METHOD_EXPORTS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/** One function that an export runs. */
export interface Part {
  handler: Handler;
  conditional?: boolean;
}

/** What the framework calls in one file, by the name of the export. */
export type Exports = Record<string, { line: number; parts: Part[] }>;

export interface ModuleFindings {
  exports?: Exports;
}

/** `split` takes an export apart that is a chain or a table of functions. */
export function exportsOf(
  file: ResolvedFile,
  names: readonly string[],
  split?: (name: string, value: Expression) => Part[] | undefined,
): Exports | undefined {
  let found: Exports | undefined;
  for (const alias of file.facts.aliases) {
    const name = alias.name === WHOLE_MODULE ? 'default' : alias.name;
    if (alias.reach === 'inside' || alias.meaning === 'type' || !names.includes(name)) continue;
    const value = file.expression(alias.target);
    const parts = split?.(name, value) ?? [{ handler: exportedHandler(name, value) }];
    (found ??= {})[name] = { line: alias.line, parts };
  }
  return found;
}

function exportedHandler(name: string, value: Expression): Handler {
  const handler = handlerOf(value);
  return { ...handler, label: labelOf(name, handler.label.includes('(') ? undefined : handler.label) };
}

/** An export goes by its name, a default one by that of its declaration. */
function labelOf(name: string, declared = name): string {
  return name === 'default' ? declared : name;
}

/** Turns the exports of the files that make routes into steps. */
export class RouteModules {
  private readonly known = new Map<string, Exports>();

  constructor(
    private readonly findings: ReadonlyMap<string, ModuleFindings>,
    private readonly graph: Graph,
  ) {}

  /** Where a file exports a name, if it does. */
  lineOf(file: string, name: string): number | undefined {
    return this.exportsOf(file)[name]?.line;
  }

  /** What runs for an export: nothing if the file or the export is not there. */
  steps(role: string, file: string | undefined, name = 'default'): RouteStep[] {
    const found = file === undefined ? undefined : this.exportsOf(file)[name];
    if (file === undefined || !found) return [];
    return found.parts.map(({ handler, conditional }) => {
      // Middleware without a name is known by its file.
      const label = handler.label === 'default' && role !== 'handler' ? withoutEnding(baseName(file)) : handler.label;
      return stepOf(role, { ...handler, label }, { file, line: found.line, conditional });
    });
  }

  /** The handler, after the repository's own functions that it is wrapped in, as in `withAuth(handler)`. */
  handlerSteps(file: string, name = 'default'): RouteStep[] {
    const parts = this.exportsOf(file)[name]?.parts ?? [];
    return this.steps('handler', file, name).flatMap((step, index) => {
      const { function: wrapped, uses = [] } = parts[index]!.handler;
      const wrappers = (wrapped ? uses : []).flatMap((id) => this.graph.symbol(id) ?? []);
      const place = { file: step.file, line: step.line };
      return [...wrappers.map(({ id, name: label }) => ({ role: 'wrapper', label, symbol: id, ...place })), step];
    });
  }

  private exportsOf(file: string): Exports {
    if (!this.known.has(file)) this.known.set(file, this.lookUp(file));
    return this.known.get(file)!;
  }

  /** The graph knows what the observer has not seen: `export *`, and files that nothing marked as a route's. */
  private lookUp(file: string): Exports {
    const observed = this.findings.get(file)?.exports;
    if (observed && !this.graph.outlineOf(file)?.globs.length) return observed;
    // A page in a format that is not indexed, such as MDX.
    const all = this.graph.file(file) ? this.graph.exportsOf(file) : [{ name: 'default', line: 1, symbols: [] }];
    const entries = all.map(({ name, line, symbols: [symbol] }) => {
      const label = labelOf(name, symbol && this.graph.symbol(symbol)?.name);
      return [name, { line, parts: [{ handler: { label, symbol } }] }];
    });
    return { ...Object.fromEntries(entries), ...observed };
  }
}
