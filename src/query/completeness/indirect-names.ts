/** Ways to use a symbol that leave no unlinked occurrence of its own name. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { indexOfWord } from '../../model/words.js';
import { conventionsOf } from '../conventions.js';
import { MEMBER_KINDS, ownerOf, symbolsById } from '../hierarchy.js';
import { lineKey, placeKey } from '../places.js';
import { isCompound } from './likelihood.js';
import { unlinkedIn, unlinked } from './unlinked.js';
import type { UnlinkedName } from './unlinked.js';

/**
 * A closure that is handed on, as in `return { save }`, arrives as a local or as a member of an object without a name.
 * Neither has a link, so whatever bears its name and means no other symbol may be it.
 */
export function usesOfEscapedClosure(graph: Graph, symbol: CodeSymbol): UnlinkedName[] {
  const { name, flags, parent } = symbol;
  const holder = flags & Flag.Local && parent !== undefined ? graph.symbol(parent) : undefined;
  if (!holder || !graph.edgesTo(symbol).some(({ kind }) => kind === 'reference')) return [];
  return withoutTarget(graph, symbol, filesThatMayMean(graph, name, holder));
}

/**
 * Without a compiler, a member that a library's type does not declare is taken for the library's. But a wrapper or a mock
 * may pass it on to the repository, and a compound name is seldom shared by chance.
 */
export function usesThroughLibraries(graph: Graph, symbol: CodeSymbol): UnlinkedName[] {
  const { name, file, kind } = symbol;
  const language = languageOf(file);
  if (!language || language.conventions.knowsLibraryMembers || !isCompound(name) || !MEMBER_KINDS.has(kind)) return [];
  if (indexOfWord(language.prelude.text, name) !== -1) return [];
  return withoutTarget(graph, symbol, graph.filesWithWord(name)).filter(isMember);
}

/** An object that is given a library's type still runs its own members, though their uses are the library's by that type. */
export function usesByLibraryType(graph: Graph, symbol: CodeSymbol): UnlinkedName[] {
  const owner = ownerOf(graph, symbol);
  if (owner === undefined || !['variable', 'constant', 'property'].includes(owner.kind)) return [];
  return withoutTarget(graph, symbol, filesThatMayMean(graph, symbol.name, owner)).filter(isMember);
}

function isMember({ source, col }: UnlinkedName): boolean {
  return source.endsWith('.', col - 1) || source.endsWith('->', col - 1);
}

/** The occurrences in its language that count as accounted for, and neither declare nor mean another symbol of the repository. */
function withoutTarget(graph: Graph, { id, name, file: home }: CodeSymbol, files: readonly string[]): UnlinkedName[] {
  const family = graph.file(home)?.family;
  const declarations = new Set(graph.declarationsNamed(name).map(lineKey));
  const unresolved = graph.unresolvedNamed(name).map(placeKey);
  const inFamily = files.filter((file) => graph.file(file)?.family === family);
  // The compiler may have taken a quick link to the symbol back, so those prove nothing.
  const links = inFamily.flatMap((file) =>
    graph.quickEdgesNamed(name, file).filter((edge) => !edge.package && edge.to !== id),
  );
  const known = new Set([...unresolved, ...links.map(placeKey)]);
  return inFamily
    .flatMap((file) => unlinkedIn(graph, file, name, ({ kind }) => kind === 'accounted' && 'unresolved'))
    .filter((found) => !known.has(placeKey(found)) && !declarations.has(lineKey(found)));
}

/** After `export default observer(Panel)`, the `Panel` of other files means the wrapper, and so runs the function. */
export function usesOfWrappers(graph: Graph, symbol: CodeSymbol): UnlinkedName[] {
  const { name, file: home, parent } = symbol;
  const passings = parent === undefined ? graph.edgesTo(symbol) : [];
  const holders = passings.flatMap(({ kind, file, from }) => (kind === 'reference' && file === home ? [from] : []));
  const wrappers = symbolsById(graph, [...new Set(holders)]).filter((holder) => holder.name === 'default');
  const uses = wrappers.flatMap((wrapper) => graph.edgesTo(wrapper)).filter((edge) => edge.name === name);
  const places = new Set(uses.map(placeKey));
  return [...new Set(uses.map(({ file }) => file))].flatMap((file) =>
    unlinkedIn(graph, file, name, ({ line, col }) => places.has(placeKey({ file, line, col })) && 'unresolved'),
  );
}

/** Templates and mappers call `getShelfCode` by writing `shelfCode`. */
export function propertyMentionsOf(graph: Graph, accessor: CodeSymbol): UnlinkedName[] {
  const [, first, rest] = /^(?:get|set|is|has)([A-Z])(\w+)$/.exec(accessor.name) ?? [];
  const owner = first && accessor.kind === 'method' ? ownerOf(graph, accessor) : undefined;
  if (!owner) return [];
  const property = first!.toLowerCase() + rest;
  const hasField = graph.symbolsIn(accessor.file, []).some(({ name, kind }) => name === property && kind === 'field');
  const files = hasField ? filesThatMayMean(graph, property, owner).filter((file) => !graph.file(file)) : [];
  return unlinked(graph, property, files).filter(({ why }) => why === 'unread');
}

/** Where a framework's conventions spell the name another way. */
export function otherSpellingsOf(graph: Graph, symbol: CodeSymbol): UnlinkedName[] {
  return (conventionsOf(graph, symbol.file).spellings?.(symbol) ?? []).flatMap(({ word, before, files }) =>
    graph
      .filesWithWord(word)
      .filter((file) => files.test(file))
      .flatMap((file) =>
        unlinkedIn(graph, file, word, ({ source, col, kind }) => {
          const isNamed = before.test(source.slice(0, col - 1)) && source[col - 1 + word.length] !== '-';
          return isNamed && (kind === 'accounted' ? 'unresolved' : kind);
        }),
      ),
  );
}

/** A lookup such as `owner__name__in` names a field within a longer word. */
export function joinedNamesOf(graph: Graph, { name, kind, file: home }: CodeSymbol): UnlinkedName[] {
  const joiner = kind === 'field' ? conventionsOf(graph, home).fieldJoiner : undefined;
  if (joiner === undefined) return [];
  const files = new Set([joiner + name, name + joiner].flatMap((text) => graph.filesWithText(text)));
  const joined = new RegExp(String.raw`\b[a-z]\w*${joiner}\w*[a-z\d]\b`, 'gi');
  const isJoined = (word: string) => word.split(joiner).includes(name);
  return [...files].flatMap((file) => {
    const lines = graph.lines(file).filter((line) => line.includes(name));
    const words = new Set(lines.flatMap((line) => line.match(joined) ?? []).filter(isJoined));
    const links = words.size > 0 && graph.file(file) ? graph.edgesIn(file).filter((edge) => edge.name === name) : [];
    return [...words].flatMap((word) =>
      unlinkedIn(graph, file, word, ({ line, col, kind: stretch }) => {
        const isLinked = links.some((link) => link.line === line && link.col >= col && link.col < col + word.length);
        return !isLinked && (stretch === 'accounted' ? 'unresolved' : stretch);
      }),
    );
  });
}

/** A plain word is too common to follow beyond the files that name its holder. */
function filesThatMayMean(graph: Graph, name: string, holder: CodeSymbol): readonly string[] {
  const files = graph.filesWithWord(name);
  const namingHolder = isCompound(name) ? undefined : new Set(graph.filesWithWord(holder.name));
  return namingHolder ? files.filter((file) => namingHolder.has(file)) : files;
}
