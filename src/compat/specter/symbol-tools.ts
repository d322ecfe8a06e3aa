import * as z from 'zod';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isCallableKind, isTypeKind, type CodeSymbol } from '../../model/symbols.js';
import { escapeRegExp } from '../../model/words.js';
import { bestFirst } from '../../query/collections.js';
import { enclosingType } from '../../query/trace/dispatch.js';
import { completenessOfSubtypes } from '../../query/completeness/questions.js';
import { completenessOf } from '../../query/completeness/verdict.js';
import { ancestorsOf, descendantsOf, ownMembersOf, type Relative } from '../../query/hierarchy.js';
import { directSubtypesOfOutsideType } from '../../query/naming/outside-symbols.js';
import type { Place } from '../../query/places.js';
import { relativesOf } from '../../query/trace/relatives.js';
import { byProminence, categoryOf } from '../../query/category.js';
import { usesOf, type Use } from '../../query/trace/uses.js';
import { writeTargetsOf } from '../../query/trace/write-targets.js';
import { mentionNotes } from '../../render/parts/completeness.js';
import { someOf } from '../../render/text.js';
import { filledText, text } from '../shared/adapter.js';
import { listBody, queryTool, type Body } from './define.js';
import { absolutePath, displayName, kindOf, KINDS, ofKind, placeRow, symbolRow, symbolsNamed } from './symbols.js';

const MOST_PASSINGS = 10;
const SCORES = { declaration: 100, caller: 80, implementor: 75, subclass: 70 };

const kind = z.enum(KINDS).optional();
const memberName = { symbol_name: filledText, class_name: text.optional() };

export function symbolList(graph: Graph, symbols: readonly CodeSymbol[], limit = Infinity): Body {
  // Only the rows that are shown need their source read.
  return listBody(
    'results',
    symbols.map((symbol, index) => (index < limit ? symbolRow(graph, symbol) : symbol)),
    limit,
  );
}

function typesNamed(graph: Graph, name: string): CodeSymbol[] {
  return symbolsNamed(graph, name).filter((symbol) => isTypeKind(symbol.kind));
}

/** SQL's `LIKE '%query%'`, without the backtracking that one regex would bring. */
function likeTest(query: string): (name: string) => boolean {
  const parts = query.split('%').map((part) => new RegExp(escapeRegExp(part).replaceAll('_', '.'), 'i'));
  return (name) => {
    let rest = name;
    return parts.every((part) => {
      const found = part.exec(rest);
      if (found) rest = rest.slice(found.index + found[0].length);
      return found;
    });
  };
}

function callerRows(graph: Graph, places: readonly (Place & { relation?: string })[]): object[] {
  return [...groupBy(places, (place) => place.from.id).values()].map((calls) => {
    const { from, file, line } = calls[0]!;
    const sure = calls.filter((call) => call.confidence !== 'possible');
    return {
      caller_name: displayName(from),
      caller_class: enclosingType(graph, from)?.name ?? null,
      caller_file: absolutePath(graph, file),
      line: from.kind === 'file' ? line : from.line,
      confidence: sure.some((call) => call.relation === 'direct') ? 'direct' : sure.length > 0 ? 'inferred' : 'weak',
      call_lines: [...new Set((sure.length > 0 ? sure : calls).map((call) => call.line))],
    };
  });
}

/** A function that is handed to other code is called from where no row shows it. */
function passingNotes(graph: Graph, otherUses: readonly Use[]): string[] {
  const places = otherUses
    .filter((use) => use.kind === 'reference' && isCallableKind(use.used.kind))
    .map(({ file, line }) => `${absolutePath(graph, file)}:${line}`);
  return places.length > 0 ? [`It is also passed as a value, at ${someOf(places, MOST_PASSINGS)}.`] : [];
}

function callersOf(graph: Graph, symbols: readonly CodeSymbol[]): Body {
  if (symbols.length === 0) return listBody('results', []);
  const { uses, otherUses, completeness } = usesOf(graph, symbols);
  const { possible } = completeness;
  const isUse = ({ kind: use }: Place): boolean => use === 'call' || use === 'reference' || use === 'write';
  const warnings = [
    '"direct" calls resolve to the symbol, "inferred" ones reach it through an interface or override, and "weak" ones only share its name, on a receiver of unknown type.',
    ...(symbols.length > 1 ? [`${symbols.length} declarations have this name; class_name picks one.`] : []),
    ...passingNotes(graph, otherUses),
    ...mentionNotes(completeness),
  ];
  return { ...listBody('results', callerRows(graph, [...uses, ...possible].filter(isUse))), _warnings: warnings };
}

function subtypesOf(graph: Graph, name: string): CodeSymbol[] {
  const declared = typesNamed(graph, name);
  const direct = declared.length > 0 ? [] : directSubtypesOfOutsideType(graph, name);
  return [...direct, ...descendantsOf(graph, [...declared, ...direct]).map(({ symbol }) => symbol)];
}

/** A row needs a file and a line, which a dependency's type does not have. */
function outsideNotes(graph: Graph, types: readonly CodeSymbol[]): string[] {
  const { outside, unresolved } = relativesOf(graph, types, 'supertypes', { depth: 1 });
  const clauses = [...outside, ...unresolved].filter(({ from }) => types.some(({ id }) => id === from));
  const named = clauses.map(({ kind: relation, name }) => `${relation} ${name}`);
  return named.length > 0 ? [`Not listed, being declared outside the project: ${named.join(', ')}.`] : [];
}

function subtypeNotes(graph: Graph, types: readonly CodeSymbol[]): string[] {
  return mentionNotes(completenessOfSubtypes(graph, types));
}

function hierarchyOf(graph: Graph, types: readonly CodeSymbol[]): Body {
  const direct = (relatives: Relative[], relation: string) =>
    relatives
      .filter(({ depth, edge }) => depth === 1 && edge.kind === relation)
      .map(({ symbol }) => placeRow(graph, symbol));
  const [above, below] = [ancestorsOf(graph, types), descendantsOf(graph, types)];
  return {
    extends: direct(above, 'extends'),
    implements: direct(above, 'implements'),
    extended_by: direct(below, 'extends'),
    implemented_by: direct(below, 'implements'),
    _warnings: [...outsideNotes(graph, types), ...subtypeNotes(graph, types)],
    _meta: {},
  };
}

export const symbolTools = [
  queryTool(
    {
      name: 'find_symbol',
      description: 'Find declarations by their exact name, with file, line and signature.',
      input: z.object({ name: filledText, kind }),
    },
    (graph, args) => symbolList(graph, ofKind(symbolsNamed(graph, args.name), args.kind)),
  ),
  queryTool(
    {
      name: 'search_symbols',
      description: 'Find declarations whose name holds a text, in any case. % and _ are wildcards.',
      input: z.object({ query: filledText, kind, limit: z.int().min(1).max(100).default(20) }),
    },
    (graph, args) => {
      const named = graph
        .names()
        .filter(likeTest(args.query))
        .flatMap((name) => graph.symbolsNamed(name));
      const fit = (symbol: CodeSymbol) => (categoryOf(graph, symbol) === 'source' ? 100 : 0) - symbol.name.length;
      return symbolList(graph, bestFirst(byProminence(graph, ofKind(named, args.kind)), fit), args.limit);
    },
  ),
  queryTool(
    {
      name: 'get_methods',
      description: "List a class's or interface's own methods, accessors, constructor and properties.",
      input: z.object({ class_name: filledText }),
    },
    (graph, args) =>
      symbolList(graph, ofKind(typesNamed(graph, args.class_name).flatMap((type) => ownMembersOf(graph, type)))),
  ),
  queryTool(
    {
      name: 'get_callers',
      description: 'List the functions that call a symbol, resolved by type. class_name picks the member of one class.',
      input: z.object(memberName),
    },
    (graph, args) => callersOf(graph, symbolsNamed(graph, args.symbol_name, args.class_name || undefined)),
  ),
  queryTool(
    {
      name: 'get_implementations',
      description: 'List the classes that implement an interface, directly or by inheritance.',
      input: z.object({ interface_name: filledText }),
    },
    (graph, args) => {
      const subtypes = subtypesOf(graph, args.interface_name);
      const places = subtypes
        .filter((subtype) => kindOf(subtype) !== 'interface')
        .map((subtype) => placeRow(graph, subtype));
      const rows = places.map(({ name, ...place }) => ({ class_name: name, ...place }));
      return { ...listBody('results', rows), _warnings: subtypeNotes(graph, typesNamed(graph, args.interface_name)) };
    },
  ),
  queryTool(
    {
      name: 'get_hierarchy',
      description: 'What a class or interface extends and implements, and what extends and implements it.',
      input: z.object({ class_name: filledText }),
    },
    (graph, args) => hierarchyOf(graph, typesNamed(graph, args.class_name)),
  ),
  queryTool(
    {
      name: 'find_write_targets',
      description: 'Rank the places to edit when a symbol changes: declaration, callers, implementors, subclasses.',
      input: z.object({ ...memberName, limit: z.int().min(1).max(25).default(10) }),
    },
    (graph, args) => {
      const symbols = symbolsNamed(graph, args.symbol_name, args.class_name || undefined);
      const targets = writeTargetsOf(graph, symbols);
      const rows = targets.map(({ symbol, reason, line }) => ({
        reason,
        file_path: absolutePath(graph, symbol.file),
        line,
        symbol_name: displayName(symbol),
        kind: kindOf(symbol) ?? 'function',
        score: SCORES[reason],
      }));
      return listBody('targets', rows, args.limit, mentionNotes(completenessOf(graph, symbols, { hasLinks: true })));
    },
  ),
];
