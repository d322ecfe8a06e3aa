import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, type CodeSymbol } from '../../model/symbols.js';
import { completenessOf } from '../../query/completeness/verdict.js';
import { descendantsOf, ownMembersOf } from '../../query/hierarchy.js';
import {
  EXECUTION_LINKS,
  isOutside,
  linkKindOf,
  linksFrom,
  linksTo,
  TYPE_LINKS,
  type Link,
} from '../../query/trace/links.js';
import { mentionNotes } from '../../render/parts/completeness.js';
import { splitList } from '../shared/declarations.js';
import { resolveHandle } from './handles.js';
import { decoratorsOf, docOf, docTagsOf, nameOf, nodeKindOf, nodeOf, refOf, someOrNone, spanOf } from './nodes.js';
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

/** Version 0.16 gives the values of strings, and takes those of any signature. */
function legacyLiteralsOf(graph: Graph, symbol: CodeSymbol): string[] {
  const declared = literalsOf(graph, symbol);
  const inSignature = Array.from(
    symbol.signature?.matchAll(STRING_OR_COMMENT) ?? [],
    ([, string]) => string ?? [],
  ).flat();
  const literals = declared.length > 0 ? declared : inSignature;
  return [...new Set(literals.map((literal) => literal.replace(/^(["'`])(.*)\1$/s, '$2')))];
}

function kindOf({ kind }: CodeSymbol, { legacy }: Request): string {
  return legacy && kind === 'namespace' ? kind : nodeKindOf(kind);
}

function memberOf(member: CodeSymbol, request: Request) {
  const { line, signature } = member;
  const name = request.legacy ? nameOf(member) : member.name;
  return { name, kind: kindOf(member, request), line, signature, decorators: decoratorsOf(member) };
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
  const subtypes = descendantsOf(graph, [symbol]).map(({ symbol: from, edge }): Link => ({
    kind: linkKindOf(edge)!,
    from,
    to: symbol,
    edge,
  }));
  const members = isCallableKind(symbol.kind) ? [] : ownMembersOf(graph, symbol);
  const none = request.legacy ? [] : undefined;
  const hasBody = isCallableKind(symbol.kind) && !(symbol.flags & Flag.Abstract);
  return {
    ...nodeOf(symbol),
    kind: kindOf(symbol, request),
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
    implementedBy: refs('implementedBy', subtypes, dependencies, 'from'),
    dependsOn: neighbours > 0 ? (refs('dependsOn', used, neighbours, 'to') ?? none) : undefined,
    dependedOnBy:
      neighbours > 0 ? (refs('dependedOnBy', linksTo(graph, symbol), neighbours, 'from') ?? none) : undefined,
    literals: someOrNone((request.legacy ? legacyLiteralsOf : literalsOf)(graph, symbol)),
    members: someOrNone(first('members', members, memberLimit).map((member) => memberOf(member, request))),
    omitted: Object.keys(omitted).length > 0 ? omitted : undefined,
  };
}

export function details(graph: Graph, request: Request): Outcome {
  const resolved = request.handles.map((handle) => ({ handle, ...resolveHandle(graph, handle, request.legacy) }));
  const nodes = resolved.flatMap(({ symbol }) => (symbol ? [detailsOf(graph, symbol, request)] : []));
  const unknown = resolved
    .filter(({ symbol, candidates }) => !symbol && (request.legacy || candidates.length === 0))
    .map(({ handle }) => handle);
  const ambiguous = resolved
    .filter(({ candidates }) => candidates.length > 0)
    .map(({ handle, candidates }) => ({ handle, candidates: candidates.map(nodeOf) }));
  let next: Next = ANSWER;
  if (ambiguous.length > 0)
    next = { action: 'clarify', reason: 'Some handles mean several symbols. Ask again with their ids.' };
  else if (nodes.length === 0)
    next = { action: 'inspect', request: 'lookup', reason: 'No handle names a symbol. Look them up first.' };
  const usedOnes = request.neighbors ? resolved.flatMap(({ symbol }) => symbol ?? []) : [];
  const notes = usedOnes.flatMap((symbol) => {
    const completeness = completenessOf(graph, [symbol], { hasLinks: linksTo(graph, symbol).length > 0 });
    return mentionNotes(completeness).map((note) => `${nameOf(symbol)}: ${note}`);
  });
  return { result: { nodes, unknown, ambiguous: someOrNone(ambiguous) }, next, notes };
}
