import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { UnseenUses } from '../../model/unseen-uses.js';
import { isProgramFile, packageAround } from '../shared/unseen-uses.js';
import { LIBRARY_METHODS } from './library-methods.js';

/** Libraries look for these on whatever they are given, by a type assertion or by reflection. */
const ASSERTED =
  /^(?:Is|As|Cause|Format|GoString|Value|LogValue|IsZero|Timeout|Temporary|Push|Pop|Set|Type|Flush|Hijack|RoundTrip|Validate|Decode|Encode|TableName|GRPCStatus|(?:Before|After|Gorm|Gob|Append)[A-Z]\w+)$/;

export const unseenUses: UnseenUses = (graph) => (unlinked) => {
  const { symbol, owner } = unlinked;
  const { name, kind, file, signature = '' } = symbol;
  if (name === 'main' || name === 'init') return true;
  // Taking a constant out of a counted run changes those after it.
  if (kind === 'constant' && (!signature.includes('=') || /\biota\b/.test(signature))) return true;
  if (/^\/\/(?:export|go:(?:linkname|wasmexport))\b/.test(graph.lines(file)[symbol.startLine - 2] ?? '')) return true;
  if (symbol.visibility === 'internal') return false;
  if (owner && (ASSERTED.test(name) || LIBRARY_METHODS.has(name) || meetsLibrary(graph, owner))) return true;
  if (graph.outlineOf(file)?.space === 'main' || /(?:^|\/)internal\//.test(file)) return false;
  const home = packageAround(graph, symbol.file, /go\.mod$/);
  const isApplication = home?.entries.length === 0 && home.executables.some((path) => isProgramFile(graph, path));
  return !isApplication || /(?:^|\/)pkg\//.test(file);
};

/** The type is written on one line with a library's, as in `var _ io.Reader = (*File)(nil)` or `Register(&File{})`. */
function meetsLibrary(graph: Graph, type: CodeSymbol): boolean {
  return graph.edgesTo(type).some(({ file, line }) => {
    const isHead = graph.lines(file)[line - 1]?.startsWith('func ');
    return !isHead && graph.quickEdgesIn(file).some((edge) => edge.line === line && edge.package !== undefined);
  });
}
