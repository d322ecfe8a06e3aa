import path from 'node:path';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { ancestorsOf, ownerOf, ownMembersOf } from '../../query/hierarchy.js';
import { explainMissingPath } from '../../query/paths.js';
import { byProminence } from '../../query/category.js';
import { declarationLine, signatureEnd } from '../shared/declarations.js';
import { relativePath } from '../shared/paths.js';

export const KINDS = [
  'class',
  'interface',
  'enum',
  'type_alias',
  'function',
  'method',
  'property',
  'constructor',
  'getter',
  'setter',
  'enum_member',
  'variable',
] as const;

export type Kind = (typeof KINDS)[number];

const RENAMED = new Map<SymbolKind, Kind>([
  ['struct', 'class'],
  ['component', 'class'],
  ['trait', 'interface'],
  ['type', 'type_alias'],
  ['macro', 'function'],
  ['field', 'property'],
  ['enumMember', 'enum_member'],
  ['constant', 'variable'],
]);

const KEYWORDS = new Map<Kind | undefined, string>([
  ['class', 'class'],
  ['interface', 'interface'],
  ['enum', 'enum'],
  ['type_alias', 'type'],
]);

const MODIFIERS = Object.entries({
  export: Flag.Exported,
  abstract: Flag.Abstract,
  async: Flag.Async,
  static: Flag.Static,
});

export function kindOf({ kind }: CodeSymbol): Kind | undefined {
  return RENAMED.get(kind) ?? KINDS.find((known) => known === kind);
}

/** An arrow function that is bound to a name is both a function and, as specter-tree has it, a variable. */
export function ofKind(symbols: readonly CodeSymbol[], wanted?: Kind): CodeSymbol[] {
  return symbols.filter((symbol) => {
    const kind = kindOf(symbol);
    if (kind === undefined || (kind === 'variable' && symbol.flags & Flag.Local)) return false;
    const isBoundFunction = kind === 'function' && /^(?:const|let|var)\b/.test(symbol.signature ?? '');
    return wanted === undefined || wanted === kind || (wanted === 'variable' && isBoundFunction);
  });
}

/** With a class, its members of that name, or else those that it inherits. */
export function symbolsNamed(graph: Graph, name: string, className?: string): CodeSymbol[] {
  const named = byProminence(graph, ofKind(graph.symbolsNamed(name)));
  if (className === undefined) return named;
  const own = named.filter((symbol) => ownerOf(graph, symbol)?.name === className);
  if (own.length > 0) return own;
  const inherited = ancestorsOf(graph, graph.symbolsNamed(className)).flatMap(({ symbol }) =>
    ownMembersOf(graph, symbol),
  );
  return inherited.filter((member) => member.name === name).slice(0, 1);
}

export function absolutePath(graph: Graph, file: string): string {
  return path.join(graph.root, file);
}

/** The indexed file at a path. A miss is no error, and comes with the reason. */
export function fileAt(graph: Graph, written: string): { file: string; warnings: string[] } {
  const file = relativePath(graph.root, written);
  if (file === undefined) return { file: '', warnings: [`${written} is outside the project root ${graph.root}.`] };
  return { file, warnings: graph.file(file) ? [] : [explainMissingPath(graph, file)] };
}

export function displayName(symbol: CodeSymbol): string {
  return symbol.kind === 'file' ? '<module>' : symbol.name;
}

export function placeRow(graph: Graph, symbol: CodeSymbol): { name: string; file_path: string; line: number } {
  return { name: displayName(symbol), file_path: absolutePath(graph, symbol.file), line: symbol.line };
}

function signatureOf(graph: Graph, symbol: CodeSymbol): string {
  const keyword = KEYWORDS.get(kindOf(symbol));
  if (keyword) return `${keyword} ${symbol.name}`;
  const line = declarationLine(graph, symbol).trim();
  // The line alone would show half of the parameters, or the body and neighbours too.
  const isJustTheHead = signatureEnd(graph, symbol) === symbol.line && !/\{./.test(line);
  if (isJustTheHead || symbol.signature === undefined) return line.replace(/\s*\{$/, '');
  const exporting = symbol.parent === undefined ? /^export (?:default )?/.exec(line)?.[0] : undefined;
  return exporting && !symbol.signature.startsWith('export ') ? exporting + symbol.signature : symbol.signature;
}

function modifiersOf(graph: Graph, symbol: CodeSymbol): string {
  const owner = ownerOf(graph, symbol);
  // Flags that follow from the owner are not written in the source, and so are no modifiers.
  const byOwner =
    (owner && owner.kind !== 'namespace' ? Flag.Exported : 0) | (owner?.kind === 'class' ? 0 : Flag.Static);
  const implied = byOwner | (owner?.kind === 'class' || symbol.kind === 'class' ? 0 : Flag.Abstract);
  return MODIFIERS.flatMap(([word, flag]) => (symbol.flags & flag & ~implied ? word : [])).join(' ');
}

export function symbolRow(graph: Graph, symbol: CodeSymbol) {
  const { name, file_path, line } = placeRow(graph, symbol);
  return {
    name,
    kind: kindOf(symbol),
    file_path,
    line,
    signature: signatureOf(graph, symbol),
    modifiers: modifiersOf(graph, symbol),
  };
}
