import type { Graph } from '../model/graph.js';
import type { CodeSymbol } from '../model/symbols.js';

/** Methods that a language or its standard library calls by itself. */
const PROTOCOL_METHODS: Readonly<Record<string, RegExp>> = {
  typescript: /^(?:\[.*|toString|toJSON|valueOf|then)$/,
  python: /^__(?!init__|new__)\w+__$/,
  go: /^(?:init|ServeHTTP|String|Error|Unwrap|Read|Write|WriteHeader|Close|Len|Less|Swap|Scan|(?:M|Unm)arshal\w+)$/,
  java: /^(?:toString|equals|hashCode|compareTo|iterator|close)$/,
  csharp: /^(?:ToString|Equals|GetHashCode|GetEnumerator|Dispose|DisposeAsync|operator\W.*)$/,
  cpp: /^(?:~.*|operator\W.*)$/,
};

/** Why code outside the repository, or the language itself, may call a function that nothing names. */
export function whyCalledUnnamed(graph: Graph, symbol: CodeSymbol): string | undefined {
  const overridden = graph.hierarchyFrom(symbol).filter(({ kind }) => kind === 'overrides');
  const outside = overridden.find((edge) => edge.package !== undefined);
  if (outside) return `it overrides a member of ${outside.package}`;
  const trait = /^impl (.*)/.exec(symbol.decorators?.[0] ?? '')?.[1];
  if (trait !== undefined && overridden.length === 0) return `it may be called through ${trait}`;
  const saysOverride = /\boverride\b/.test(symbol.signature ?? '') || symbol.decorators?.includes('Override');
  if (saysOverride && overridden.length === 0) return 'it overrides a member from outside the repository';
  const isProtocol = PROTOCOL_METHODS[graph.file(symbol.file)?.family ?? '']?.test(symbol.name);
  const isMethod = symbol.kind === 'method' || symbol.name === 'init';
  return isProtocol && isMethod ? 'the language or its library calls such methods' : undefined;
}
