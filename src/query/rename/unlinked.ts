/** Places that may have to follow a rename, although they are neither uses nor mentions of the name. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { isTypeOnlyKind } from '../../model/symbols.js';
import { possibleAt } from '../completeness/possible-uses.js';
import { conventionsOf } from '../conventions.js';
import { descendantsOf, fitsShape, membersOf, ownerOf } from '../hierarchy.js';
import type { Place } from '../places.js';
import { categoryOf } from '../category.js';

/** A type may stand for an interface without saying so. Its member of that name would then have to follow. */
export function fittingByShape(graph: Graph, group: readonly CodeSymbol[]): Place[] {
  const { name, file } = group[0]!;
  if (!conventionsOf(graph, file).duckTyping) return [];
  const ids = new Set(group.map(({ id }) => id));
  const ownersOf = (members: readonly CodeSymbol[]) => members.flatMap((member) => ownerOf(graph, member) ?? []);
  const fits = (type: CodeSymbol, shape: CodeSymbol) => isTypeOnlyKind(shape.kind) && fitsShape(graph, type, shape);
  const subtypes = new Set(descendantsOf(graph, ownersOf(group)).map(({ symbol }) => symbol.id));
  const roots = ownersOf(group).filter(({ id }) => !subtypes.has(id));
  return graph
    .symbolsNamed(name)
    .filter((other) => !ids.has(other.id) && languageOf(other.file) === languageOf(file))
    .filter((other) => ownersOf([other]).some((type) => roots.some((root) => fits(type, root) || fits(root, type))))
    .map((other) => possibleAt(graph, 'reference', name, { ...other, col: 1 }));
}

/** The uses of a setter as a property, which is called after the getter. */
export function usesOfPartner(graph: Graph, symbol: CodeSymbol): Place[] {
  const name = languageOf(symbol.file)?.naming?.partnerOf?.(symbol);
  const owner = name === undefined ? undefined : ownerOf(graph, symbol);
  return (owner ? membersOf(graph, owner) : [])
    .flatMap((member) => (member.symbol.name === name ? graph.edgesTo(member.symbol) : []))
    .flatMap((edge) =>
      edge.kind !== 'overrides' && edge.name !== name ? [possibleAt(graph, edge.kind, edge.name, edge)] : [],
    );
}

/** An interface may describe a dependency's type, whose member keeps its name. */
export function whyImplementedOutside(graph: Graph, group: readonly CodeSymbol[]): string | undefined {
  const isBodyless = (symbol: CodeSymbol) => symbol.flags & Flag.Abstract || categoryOf(graph, symbol) === 'test';
  const isUnimplemented = group[0]!.kind === 'method' && group[0]!.flags & Flag.Abstract && group.every(isBodyless);
  return isUnimplemented ? 'no type here implements it, so that of a dependency may' : undefined;
}

/** Text that follows the name by a rule of the language, and is neither a declaration nor a link to something else. */
export function dependentPlaces(graph: Graph, symbol: CodeSymbol): Place[] {
  const family = graph.file(symbol.file)?.family;
  const pattern = languageOf(symbol.file)?.naming?.dependentText?.(symbol);
  if (!pattern) return [];
  const files = graph.filesWithText(symbol.name.slice(1)).filter((file) => graph.file(file)?.family === family);
  return files.flatMap((file) => {
    const linked = new Set(
      graph.quickEdgesIn(file).map((edge) => (edge.to === symbol.id ? '' : `${edge.line} ${edge.name}`)),
    );
    const declared = new Set(graph.symbolsIn(file).map(({ line, name }) => `${line} ${name}`));
    return graph.lines(file).flatMap((text, index) => {
      const match = pattern.exec(text);
      const key = `${index + 1} ${match?.[0]}`;
      if (!match || linked.has(key) || declared.has(key)) return [];
      return [possibleAt(graph, 'reference', match[0], { file, line: index + 1, col: match.index + 1 })];
    });
  });
}
