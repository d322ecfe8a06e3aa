import { unescape } from 'node:querystring';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, type CodeSymbol } from '../../model/symbols.js';
import { perRevision } from '../../query/collections.js';
import { ask } from '../shared/adapter.js';
import { declarationLine, parametersOf } from '../shared/declarations.js';
import type { ServedResources } from '../tool-set.js';
import { absolutePath, fileAt, ofKind, symbolRow, symbolsNamed } from './symbols.js';

const mimeType = 'application/json';

function allSymbols(graph: Graph): CodeSymbol[] {
  return graph.files().flatMap(({ path }) => ofKind(graph.symbolsIn(path)));
}

/** Row numbers, which hold until the project changes. */
const numbersOf = perRevision((graph) => new Map(allSymbols(graph).map(({ id }, index) => [id, index + 1])));

function fullRow(graph: Graph, symbol: CodeSymbol): object {
  const numbers = numbersOf(graph);
  const parameters = isCallableKind(symbol.kind) || symbol.kind === 'getter' ? parametersOf(symbol) : undefined;
  return {
    id: numbers.get(symbol.id),
    ...symbolRow(graph, symbol),
    column: Math.max(0, declarationLine(graph, symbol).indexOf(symbol.name)),
    end_line: symbol.endLine,
    parent_id: numbers.get(symbol.parent ?? '') ?? null,
    return_type: parameters?.rest.replace(/^\s*(?::|->)|=>\s*$/g, '').trim() || null,
    params: parameters?.items.join(', ') ?? null,
    doc_comment: symbol.doc ?? null,
  };
}

function questionFor(uri: string): ((graph: Graph) => unknown) | undefined {
  if (uri === 'tsa://files') return (graph) => graph.files().map(({ path }) => absolutePath(graph, path));
  if (uri === 'tsa://symbols') return (graph) => [...new Set(allSymbols(graph).map(({ name }) => name))].sort();
  const [, kind, encoded] = /^tsa:\/\/(file|symbol)\/(.+)$/.exec(uri) ?? [];
  if (encoded === undefined) return undefined;
  const operand = unescape(encoded);
  return (graph) => {
    const symbols =
      kind === 'file' ? ofKind(graph.symbolsIn(fileAt(graph, operand).file)) : symbolsNamed(graph, operand);
    return symbols.map((symbol) => fullRow(graph, symbol));
  };
}

export const resources: ServedResources = {
  fixed: [
    { uri: 'tsa://files', name: 'files', description: 'The paths of all indexed files', mimeType },
    { uri: 'tsa://symbols', name: 'symbols', description: 'The names of all symbols', mimeType },
  ],
  templates: [
    { uriTemplate: 'tsa://file/{path}', name: 'file', description: 'The symbols of a file', mimeType },
    { uriTemplate: 'tsa://symbol/{name}', name: 'symbol', description: 'The symbols of a name', mimeType },
  ],
  async read(uri, context) {
    const question = questionFor(uri);
    return question && { mimeType, text: JSON.stringify((await ask(context, question)).result) };
  },
};
