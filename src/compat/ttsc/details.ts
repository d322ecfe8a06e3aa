import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, type CodeSymbol } from '../../model/symbols.js';
import { descendantsOf, ownMembersOf } from '../../query/hierarchy.js';
import {
  EXECUTION_LINKS,
  isOutside,
  linkKindOf,
  linksFrom,
  linksTo,
  TYPE_LINKS,
  type Link,
} from '../../query/links.js';
import { splitList } from '../shared/declarations.js';
import {
  decoratorsOf,
  docOf,
  docTagsOf,
  nodeKindOf,
  nodeOf,
  refOf,
  resolveHandle,
  someOrNone,
  spanOf,
} from './nodes.js';
import { ANSWER, clamp, type Next, type Outcome, type RequestOf } from './schema.js';

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\/\*[^]*?\*\/|\/\/.*/g;
const LITERAL = /^(?:".*"|'.*'|`[^$]*`|-?\d[\w.]*|true|false|null|undefined)$/;

type Request = RequestOf<'details'>;

/** An enum counts up from the last number that it was given. */
function enumValues(members: readonly CodeSymbol[]): string[] {
  let next = 0;
  return members.map(({ signature = '', name }) => {
    const value = /=\s*(.+)$/.exec(signature)?.[1] ?? (Number.isNaN(next) ? name : String(next));
    next = Number(value) + 1;
    return value;
  });
}

/** The values of an enum, or of a union of nothing but literals. The source is read, since a signature may be cut. */
function literalsOf(graph: Graph, symbol: CodeSymbol): string[] {
  if (symbol.kind === 'enum') return enumValues(ownMembersOf(graph, symbol));
  if (symbol.kind !== 'type') return [];
  const source = graph
    .lines(symbol.file)
    .slice(symbol.line - 1, symbol.endLine)
    .join('\n')
    .replace(STRING_OR_COMMENT, '$1');
  const [value = ''] = splitList(source.slice(source.indexOf('=', source.indexOf(symbol.name)) + 1), ';').items;
  const options = splitList(value, '|').items;
  return options.every((option) => LITERAL.test(option)) ? options : [];
}

function memberOf(member: CodeSymbol) {
  const { name, kind, line, signature } = member;
  return { name, kind: nodeKindOf(kind), line, signature, decorators: decoratorsOf(member) };
}

function detailsOf(graph: Graph, symbol: CodeSymbol, request: Request) {
  const dependencies = clamp(request.dependencyLimit, 2, 1, 4);
  const neighbours = request.neighbors ? clamp(request.neighborLimit, 2, 1, 3) : 0;
  const memberLimit = request.legacy ? clamp(request.memberLimit, 6, 1, 8) : clamp(request.memberLimit, Infinity, 1);
  const omitted: Record<string, number> = {};
  const first = <Item>(list: string, items: readonly Item[], most: number): Item[] => {
    if (items.length > most) omitted[list] = items.length - most;
    return items.slice(0, most);
  };
  const refs = (list: string, links: readonly Link[], most: number, end: 'from' | 'to') =>
    someOrNone(first(list, links, most).map((link) => refOf(link, end)));

  const used = linksFrom(graph, symbol, true).filter(
    ({ kind, to }) => kind !== 'dispatch' && (request.includeExternal || !isOutside(to)),
  );
  const heirs = descendantsOf(graph, [symbol]).map(({ symbol: from, edge }): Link => ({
    kind: linkKindOf(edge)!,
    from,
    to: symbol,
    edge,
  }));
  const members = isCallableKind(symbol.kind) ? [] : ownMembersOf(graph, symbol);
  const hasBody = isCallableKind(symbol.kind) && !(symbol.flags & Flag.Abstract);
  return {
    ...nodeOf(symbol),
    signature: symbol.signature,
    doc: docOf(symbol),
    decorators: decoratorsOf(symbol),
    docTags: docTagsOf(symbol),
    implementation: hasBody ? spanOf(symbol) : undefined,
    sourceSpan: spanOf(symbol),
    calls: refs(
      'calls',
      used.filter(({ kind }) => EXECUTION_LINKS.includes(kind)),
      dependencies,
      'to',
    ),
    types: refs(
      'types',
      used.filter(({ kind }) => TYPE_LINKS.includes(kind)),
      dependencies,
      'to',
    ),
    implementedBy: refs('implementedBy', heirs, dependencies, 'from'),
    dependsOn: neighbours > 0 ? refs('dependsOn', used, neighbours, 'to') : undefined,
    dependedOnBy: neighbours > 0 ? refs('dependedOnBy', linksTo(graph, symbol), neighbours, 'from') : undefined,
    literals: someOrNone(literalsOf(graph, symbol)),
    members: someOrNone(first('members', members, memberLimit).map(memberOf)),
    omitted: Object.keys(omitted).length > 0 ? omitted : undefined,
  };
}

export function details(graph: Graph, request: Request): Outcome {
  const resolved = request.handles.map((handle) => ({ handle, ...resolveHandle(graph, handle) }));
  const nodes = resolved.flatMap(({ symbol }) => (symbol ? [detailsOf(graph, symbol, request)] : []));
  const unknown = resolved
    .filter(({ symbol, candidates }) => !symbol && candidates.length === 0)
    .map(({ handle }) => handle);
  const ambiguous = resolved
    .filter(({ candidates }) => candidates.length > 0)
    .map(({ handle, candidates }) => ({ handle, candidates: candidates.map(nodeOf) }));
  let next: Next = ANSWER;
  if (ambiguous.length > 0)
    next = { action: 'clarify', reason: 'Some handles mean several symbols. Ask again with their ids.' };
  else if (nodes.length === 0)
    next = { action: 'inspect', request: 'lookup', reason: 'No handle names a symbol. Look them up first.' };
  return { result: { nodes, unknown, ambiguous: someOrNone(ambiguous) }, next };
}
