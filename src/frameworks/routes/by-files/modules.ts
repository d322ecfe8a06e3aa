import { WHOLE_MODULE } from '../../../model/facts.js';
import type { Graph } from '../../../model/graph.js';
import { baseName } from '../../../model/paths.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { evaluate } from '../../values/evaluate.js';
import { moduleScope } from '../../values/scope.js';
import type { Place, Value } from '../../values/value.js';
import { handlerStep, wrappersOf } from '../handlers.js';
import { withoutEnding } from './apps.js';

export const METHOD_EXPORTS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/** One function that an export runs. Its role is given when it is used. */
export interface Part {
  step: RouteStep;
  wrappers?: string[];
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
  split?: (name: string, value: Value) => Value[] | undefined,
): Exports | undefined {
  const scope = moduleScope(file);
  let found: Exports | undefined;
  for (const alias of file.facts.aliases) {
    const name = alias.name === WHOLE_MODULE ? 'default' : alias.name;
    if (alias.reach === 'inside' || alias.meaning === 'type' || !names.includes(name)) continue;
    const value = evaluate(alias.target, scope);
    const at = { file: file.path, line: alias.line };
    const parts = split?.(name, value)?.map((each) => partOf(each, at)) ?? [exportedPart(name, value, at)];
    (found ??= {})[name] = { line: alias.line, parts };
  }
  return found;
}

function partOf(value: Value, at: Place): Part {
  return { step: handlerStep('handler', value, at), wrappers: wrappersOf(value) };
}

function exportedPart(name: string, value: Value, at: Place): Part {
  const { step, wrappers } = partOf(value, at);
  return { step: { ...step, label: labelOf(name, step.label.includes('(') ? undefined : step.label) }, wrappers };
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
    return found.parts.map(({ step }) => {
      // Middleware without a name is known by its file.
      const label = step.label === 'default' && role !== 'handler' ? withoutEnding(baseName(file)) : step.label;
      return { ...step, role, label };
    });
  }

  /** The handler, after the repository's own functions that it is wrapped in, as in `withAuth(handler)`. */
  handlerSteps(file: string, name = 'default'): RouteStep[] {
    const parts = this.exportsOf(file)[name]?.parts ?? [];
    return this.steps('handler', file, name).flatMap((step, index) => {
      const wrappers = (parts[index]!.wrappers ?? []).flatMap((id) => this.graph.symbol(id) ?? []);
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
      return [name, { line, parts: [{ step: { role: 'handler', label, symbol, file, line } }] }];
    });
    return { ...Object.fromEntries(entries), ...observed };
  }
}
