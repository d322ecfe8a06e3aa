/** A type that builds on a dependency's may fill an interface with methods that it has from there. */
import type { Graph } from '../../model/graph.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { conventionsOf } from '../conventions.js';
import { membersOf, ownerOf } from '../hierarchy.js';
import { relativesOf } from '../trace/relatives.js';

/** The interfaces' methods that a method may implement, beyond those that it is linked to. */
export function possiblyImplementedBy(graph: Graph, method: CodeSymbol): CodeSymbol[] {
  const mayImplement = interfaceTestFor(graph, ownerOf(graph, method));
  return mayImplement ? namesakesOf(graph, method).filter((other) => mayImplement(ownerOf(graph, other))) : [];
}

/** The types that may implement an interface, or their methods for one of its own. Each has a part of it for certain. */
export function possibleImplementations(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const isType = isTypeKind(symbol.kind);
  const shape = isType ? symbol : ownerOf(graph, symbol);
  if (shape?.kind !== 'interface' || !conventionsOf(graph, shape.file).mayLend) return [];
  const wanted = isType ? membersOf(graph, shape).map((member) => member.symbol) : [symbol];
  const found = wanted
    .flatMap((method) => namesakesOf(graph, method))
    .flatMap((method) => {
      const type = ownerOf(graph, method);
      return interfaceTestFor(graph, type)?.(shape) ? [isType ? type! : method] : [];
    });
  return uniqueBy(found, ({ id }) => id);
}

function namesakesOf(graph: Graph, { id, name, file }: CodeSymbol): CodeSymbol[] {
  const family = graph.file(file)?.family;
  return graph.declarationsNamed(name).filter((other) => other.id !== id && graph.file(other.file)?.family === family);
}

/** Tells the interfaces of which the type lacks only what a dependency may lend it. Nothing where none lends any. */
function interfaceTestFor(graph: Graph, type: CodeSymbol | undefined): ((shape?: CodeSymbol) => boolean) | undefined {
  const mayLend = type && type.kind !== 'interface' ? conventionsOf(graph, type.file).mayLend : undefined;
  const bases = mayLend ? relativesOf(graph, [type!], 'supertypes').outside : [];
  if (bases.length === 0) return undefined;
  const namesIn = (owner: CodeSymbol) => membersOf(graph, owner).map(({ symbol }) => symbol.name);
  const own = new Set(namesIn(type!));
  return (shape) => {
    const lacking = shape?.kind === 'interface' ? namesIn(shape).filter((name) => !own.has(name)) : [];
    return lacking.length > 0 && lacking.every((name) => bases.some(({ to }) => mayLend!(to, name)));
  };
}
