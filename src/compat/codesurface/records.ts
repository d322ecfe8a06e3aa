import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind, type CodeSymbol, type SymbolKind } from '../../model/symbols.js';
import { perRevision } from '../../query/collections.js';
import { ownerOf, partsOf } from '../../query/hierarchy.js';
import { categoryOf } from '../../query/category.js';
import { parametersOf, splitList } from '../shared/declarations.js';

export const MEMBER_TYPES = ['type', 'method', 'property', 'field', 'event'] as const;

type MemberType = (typeof MEMBER_TYPES)[number];

/** One declaration of the public API. */
export interface ApiRecord {
  symbol: CodeSymbol;
  type: MemberType;
  namespace: string;
  /** The type or object that it is a member of. */
  owner?: CodeSymbol;
  fqn: string;
  isTest: boolean;
}

const KINDS: Readonly<Record<MemberType, readonly SymbolKind[]>> = {
  type: ['class', 'interface', 'struct', 'trait', 'enum', 'type', 'component', 'namespace'],
  method: ['function', 'method', 'constructor', 'macro'],
  property: ['getter', 'setter', 'property'],
  field: ['field', 'variable', 'constant', 'enumMember'],
  event: ['event'],
};

const TEST_PATH = /(?:^|\/)(?:__tests?__|tests?)\/|\.(?:test|spec|stories)\.|_test\.|(?:^|\/)test_/;
/** In these families the type of a parameter comes before its name. */
const TYPE_FIRST: ReadonlySet<string> = new Set(['java', 'csharp', 'cpp']);

function memberTypeOf(symbol: CodeSymbol, owner: CodeSymbol | undefined, family: string): MemberType | undefined {
  const { kind } = symbol;
  if (family === 'typescript' && (kind === 'property' || kind === 'field'))
    return owner?.kind === 'class' ? 'field' : 'property';
  if ((kind === 'namespace' && family !== 'typescript') || (kind === 'event' && family !== 'csharp')) return undefined;
  // A getter speaks for its setter.
  if (kind === 'setter' && /~\d+$/.test(symbol.id)) return undefined;
  return MEMBER_TYPES.find((type) => KINDS[type].includes(kind));
}

function isPublic(graph: Graph, symbol: CodeSymbol): boolean {
  if (symbol.flags & Flag.Local || (symbol.visibility ?? 'public') !== 'public' || symbol.name.startsWith('#'))
    return false;
  const owner = ownerOf(graph, symbol);
  const isScript = graph.file(symbol.file)?.family === 'typescript';
  if (!owner || owner.kind === 'namespace' || owner.kind === 'module') {
    return (symbol.flags & Flag.Exported) !== 0 && (!owner || !isScript || isPublic(graph, owner));
  }
  const holdsApi = isTypeKind(owner.kind) || owner.kind === 'constant' || owner.kind === 'variable';
  return holdsApi && isPublic(graph, owner);
}

/** In C++ the prototype has the doc and the visibility, and the definition only repeats it. */
function hasPrototype(graph: Graph, symbol: CodeSymbol): boolean {
  const isPrototype = ({ flags }: CodeSymbol): boolean => (flags & Flag.Prototype) !== 0;
  return !isPrototype(symbol) && partsOf(graph, symbol).some(isPrototype);
}

/** The package or namespace where the language has them, and otherwise the file's path with dots. */
function namespaceOf(graph: Graph, symbol: CodeSymbol, family: string): string {
  const owner = ownerOf(graph, symbol);
  if (owner && (owner.kind !== 'namespace' || family === 'typescript')) return namespaceOf(graph, owner, family);
  if (family === 'go' || family === 'java') return graph.outlineOf(symbol.file)?.space?.replace(/^.*[:/]/, '') ?? '';
  if (TYPE_FIRST.has(family)) {
    const enclosing = symbol.qualifiedName.slice(0, -symbol.name.length).replace(/\.$/, '');
    return family === 'cpp' ? enclosing.replaceAll('.', '::') : enclosing;
  }
  return symbol.file.replace(/(?:(?:^|\/)(?:index|__init__|mod))?(?:\.d)?\.\w+$/, '').replaceAll('/', '.');
}

function parameterType(parameter: string, family: string): string {
  const [declared = ''] = splitList(parameter, '=').items;
  if (TYPE_FIRST.has(family)) return declared.replace(/\s*\b\w+$/, '') || declared;
  if (family === 'go') return declared.replace(/^\w+\s+/, '');
  return splitList(declared, ':').items.slice(1).join(':') || 'any';
}

function recordOf(graph: Graph, symbol: CodeSymbol): ApiRecord[] {
  const family = graph.file(symbol.file)?.family ?? '';
  const container = ownerOf(graph, symbol);
  const type = memberTypeOf(symbol, container, family);
  if (!type || !isPublic(graph, symbol)) return [];
  if (family === 'cpp' && type !== 'type' && hasPrototype(graph, symbol)) return [];
  const owner = container && (container.kind !== 'namespace' || family === 'typescript') ? container : undefined;
  const namespace = namespaceOf(graph, symbol, family);
  const parameters = type === 'method' ? (parametersOf(symbol)?.items ?? []) : [];
  const types = parameters
    .filter((one) => !/^(?:&?(?:mut )?self|cls)$/.test(one))
    .map((one) => parameterType(one, family));
  const name = [namespace, owner?.name, symbol.name].filter(Boolean).join(family === 'cpp' ? '::' : '.');
  const fqn = types.length > 0 ? `${name}(${types.join(',')})` : name;
  return [
    {
      symbol,
      type,
      namespace,
      owner,
      fqn,
      isTest: TEST_PATH.test(symbol.file) || categoryOf(graph, symbol) === 'test',
    },
  ];
}

/** Callers see the overloads, and not the implementation behind them. */
function overloadsOf(symbol: CodeSymbol): CodeSymbol[] {
  return symbol.overloads?.map((signature) => ({ ...symbol, signature })) ?? [symbol];
}

/** By the id of the symbol, in the order of the files. */
export const recordsOf = perRevision((graph): ReadonlyMap<string, ApiRecord[]> => {
  const symbols = graph.files().flatMap(({ path }) => graph.symbolsIn(path).flatMap(overloadsOf));
  return groupBy(
    symbols.flatMap((symbol) => recordOf(graph, symbol)),
    (record) => record.symbol.id,
  );
});
