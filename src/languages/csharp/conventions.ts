import type { Conventions } from '../../model/conventions.js';
import { methodsLike } from '../shared/methods.js';
import { reopenings } from '../shared/parts.js';

export const conventions: Conventions = {
  imports: 'namespace',
  overriding: 'marked',
  callsUnasked: methodsLike(/^(?:ToString|Equals|GetHashCode|GetEnumerator|Dispose|DisposeAsync|operator\W.*)$/),
  otherParts: (symbol, graph) =>
    reopenings(symbol, graph, ({ kind, signature = '' }) => kind === 'namespace' || /\bpartial\b/.test(signature)),
};
