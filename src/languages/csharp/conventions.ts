import type { Conventions, Spelling } from '../../model/conventions.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { hyphenated } from '../shared/case.js';
import { methodsLike } from '../shared/methods.js';
import { reopenings } from '../shared/parts.js';
import { razorClassName } from './razor/files.js';

export const conventions: Conventions = {
  importSyntax: { unnamed: /\/\/.*|\b(?:global|using|static)\b/g },
  imports: 'namespace',
  overriding: 'marked',
  lookupByName: /\b(?:Get(?:Method|Field|Member)|InvokeMember|CreateInstance)\(|\bGetType\([^)]/,
  spellings,
  inertDecorators: /^(?:Obsolete|SuppressMessage|NotNull|MethodImpl|Pure)$/,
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

/** Razor names tag helpers and their properties with hyphens, and `@bind-Value` also sets `ValueChanged`. */
function spellings({ kind, name, qualifiedName }: CodeSymbol): Spelling[] {
  const files = /\.(?:cshtml|razor)$/;
  const [, tag, suffix] = /^(\w+)(TagHelper|ViewComponent)$/.exec(name) ?? [];
  if (kind === 'class' && tag)
    return [{ word: hyphenated(tag), before: suffix === 'TagHelper' ? /<$/ : /<vc:$/, files }];
  if (kind === 'method' || kind === 'class') return [];
  if (qualifiedName.endsWith(`TagHelper.${name}`)) return [{ word: hyphenated(name), before: /(?:^|\s)$/, files }];
  return /\wChanged$/.test(name) ? [{ word: name.replace(/Changed$/, ''), before: /@bind-$/, files }] : [];
}
