import type { Graph } from '../../model/graph.js';
import { lazy } from '../../model/lazy.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { UnseenUses } from '../../model/unseen-uses.js';
import { packageAround, textOf } from '../shared/unseen-uses.js';

/** A string or symbol that may be the name of a method or a class, with a part that is computed. */
const COMPOSED_NAME = /"(?:[\w:]*::)?(\w*)#\{[^}\n]*\}(\w*[?!]?)=?"/g;
const LOOKS_INTO_ITSELF =
  /\b(?:(?:public_|__)?send(?:__)?|try|const_get|instance_variable_get|method)[ (]+[^:'\s]|\b(?:instance_variables|constants|\w*methods)\b|\bbinding\b/;
/** Frameworks find these by their folder, and call their public methods by the names of routes, fields and events. */
const DISCOVERED = /(?:^|\/)(?:app\/(?!services\/|lib\/)\w+|config|db|generators|tasks)\//;
const PATCHES = /patch|(?:^|\/)(?:config|(?:core_)?ext(?:ensions?)?|overrides)\//;

export const unseenUses: UnseenUses = (graph) => {
  const composed = lazy(() => composedNames(graph));
  return ({ symbol, owner }) => {
    const { name, kind, file, visibility, signature = '' } = symbol;
    // Templates and serialisers read variables, and what a macro declares does more than give a method.
    if (kind === 'field' || (/^(?:method|setter)$/.test(kind) && !/^(?:def|attr)/.test(signature))) return true;
    if (LOOKS_INTO_ITSELF.test(textOf(graph, file)) || (kind === 'method' && !owner)) return true;
    if (composed().some(([start, end]) => name.startsWith(start) && name.endsWith(end))) return true;
    if (kind === 'method' && mayShareCalls(graph, symbol)) return true;
    if (mayPatchLibrary(symbol)) return true;
    if (visibility === 'private') return false;
    // Assignment in bulk calls writers by the keys of a hash.
    if (kind === 'setter' || signature.startsWith('attr_accessor')) return true;
    if (packageAround(graph, file, /Gemfile$|\.gemspec$/)?.manifest.endsWith('.gemspec')) return true;
    return kind !== 'constant' && DISCOVERED.test(file) && !/(?:^|\/)app\/(?:models|helpers)\//.test(file);
  };
};

/** A class that is opened outside a file or folder of its name may be a library's, which then uses what is put into it. */
function mayPatchLibrary({ file, qualifiedName }: CodeSymbol): boolean {
  const owner = qualifiedName.split('.').at(-2)?.toLowerCase();
  return owner !== undefined && (PATCHES.test(file) || !file.replaceAll('_', '').includes(owner));
}

/** The fixed start and end of each. */
function composedNames(graph: Graph): [start: string, end: string][] {
  const files = graph.filesWithText('#{').filter((path) => /\.(?:rb|rake|erb|haml|slim|jbuilder)$/.test(path));
  return files.flatMap((path) =>
    Array.from(textOf(graph, path).matchAll(COMPOSED_NAME), ([, start, end]): [string, string] => [
      start!,
      end!,
    ]).filter(([start, end]) => start + end !== ''),
  );
}

/** The class of a receiver is inferred from some of its values, so a call of a namesake may reach this method too. */
function mayShareCalls(graph: Graph, { id, name }: CodeSymbol): boolean {
  const namesakes = graph.symbolsNamed(name).filter((other) => other.id !== id);
  return namesakes.some((other) => graph.edgesTo(other).some(({ confidence }) => confidence === 'inferred'));
}
