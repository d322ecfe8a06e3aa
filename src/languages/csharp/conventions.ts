import type { Conventions } from '../../model/conventions.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { reopenings } from '../shared/parts.js';
import { razorClassName } from './razor/files.js';

export const conventions: Conventions = {
  imports: 'namespace',
  overriding: 'marked',
  callsUnasked: methodsLike(/^(?:ToString|Equals|GetHashCode|GetEnumerator|Dispose|DisposeAsync|operator\W.*)$/),
  otherParts: (symbol, graph) => [...reopenings(symbol, graph, isReopened), ...otherHalf(symbol, graph)],
};

/** A Razor component's namespace is no part of its qualified name, so a namesake may be another type. */
function isReopened({ kind, file, signature = '' }: CodeSymbol): boolean {
  return kind === 'namespace' || (/\bpartial\b/.test(signature) && !file.endsWith('.razor'));
}

/** Of a Razor component and its code-behind. */
function otherHalf({ kind, name, file }: CodeSymbol, graph: Graph): CodeSymbol[] {
  const markup = file.replace(/\.cs$/, '');
  if (kind !== 'class' || razorClassName(markup) !== name) return [];
  const sibling = markup === file ? `${file}.cs` : markup;
  return graph.symbolsNamed(name).filter((other) => other.kind === kind && other.file === sibling);
}
