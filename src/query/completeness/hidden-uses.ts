/** Places that may use a symbol without any edge to it. All are `possible`. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { memoize } from '../../model/memoize.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { isTypeOnlyKind } from '../../model/symbols.js';
import { perRevision, perSymbol } from '../collections.js';
import { conventionsOf, isSameFamily } from '../conventions.js';
import { ancestorsOf, descendantsOf, fitsShape, ownerOf } from '../hierarchy.js';
import { placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import { composedUses } from './composed-names.js';
import { possibleAt } from './possible-uses.js';

interface ShapeMember {
  member: CodeSymbol;
  shape: CodeSymbol;
}

/** How calls spell each name, by its lower case, in the languages that allow any. */
const calledSpellings = perRevision((graph) => {
  const names = graph.sourcePaths().flatMap((path) => {
    const pattern = languageOf(path)?.conventions.callInAnyCase;
    return (pattern && graph.lines(path).join('\n').match(pattern)) ?? [];
  });
  return groupBy(new Set(names), (name) => name.toLowerCase());
});

export class HiddenUses {
  constructor(private readonly graph: Graph) {}

  of(symbol: CodeSymbol): Place[] {
    return [...this.throughHolder(symbol), ...this.inAnotherCase(symbol), ...composedUses(this.graph, symbol)];
  }

  private inAnotherCase({ name, kind, file }: CodeSymbol): Place[] {
    const { graph } = this;
    if (kind !== 'method' || !conventionsOf(graph, file).callInAnyCase) return [];
    return (calledSpellings(graph).get(name.toLowerCase()) ?? [])
      .flatMap((spelling) => (spelling === name ? [] : graph.unresolvedNamed(spelling)))
      .filter((use) => use.outcome === 'open' && isSameFamily(graph, use.file, file))
      .map((use) => placeOfEdge(graph, use));
  }

  private throughHolder(symbol: CodeSymbol): Place[] {
    const { duckTyping, compiledCallers } = conventionsOf(this.graph, symbol.file);
    if (symbol.kind === 'method' && duckTyping)
      return [...this.callsByShape(symbol), ...this.callsOnReassigned(symbol)];
    if (symbol.parent !== undefined || !(symbol.flags & Flag.Exported)) return [];
    const callers = compiledCallers?.(symbol);
    return [...this.lookupsIn(symbol.file), ...(callers ? this.filesLike(callers, symbol) : [])];
  }

  /** A class needs no `implements` to be called through an interface whose members it has. */
  private callsByShape(method: CodeSymbol): Place[] {
    const { graph } = this;
    const owner = method.flags & Flag.Abstract ? undefined : ownerOf(graph, method);
    if (owner?.kind !== 'class') return [];
    // An interface that others say they implement is seldom met silently, unless nothing else explains the method.
    const isUnexplained = graph.edgesTo(method).length === 0 && ancestorsOf(graph, [method]).length === 0;
    const fits = ({ shape }: ShapeMember) => {
      if (!isSameFamily(graph, shape.file, owner.file)) return false;
      return (isUnexplained || !this.isImplemented(shape)) && fitsShape(graph, owner, shape);
    };
    const calls = this.shapeMembers(method.name)
      .filter(fits)
      .flatMap(({ member }) => graph.edgesTo(member));
    return calls
      .filter(({ kind }) => kind === 'call')
      .map((edge) => ({ ...placeOfEdge(graph, edge), confidence: 'possible' }));
  }

  /** A variable that is assigned several times gets its type from some of its values, and may hold another class's. */
  private callsOnReassigned({ id, name, file: home, flags, visibility }: CodeSymbol): Place[] {
    const { graph } = this;
    if (flags & Flag.Static || visibility === 'private' || graph.declarationsNamed(name).length < 2) return [];
    const isOnReassigned = ({ file, line, col, from }: Edge) => {
      const lines = graph.lines(file);
      const variable = /(?<![\w.>$])\$?(\w+)(?:\??\.|->)$/.exec(lines[line - 1]?.slice(0, col - 1) ?? '')?.[1];
      const caller = graph.symbol(from);
      if (variable === undefined || !caller) return false;
      const above = lines.slice(caller.startLine - 1, line).join('\n');
      const assignments = above.match(
        new RegExp(String.raw`(?<![\w.>]|const )${variable} = (?!None|null|nil|undefined)`, 'g'),
      );
      return assignments !== null && assignments.length > 1;
    };
    return graph
      .filesWithWord(name)
      .filter((file) => isSameFamily(graph, file, home))
      .flatMap((file) => graph.quickEdgesNamed(name, file))
      .filter((edge) => edge.kind === 'call' && edge.to !== id && !edge.package && isOnReassigned(edge))
      .map((edge) => possibleAt(graph, 'call', name, edge));
  }

  private readonly shapeMembers = memoize((name: string) =>
    this.graph.declarationsNamed(name).flatMap((member): ShapeMember[] => {
      const shape = ownerOf(this.graph, member);
      return shape && isShape(this.graph, shape) ? [{ member, shape }] : [];
    }),
  );

  private readonly isImplemented = perSymbol((shape) => descendantsOf(this.graph, [shape]).length > 0);

  /** A module that is held as an object may be asked for any of its exports by a computed name. */
  private readonly lookupsIn = memoize((file: string): Place[] => {
    const { graph } = this;
    const { heldModule } = conventionsOf(graph, file);
    if (!heldModule) return [];
    return graph.edgesTo(graph.symbol(file)!).flatMap((edge) => {
      const lines = edge.kind === 'import' && graph.file(edge.file) ? graph.lines(edge.file) : [];
      const held = heldModule(lines[edge.line - 1] ?? '');
      if (!held) return [];
      return lines.flatMap((text, index) =>
        held.lookup.test(text)
          ? [possibleAt(graph, 'call', held.name, { file: edge.file, line: index + 1, col: 1 })]
          : [],
      );
    });
  });

  private filesLike(paths: RegExp, { name }: CodeSymbol): Place[] {
    const files = this.graph.filesWhere((path) => paths.test(path));
    return files.map(({ path }) => possibleAt(this.graph, 'call', name, { file: path, line: 1, col: 1 }, path));
  }
}

function isShape(graph: Graph, type: CodeSymbol): boolean {
  return isTypeOnlyKind(type.kind) || conventionsOf(graph, type.file).isProtocol?.(type) === true;
}
