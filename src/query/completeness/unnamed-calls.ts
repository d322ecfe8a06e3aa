import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { conventionsOf } from '../conventions.js';
import { ownerOf } from '../hierarchy.js';
import { relativesOf } from '../trace/relatives.js';

/** Why code outside the repository, or the language itself, may call a function that nothing names. */
export function whyCalledUnnamed(graph: Graph, symbol: CodeSymbol): string | undefined {
  const asOverride = whyOverridesOutside(graph, symbol);
  if (asOverride) return asOverride;
  if (isCalledByLanguage(graph, symbol)) return 'the language or its library calls such methods';
  const { inertDecorators } = conventionsOf(graph, symbol.file);
  const decorator = symbol.decorators
    ?.flatMap((written) => /[\w.:]+/.exec(written) ?? [])
    .find((name) => !inertDecorators?.test(name.split('.').at(-1)!));
  if (decorator !== undefined) return `@${decorator} may hand it to code that does`;
  const base = outsideBaseOf(graph, symbol);
  return base && `its class builds on ${base}, which is outside the repository and may call it`;
}

export function whyOverridesOutside(graph: Graph, symbol: CodeSymbol): string | undefined {
  const overridden = graph.hierarchyFrom(symbol).filter(({ kind }) => kind === 'overrides');
  const outside = overridden.find((edge) => edge.package !== undefined);
  if (outside) return `it overrides a member of ${outside.package}`;
  const trait = conventionsOf(graph, symbol.file).implementedFor?.(symbol);
  if (trait !== undefined && overridden.length === 0) return `it may be called through ${trait}`;
  const saysOverride = /\boverride\b/.test(symbol.signature ?? '') || symbol.decorators?.includes('Override');
  if (saysOverride && overridden.length === 0) return 'it overrides a member from outside the repository';
  return undefined;
}

export function isCalledByLanguage(graph: Graph, symbol: CodeSymbol): boolean {
  return conventionsOf(graph, symbol.file).callsUnasked?.(symbol) ?? false;
}

/** The members of a dependency's class are not known, so an override of one looks like any other method. */
function outsideBaseOf(graph: Graph, method: CodeSymbol): string | undefined {
  const { overriding = 'visible', inertBases } = conventionsOf(graph, method.file);
  const mayOverride = overriding === 'any' || (overriding === 'visible' && method.visibility !== 'private');
  const owner = method.kind === 'method' && mayOverride ? ownerOf(graph, method) : undefined;
  if (!owner) return undefined;
  const { outside, unresolved } = relativesOf(graph, [owner], 'supertypes');
  return [...outside, ...unresolved].find(({ name }) => !inertBases?.test(name))?.name;
}
