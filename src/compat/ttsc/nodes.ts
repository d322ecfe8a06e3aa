import type { CodeSymbol, Edge, SymbolKind } from '../../model/symbols.js';
import { isOutside, type Link, type LinkKind } from '../../query/trace/links.js';
import { keyOf } from '../../query/naming/symbol-names.js';
import { firstSentence } from '../../render/text.js';
import { splitList } from '../shared/declarations.js';

const LONGEST_DOC = 200;

const NODE_KINDS: Readonly<Record<string, readonly SymbolKind[]>> = {
  file: ['file'],
  function: ['function', 'macro', 'test', 'route'],
  class: ['class', 'struct', 'component'],
  interface: ['interface', 'trait'],
  type: ['type'],
  enum: ['enum'],
  method: ['method', 'constructor', 'getter', 'setter'],
  property: ['property', 'field', 'enumMember'],
  markdown_section: ['doc'],
};

export const RELATIONS: Readonly<Record<LinkKind, string>> = {
  call: 'calls',
  construct: 'instantiates',
  render: 'renders',
  access: 'accesses',
  dispatch: 'dispatches',
  type: 'type_ref',
  extends: 'extends',
  implements: 'implements',
  overrides: 'overrides',
  doc: 'doc_ref',
};

export function nodeKindOf(kind: SymbolKind): string {
  return Object.keys(NODE_KINDS).find((name) => NODE_KINDS[name]!.includes(kind)) ?? 'variable';
}

export function idOf(symbol: CodeSymbol): string {
  return symbol.kind === 'file' ? symbol.file : `${symbol.id}:${nodeKindOf(symbol.kind)}`;
}

export function nameOf(symbol: CodeSymbol): string {
  return symbol.kind === 'file' ? symbol.file : keyOf(symbol).replace(/~\d+$/, '') || symbol.qualifiedName;
}

export function nodeOf(symbol: CodeSymbol) {
  const place = isOutside(symbol) ? { external: true } : { line: symbol.line };
  return { id: idOf(symbol), name: nameOf(symbol), kind: nodeKindOf(symbol.kind), file: symbol.file, ...place };
}

export function spanOf(symbol: CodeSymbol) {
  return isOutside(symbol) ? undefined : { file: symbol.file, startLine: symbol.startLine, endLine: symbol.endLine };
}

export function nodeWithSpan(symbol: CodeSymbol) {
  return { ...nodeOf(symbol), sourceSpan: spanOf(symbol) };
}

export function evidenceOf(edge: Pick<Edge, 'file' | 'line' | 'col'> & { name?: string }) {
  const { file, line, col, name } = edge;
  return { file, startLine: line, startCol: col, ...(name && { endLine: line, endCol: col + name.length }) };
}

/** The far end of a link. */
export function refOf(link: Link, end: 'from' | 'to') {
  return { ...nodeOf(link[end]), relation: RELATIONS[link.kind], evidence: link.edge && evidenceOf(link.edge) };
}

export function stepOf({ from, to, kind, edge }: Link): string {
  return `${nameOf(from)} -[${RELATIONS[kind]}${edge ? ` at ${edge.file}:${edge.line}` : ''}]-> ${nameOf(to)}`;
}

/** For the lists that are left out when empty. */
export function someOrNone<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}

function literalOf(source: string): string | number | boolean | undefined {
  if (source === 'true' || source === 'false') return source === 'true';
  if (/^-?\d+(?:\.\d+)?$/.test(source)) return Number(source);
  return /^(?:"([^"]*)"|'([^']*)'|`([^`$]*)`)$/.exec(source)?.slice(1).join('');
}

export function decoratorsOf({ decorators }: CodeSymbol) {
  return someOrNone(decorators)?.map((written) => {
    const opening = written.indexOf('(');
    const args = opening === -1 ? [] : splitList(written.slice(opening + 1), ',').items;
    return { name: written.split(/[(<]/, 1)[0], arguments: args.map((source) => ({ literal: literalOf(source) })) };
  });
}

export function docTagsOf({ tags }: CodeSymbol) {
  return someOrNone(tags)?.map(({ name, text }) => ({ name, text: text || undefined }));
}

export function docOf({ doc = '' }: CodeSymbol): string | undefined {
  return (!doc.startsWith('@') && firstSentence(doc, LONGEST_DOC)) || undefined;
}
