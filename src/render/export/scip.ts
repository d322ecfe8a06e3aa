/** The graph as a SCIP index. Protobuf joins messages that follow each other, so each file is an index of its own. */
import { pathToFileURL } from 'node:url';
import { create, toBinary } from '@bufbuild/protobuf';
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  IndexSchema,
  PositionEncoding,
  SymbolInformation_Kind as Kind,
  SymbolRole,
  TextEncoding,
} from '@c4312/scip/scip_pb.js';
import type { DocumentSchema, OccurrenceSchema, SymbolInformationSchema } from '@c4312/scip/scip_pb.js';
import type { Graph, IndexedFile } from '../../model/graph.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge, EdgeKind, SymbolKind } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { occurrencesIn } from '../../query/export/occurrences.js';
import type { Definition } from '../../query/export/occurrences.js';
import { isDerived } from '../../query/trace/uses.js';
import { scipExternalSymbol, scipSymbol } from './scip-symbols.js';

type Occurrence = MessageInitShape<typeof OccurrenceSchema>;

const KINDS: Partial<Record<SymbolKind, Kind>> = {
  file: Kind.File,
  module: Kind.Module,
  namespace: Kind.Namespace,
  class: Kind.Class,
  component: Kind.Class,
  interface: Kind.Interface,
  struct: Kind.Struct,
  trait: Kind.Trait,
  enum: Kind.Enum,
  type: Kind.TypeAlias,
  function: Kind.Function,
  method: Kind.Method,
  constructor: Kind.Constructor,
  getter: Kind.Getter,
  setter: Kind.Setter,
  property: Kind.Property,
  field: Kind.Field,
  enumMember: Kind.EnumMember,
  variable: Kind.Variable,
  constant: Kind.Constant,
  macro: Kind.Macro,
  event: Kind.Event,
};

const ROLES: Partial<Record<EdgeKind, SymbolRole>> = {
  import: SymbolRole.Import,
  reexport: SymbolRole.Import,
  reference: SymbolRole.ReadAccess,
  write: SymbolRole.WriteAccess,
  declares: SymbolRole.ForwardDefinition,
};

export function* scipIndex(graph: Graph): Generator<Uint8Array> {
  const encode = (index: MessageInitShape<typeof IndexSchema>): Uint8Array =>
    toBinary(IndexSchema, create(IndexSchema, index));
  const toolInfo = { name: 'trigpoint', version: PACKAGE_VERSION };
  const projectRoot = pathToFileURL(graph.root).href;
  yield encode({ metadata: { toolInfo, projectRoot, textDocumentEncoding: TextEncoding.UTF8 } });
  const external = new Set<string>();
  for (const file of graph.files()) {
    // The columns of a file without its values are not those on disk.
    if (!file.valuesHidden) yield encode({ documents: [documentOf(graph, file, external)] });
  }
  // Every symbol that occurs must be described somewhere.
  yield encode({ externalSymbols: [...external].sort().map((symbol) => ({ symbol })) });
}

/** Adds the symbols of dependencies that it uses to `external`. */
function documentOf(graph: Graph, file: IndexedFile, external: Set<string>): MessageInitShape<typeof DocumentSchema> {
  const { definitions, references } = occurrencesIn(graph, file.path);
  const category = (file.test ? SymbolRole.Test : 0) | (file.generated ? SymbolRole.Generated : 0);
  const occurrences = [
    ...definitions.flatMap((definition) => definingOccurrences(graph, definition)),
    ...references.flatMap((edge) => referringOccurrences(graph, edge, external)),
  ];
  return {
    language: file.language,
    relativePath: file.path,
    positionEncoding: PositionEncoding.UTF16CodeUnitOffsetFromLineStart,
    symbols: definitions.map((definition) => informationOf(graph, definition, file)),
    occurrences: uniqueBy(occurrences, ({ range, symbol }) => `${range} ${symbol}`)
      .map((occurrence) => ({ ...occurrence, symbolRoles: (occurrence.symbolRoles ?? 0) | category }))
      .sort((a, b) => a.range![0]! - b.range![0]! || a.range![1]! - b.range![1]!),
  };
}

function informationOf(
  graph: Graph,
  { symbol, implemented }: Definition,
  { language }: IndexedFile,
): MessageInitShape<typeof SymbolInformationSchema> {
  return {
    symbol: scipSymbol(graph, symbol),
    displayName: symbol.name,
    kind: KINDS[symbol.kind],
    documentation: symbol.doc ? [symbol.doc] : [],
    signatureDocumentation: symbol.signature ? { language, text: symbol.signature } : undefined,
    relationships: implemented
      .filter((other) => isExported(graph, other))
      .map((other) => ({
        symbol: scipSymbol(graph, other),
        isImplementation: true,
        // A call of a member may reach its overrides, while a use of a type is none of its subtypes.
        isReference: !isTypeKind(symbol.kind),
      })),
  };
}

function definingOccurrences(graph: Graph, { symbol, names }: Definition): Occurrence[] {
  const { name, file, line, startLine, endLine } = symbol;
  const ranges = names.length > 0 ? names.map((at) => rangeOf(at, name)) : [rangeOf({ line, col: 1 }, '')];
  const enclosingRange = [startLine - 1, 0, endLine - 1, graph.lines(file)[endLine - 1]?.length ?? 0];
  const own = scipSymbol(graph, symbol);
  return ranges.map((range) => ({ range, enclosingRange, symbol: own, symbolRoles: SymbolRole.Definition }));
}

function referringOccurrences(graph: Graph, edge: Edge, external: Set<string>): Occurrence[] {
  const place = { range: rangeOf(edge, edge.name), symbolRoles: ROLES[edge.kind] };
  if (edge.package !== undefined) {
    const symbol = scipExternalSymbol(edge.to, edge.package);
    external.add(symbol);
    return [{ ...place, symbol }];
  }
  const target = graph.symbol(edge.to);
  return target && isExported(graph, target) ? [{ ...place, symbol: scipSymbol(graph, target) }] : [];
}

function isExported(graph: Graph, symbol: CodeSymbol): boolean {
  const file = graph.file(symbol.file);
  return !isDerived(symbol) && file !== undefined && !file.valuesHidden;
}

function rangeOf({ line, col }: { line: number; col: number }, name: string): number[] {
  return [line - 1, col - 1, col - 1 + name.length];
}
