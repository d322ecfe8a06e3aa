// A statement in a mapper's XML file is the body of the interface's method with its id, and refers to its tables.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { Graph } from '../../model/graph.js';
import { Lines } from '../../model/lines.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import type { Contribution, Framework } from '../framework.js';
import { nearest } from '../shared/packages.js';
import { tableNamed, tablesInSql } from './tables.js';

const STATEMENT = /^(?:select|insert|update|delete|sql)$/;

export const mybatis: Framework<never> = {
  observer: { name: 'mybatis', observe: () => undefined },
  assemble(_, { files, read, graph }) {
    if (!files.some(mayBeMapped)) return {};
    const parts = graph
      .filesWithWord('namespace')
      .filter((path) => path.endsWith('.xml'))
      .map((path) => mapperIn(path, read(path) ?? '', graph));
    return { symbols: parts.flatMap((part) => part.symbols ?? []), edges: parts.flatMap((part) => part.edges ?? []) };
  },
};

/** Whether a file may hold the interface of a mapper. */
export function mayBeMapped(path: string): boolean {
  return /\.(?:java|kt)$/.test(path);
}

function mapperIn(file: string, written: string, graph: Graph): Contribution {
  const root = isMapper(file, written) ? rootOf(written) : undefined;
  if (root?.name !== 'mapper') return {};
  const text = written.replace(/<!--[^]*?-->/g, (comment) => comment.replace(/[^\n]/g, ' '));
  const lines = new Lines(text);
  const methods = methodsOf(root.attributes.namespace ?? '', file, graph);
  const symbols = new Map<string, CodeSymbol>();
  const edges: Edge[] = [];
  const link = (kind: Edge['kind'], from: string, to: string, name: string, offset: number): void => {
    const line = lines.lineAt(offset);
    edges.push({
      kind,
      from,
      to,
      name,
      file,
      line,
      col: lines.columnAt(offset, line),
      confidence: 'inferred',
      flags: 0,
    });
  };
  const elements = root.children.filter((child) => child instanceof XmlElement).filter(isStatement);
  const fragments = new Set(elements.flatMap(({ name, attributes }) => (name === 'sql' ? [attributes.id] : [])));
  for (const { name: tag, attributes, start, end } of elements) {
    const [name, source] = [`${tag}:${attributes.id}`, text.slice(start, end)];
    // The same statement may be there once for each database.
    const id = symbolId(file, symbols.has(symbolId(file, name)) ? `${name}~${symbols.size}` : name);
    const [line, endLine] = [lines.lineAt(start), lines.lineAt(end - 1)];
    symbols.set(id, {
      id,
      name,
      qualifiedName: name,
      kind: 'statement',
      file,
      line,
      startLine: line,
      endLine,
      flags: 0,
    });
    const idAt = start + source.search(/(?<=\sid\s*=\s*["'])/);
    for (const method of tag === 'sql' ? [] : methods.filter((each) => each.name === attributes.id)) {
      link('reference', id, method.id, method.name, idAt);
      const at = { file: method.file, line: method.line, col: 1 };
      edges.push({ kind: 'call', from: method.id, to: id, name, ...at, confidence: 'inferred', flags: 0 });
    }
    for (const { 0: fragment, index } of source.matchAll(/(?<=\brefid\s*=\s*["'])[^"']+/g)) {
      if (fragments.has(fragment)) link('reference', id, symbolId(file, `sql:${fragment}`), fragment, start + index);
    }
    for (const named of tablesInSql(source)) {
      const table = tableNamed(named.name, file, graph);
      if (table !== undefined) link('reference', id, table, named.name, start + named.offset);
    }
  }
  return { symbols: [...symbols.values()], edges };
}

function isStatement({ name, attributes }: XmlElement): boolean {
  return STATEMENT.test(name) && attributes.id !== undefined;
}

/** A file that is not well-formed has no statements, and the names in it stay mentions. */
function rootOf(text: string): XmlElement | undefined {
  try {
    return parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true }).root ?? undefined;
  } catch {
    return undefined;
  }
}

/** Those of the interface that a namespace names, and of the interfaces that it extends. */
function methodsOf(namespace: string, file: string, graph: Graph): CodeSymbol[] {
  const dotted = namespace.replaceAll('$', '.');
  const named = graph.symbolsNamed(dotted.slice(dotted.lastIndexOf('.') + 1)).filter((type) => {
    const space = graph.outlineOf(type.file)?.space;
    return type.kind === 'interface' && [type.qualifiedName, `${space}.${type.qualifiedName}`].includes(dotted);
  });
  const ids = new Set(nearest(named, file, graph).map(({ id }) => id));
  const methods: CodeSymbol[] = [];
  for (const id of ids) {
    const type = graph.symbol(id);
    if (!type) continue;
    methods.push(...graph.symbolsIn(type.file, []).filter(({ kind, parent }) => kind === 'method' && parent === id));
    for (const edge of graph.hierarchyFrom(type)) if (edge.kind === 'extends' && !edge.package) ids.add(edge.to);
  }
  return methods;
}

/** Whether a file may hold statements. */
export function isMapper(path: string, text: string): boolean {
  return path.endsWith('.xml') && /<mapper\s/.test(text);
}
