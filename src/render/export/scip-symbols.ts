/** Symbols in SCIP's syntax. They are made from ids, so they hold no position and survive edits. */
import { createHash } from 'node:crypto';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { keyOf } from '../../query/naming/symbol-names.js';

const SCHEME = 'trigpoint';
/** Stands for a package manager, name or version that is not given. */
const EMPTY = '.';

export function scipSymbol(graph: Graph, symbol: CodeSymbol): string {
  return `${SCHEME} ${EMPTY} ${EMPTY} ${EMPTY} ${descriptorsOf(graph, symbol)}`;
}

/** `id` is `package#name`. What kind of thing the name is, is not known. */
export function scipExternalSymbol(id: string, packageName: string): string {
  const terms = id.slice(packageName.length + 1).split('.');
  const descriptors = terms.map((name) => `${escaped(name)}.`).join('');
  return `${SCHEME} ${EMPTY} ${packageName.replaceAll(' ', '  ') || EMPTY} ${EMPTY} ${descriptors}`;
}

function descriptorsOf(graph: Graph, symbol: CodeSymbol): string {
  const path = symbol.file.replace(/[^/]+/g, escaped);
  if (symbol.kind === 'file') return `${path}/`;
  const key = keyOf(symbol);
  const parent = symbol.parent === undefined ? undefined : graph.symbol(symbol.parent);
  if (parent && key.startsWith(`${keyOf(parent)}.`)) {
    return descriptorsOf(graph, parent) + descriptor(key.slice(keyOf(parent).length + 1), symbol);
  }
  // A member that is declared apart from its type has the type's name before its own.
  const dot = key.indexOf(`.${symbol.name}`);
  return `${path}/${dot > 0 ? `${escaped(key.slice(0, dot))}#` : ''}${descriptor(key.slice(dot + 1), symbol)}`;
}

/** `own` is the symbol's part of its id: its name, and what tells it from its twins. */
function descriptor(own: string, { name, kind }: CodeSymbol): string {
  if (kind === 'macro' || !isCallableKind(kind)) return escaped(own) + suffixOf(kind);
  if (own === name || !own.startsWith(name)) return `${escaped(own)}().`;
  // Only letters and digits may tell overloads apart, and parameter types hold more.
  return `${escaped(name)}(${createHash('sha256').update(own).digest('hex').slice(0, 8)}).`;
}

function suffixOf(kind: SymbolKind): string {
  if (kind === 'macro') return '!';
  if (kind === 'module' || kind === 'namespace') return '/';
  return isTypeKind(kind) ? '#' : '.';
}

function escaped(name: string): string {
  return /^[\w+$-]+$/.test(name) ? name : `\`${name.replaceAll('`', '``') || ' '}\``;
}
