/** What could add to the answers that are not lists of uses. Each picks the mentions that bear on its question. */
import type { Graph } from '../../model/graph.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { languageIn, modulePathOf } from '../conventions.js';
import { uniqueBy } from '../collections.js';
import { Dispatch } from '../trace/dispatch.js';
import { lineKey } from '../places.js';
import type { Scope } from '../places.js';
import { directUses } from '../trace/uses.js';
import { isInCode, mentionsOf, mentionsOfWord } from './mentions.js';
import type { Mention } from './mentions.js';
import { possibleImplementations } from './partial-fits.js';
import { possibleAt } from './possible-uses.js';
import type { UnlinkedName } from './unlinked.js';
import { verdictOn } from './verdict.js';
import type { Completeness } from './verdict.js';

const DATA_FILE = /\.(?:json\w?|ya?ml|toml|ini|csv|lock)$/;
/** How many of a path's last steps are searched for mentions. */
const MOST_STEPS_BACK = 25;

/** A subtype or an override is declared in code, so only code that was not parsed can hide one. */
export function mayDeclare({ why, file }: UnlinkedName): boolean {
  return why === 'macro' || (why === 'unread' && !DATA_FILE.test(file));
}

export function completenessOfSubtypes(graph: Graph, symbols: readonly CodeSymbol[], scope: Scope = {}): Completeness {
  const mentions = mentionsOf(graph, symbols).filter(mayDeclare);
  const possible = symbols
    .flatMap((symbol) => possibleImplementations(graph, symbol))
    .map((subtype) => possibleAt(graph, 'implements', subtype.name, { ...subtype, col: 1 }, subtype.id));
  return verdictOn(graph, { possible, mentions }, symbols, scope);
}

/** A file may be loaded by a page, a manifest, a script or a string that holds its path. */
export function completenessOfImporters(graph: Graph, symbols: readonly CodeSymbol[], scope: Scope = {}): Completeness {
  const mentions = symbols[0]?.kind === 'file' ? mentionsOfModule(graph, symbols[0].file) : mentionsOf(graph, symbols);
  return verdictOn(graph, { mentions: mentions.filter((one) => mayImport(graph, one)) }, symbols, scope);
}

export function completenessOfFolder(graph: Graph, folder: string, scope: Scope): Completeness {
  const mentions = mentionsOfPath(graph, folder, '/').filter(({ file }) => !isUnder(file, folder));
  return verdictOn(graph, { mentions: mentions.filter((one) => mayImport(graph, one)) }, [], scope);
}

/** The imports of an outlined language are not read, so whatever names a file's declarations may import it. */
function mentionsOfModule(graph: Graph, file: string): Mention[] {
  const byPath = mentionsOfFile(graph, file);
  if (!languageIn(graph, file)?.isOutlined) return byPath;
  const offered = graph.symbolsIn(file, []).filter(({ parent, visibility }) => !parent && visibility !== 'private');
  const byName = mentionsOf(graph, offered, []).filter((mention) => mention.file !== file);
  return uniqueBy([...byPath, ...byName], lineKey);
}

function mentionsOfFile(graph: Graph, file: string): Mention[] {
  const module = modulePathOf(file);
  return mentionsOfPath(graph, module, file.slice(module.length)).filter((mention) => mention.file !== file);
}

/** Where the last part of a path stands after its parent, before its `ending`, or as a whole string. */
function mentionsOfPath(graph: Graph, path: string, ending: string): Mention[] {
  const [word, parent] = [baseName(path), baseName(folderOf(path))];
  return mentionsOfWord(graph, word, ({ col, source }) => {
    const [before, after] = [source.slice(0, col - 1), source.slice(col - 1 + word.length)];
    const isUnderParent = parent !== '' && (before.endsWith(`${parent}/`) || before.endsWith(`${parent}.`));
    const isWhole = /["'`/]$/.test(before.slice(-1)) && /^["'`:]/.test(after);
    return isUnderParent || isWhole || after.startsWith(ending);
  });
}

/** An import whose target is known is a link: to this file or to another. */
function mayImport(graph: Graph, mention: Mention): boolean {
  const { file, line, why } = mention;
  if (!isInCode(mention) || why === 'unresolved') return false;
  const imports = graph.outlineOf(file)?.imports.filter((one) => one.line === line && one.form !== 'implied') ?? [];
  return imports.every(({ specifier }) => graph.modulesOf(file).get(specifier)?.kind === 'missing');
}

/** A path that was not found may end in a mention of the target, or of one of its nearest callers. */
export function completenessOfPaths(graph: Graph, targets: readonly CodeSymbol[], scope: Scope = {}): Completeness {
  const dispatch = new Dispatch(graph);
  const steps = new Map(targets.map((symbol) => [symbol.id, symbol]));
  const mentions = mentionsOf(graph, targets).filter(isInCode);
  let isCut = false;
  // The loop also visits what it adds.
  for (const symbol of steps.values()) {
    if (isCut) break;
    for (const { kind, from, category } of directUses(graph, [symbol], dispatch, false)) {
      if (kind !== 'call' || category === 'test' || steps.has(from.id)) continue;
      isCut ||= steps.size >= MOST_STEPS_BACK;
      if (isCut) break;
      steps.set(from.id, from);
      mentions.push(...mentionsOf(graph, [from]).filter(({ likely }) => likely));
    }
  }
  const verdict = verdictOn(graph, { mentions: uniqueBy(mentions, lineKey) }, targets, scope);
  return { ...verdict, complete: verdict.complete && !isCut };
}
