/** The declarations that can be deleted. Where in doubt, one is left out. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { Language } from '../../model/language.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { Unlinked } from '../../model/unseen-uses.js';
import { codeOf } from '../trace/callees.js';
import { completenessOf, verdictOn } from '../completeness/verdict.js';
import type { Completeness } from '../completeness/verdict.js';
import { ownerOf, partsOf } from '../hierarchy.js';
import { scopeFilter } from '../places.js';
import type { Scope } from '../places.js';
import { isSample, categoryOf, categoryOfFile } from '../category.js';
import { twinsOf } from '../trace/twins.js';
import { canStandAlone, mayBeCalledByShape } from './standalone.js';

export interface Unused {
  /** By position, without what lies inside another. */
  symbols: CodeSymbol[];
  /** What was not searched. It keeps off the list whatever it could use. */
  completeness: Completeness;
}

/** Tests read such files as text, whatever their language takes for a test. */
const TEST_DATA = /(?:^|\/)_*(?:tests?|testdata|fixtures?)_*\//;

/** `part` is a part of the names that are wanted. */
export function unusedOf(graph: Graph, scope: Scope, part = ''): Unused {
  const isInScope = scopeFilter(graph, scope);
  const mayBeUsedUnseen = unseenUsesIn(graph);
  const files = graph.files().filter(({ path, valuesHidden }) => {
    return (
      isInScope({ file: path }) &&
      !valuesHidden &&
      categoryOfFile(graph, path) === 'source' &&
      !isSample(path) &&
      !TEST_DATA.test(path)
    );
  });
  const unused = files
    .flatMap(({ path }) => graph.symbolsIn(path))
    .filter((symbol) => symbol.qualifiedName.toLowerCase().includes(part.toLowerCase()))
    .filter((symbol) => seemsUnlinked(graph, symbol) && categoryOf(graph, symbol) === 'source')
    .filter((symbol) => canStandAlone(graph, symbol) && !mayBeUsedUnseen(symbol))
    .filter((symbol) => isUnused(graph, symbol, mayBeUsedUnseen));
  const ids = new Set(unused.map(({ id }) => id));
  return {
    symbols: unused.filter((symbol) => !ids.has(ownerOf(graph, symbol)?.id ?? '')),
    completeness: verdictOn(graph, { mentions: [] }, []),
  };
}

function unseenUsesIn(graph: Graph): (symbol: CodeSymbol) => boolean {
  const rules = new Map<Language, ((unlinked: Unlinked) => boolean) | undefined>();
  return (symbol) => {
    const language = languageOf(symbol.file);
    if (!language) return true;
    if (!rules.has(language)) rules.set(language, language.unseenUses?.(graph));
    const owner = ownerOf(graph, symbol);
    return rules.get(language)?.({ symbol, owner: owner && isTypeKind(owner.kind) ? owner : undefined }) ?? true;
  };
}

/** A quick test that spares the compiler the names that are plainly used. */
function seemsUnlinked(graph: Graph, symbol: CodeSymbol): boolean {
  const users = graph.quickUseCount(symbol);
  if (users === 0 || users > 1) return users === 0;
  const uses = graph.quickEdgesIn(symbol.file).filter(({ to }) => to === symbol.id);
  const inside = new Set(uses.length > 0 ? codeOf(graph, symbol).map(({ id }) => id) : []);
  return uses.length > 0 && uses.every(({ from, kind }) => inside.has(from) || kind === 'declares');
}

/** What it holds goes with it, so nothing may need any of that: an extension method is called without its class. */
function isUnused(graph: Graph, symbol: CodeSymbol, mayBeUsedUnseen: (symbol: CodeSymbol) => boolean): boolean {
  const declarations = [...partsOf(graph, symbol), ...twinsOf(graph, symbol)];
  const inside = declarations.flatMap((one) => codeOf(graph, one));
  const ids = new Set(inside.map(({ id }) => id));
  const isLinked = (one: CodeSymbol) => graph.edgesTo(one).some(({ from, kind }) => !ids.has(from) && kind !== 'doc');
  if (inside.some(isLinked) || mayBeCalledByShape(graph, symbol)) return false;
  const methods = isTypeKind(symbol.kind) ? inside.filter(({ kind }) => kind === 'method') : [];
  const needsNoType = ({ flags }: CodeSymbol) => flags & (Flag.Static | Flag.Extension);
  if (methods.some((method) => method.decorators || (needsNoType(method) && mayBeUsedUnseen(method)))) return false;
  return completenessOf(graph, [...declarations, ...methods.filter(({ flags }) => flags & Flag.Extension)]).complete;
}
