/** What the repository builds on and does not declare. It is known only by its uses. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind, type CodeSymbol, type Edge } from '../../model/symbols.js';
import { candidatesFor } from './candidates.js';
import { bestFirst, partition, uniqueBy } from '../collections.js';
import { conventionsOf } from '../conventions.js';
import { isInheritance, ownerOf, symbolsById, withDescendants } from '../hierarchy.js';
import { outsideSymbol } from '../trace/links.js';
import type { Found } from './resolve-symbol.js';

interface FoundOutside extends Found {
  uses: Edge[];
}

/** `.react.useEffect`, whether it was imported by name or taken from the default export. */
function dotted(id: string): string {
  return `.${id.replace('#default.', '#').replace(/::|[#/]/g, '.')}`;
}

/** A dependency's symbol. Of several with that name, the most used is taken. */
export function outsideNamed(graph: Graph, name: string): FoundOutside | undefined {
  const ending = dotted(name);
  const edges = graph
    .files()
    .flatMap(({ path }) => graph.quickEdgesIn(path).filter((edge) => edge.package && dotted(edge.to).endsWith(ending)));
  const [uses, ...otherUses] = bestFirst(groupBy(edges, ({ to }) => dotted(to)).values(), ({ length }) => length);
  if (!uses) return undefined;
  const callsFirst = partition(uses, ({ kind }) => kind === 'call').flat();
  const symbols = uniqueBy(callsFirst, ({ to }) => to).map(outsideSymbol);
  return { status: 'found', name, symbols, others: otherUses.map(([edge]) => outsideSymbol(edge!)), uses };
}

/** `OrderRepo.save`, which the type inherits from a dependency: its uses on that type and on its subtypes. */
export function inheritedFromOutside(graph: Graph, name: string): FoundOutside | undefined {
  const [, owner, member] = /^(.+)(?:\.|::|#)([^.:#()]+)(?:\(.*\))?$/.exec(name) ?? [];
  if (owner === undefined || member === undefined) return undefined;
  const types = candidatesFor(graph, owner).filter(({ kind }) => isTypeKind(kind));
  if (types.length === 0) return undefined;
  const subtypes = new Set(withDescendants(graph, types).map(({ id }) => id));
  const uses = graph
    .filesWithWord(member)
    .flatMap((path) => (graph.file(path) ? graph.quickEdgesIn(path) : []))
    .filter((edge) => edge.name === member && edge.subtype !== undefined && subtypes.has(edge.subtype));
  if (uses.length === 0) return undefined;
  const callsFirst = partition(uses, ({ kind }) => kind === 'call').flat();
  return { status: 'found', name, symbols: uniqueBy(callsFirst, ({ to }) => to).map(outsideSymbol), others: [], uses };
}

/** The types that name a type of a dependency or of the standard library in their own clauses. */
export function directSubtypesOfOutsideType(graph: Graph, name: string): CodeSymbol[] {
  const symbols = graph.files().flatMap(({ path }) => graph.symbolsIn(path));
  const types = symbols.filter(({ kind }) => isTypeKind(kind));
  const clauses = [
    ...types
      .flatMap((type) => graph.hierarchyFrom(type))
      .filter((edge) => isInheritance(edge) && edge.package !== undefined && edge.name === name),
    ...graph.unresolvedNamed(name).filter(({ kind }) => kind === 'extends' || kind === 'implements'),
  ];
  // The commonest types of a standard library leave no edge.
  const byHead = types.filter((type) => writtenSupertypesOf(graph, type).includes(name));
  const byBlock = symbols.flatMap((member) => (interfaceOf(graph, member) === name && ownerOf(graph, member)) || []);
  const byClause = symbolsById(
    graph,
    clauses.map(({ from }) => from),
  );
  return uniqueBy([...byClause, ...byHead, ...byBlock], ({ id }) => id);
}

/** The last names of the supertypes in a type's head. */
function writtenSupertypesOf(graph: Graph, { kind, name, file, signature = '' }: CodeSymbol): string[] {
  if (kind === 'type' || kind === 'component') return [];
  let head = signature.slice(signature.search(/\b(?:class|interface|struct|enum|record|trait) /));
  head = head.slice(head.indexOf(` ${name}`) + name.length + 1).replace(/ (?:where|permits) .*/, '');
  const brackets = conventionsOf(graph, file).typeArguments ?? /<[^<>]*>|\([^()]*\)/g;
  for (let before = ''; before !== head;) [before, head] = [head, head.replace(brackets, '')];
  return head.match(/(?<![\w$=])[\w$]+(?![\w$.=]|::)/g) ?? [];
}

/** The last name of the interface for which a block implements the member. */
function interfaceOf(graph: Graph, member: CodeSymbol): string | undefined {
  const written = conventionsOf(graph, member.file).implementedFor?.(member);
  return written && /^(?:\w+::)*(\w+)/.exec(written)?.[1];
}
