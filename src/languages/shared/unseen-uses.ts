/** What the languages' rules for unseen uses have in common. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { PackageInfo } from '../../model/language.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import type { Unlinked } from '../../model/unseen-uses.js';

const SAMPLES = /(?:^|\/)(?:_?examples?|samples?|demos?|bench\w*|tools|scripts)\//;

export function textOf(graph: Graph, path: string | undefined): string {
  return path === undefined ? '' : graph.lines(path).join('\n');
}

/** The nearest package around a file, among those with such a manifest. */
export function packageAround(graph: Graph, file: string, manifest: RegExp): PackageInfo | undefined {
  const around = graph.packages().filter((one) => manifest.test(one.manifest) && isUnder(file, one.folder));
  return around.sort((a, b) => b.folder.length - a.folder.length)[0];
}

/** Code in another package could name it. */
export function isVisibleOutside({ symbol, owner }: Unlinked): boolean {
  return [symbol, owner].every((one) => one?.visibility !== 'private' && one?.visibility !== 'internal');
}

export function isProgramFile(graph: Graph, path: string): boolean {
  return !graph.file(path)?.test && !SAMPLES.test(path);
}

/** Whether the repository's own code in a language has a function of this name. */
export function hasEntryPoint(graph: Graph, family: string, name: string): boolean {
  return graph.symbolsNamed(name).some(({ file }) => graph.file(file)?.family === family && isProgramFile(graph, file));
}

export function anyFileSays(graph: Graph, files: RegExp, text: RegExp): boolean {
  return graph.textFiles().some((path) => files.test(path) && text.test(textOf(graph, path)));
}

/**
 * Whether something may load a module by its path and look into it. One that nothing imports is taken for dead only in
 * a folder of modules that are imported, and if no other file spells its name.
 */
export function loadingByPath(graph: Graph, family: string): (path: string) => boolean {
  const modules = graph.files().filter((file) => file.family === family && !file.test);
  const byFolder = groupBy(modules, ({ path }) => folderOf(path));
  const isImported = (path: string) => graph.edgesTo(graph.symbol(path)!).some(({ file }) => !graph.file(file)?.test);
  const known = new Map<string, boolean>();
  const isLoaded = (path: string): boolean => {
    if (isImported(path)) return false;
    const siblings = (byFolder.get(folderOf(path)) ?? []).filter((other) => other.path !== path);
    if (
      folderOf(path) === '' ||
      siblings.filter((other) => isImported(other.path)).length * 2 < Math.max(1, siblings.length)
    )
      return true;
    return graph.filesWithWord(baseName(path).replace(/\..*/, '')).some((file) => file !== path);
  };
  return (path) => known.get(path) ?? known.set(path, isLoaded(path)).get(path)!;
}

/** Whether a name stands alone in some code, and not only before a dot: then all that it holds is handed on. */
export function isUsedWhole(lines: readonly string[], name: string, bindingLine: number): boolean {
  const whole = new RegExp(String.raw`(?<![\w$/'"-]|[^.]\.)${name.replaceAll('$', '\\$')}(?![\w$.'"/-])`);
  return lines.some(
    (text, index) => index + 1 !== bindingLine && !/^\s*(?:\/\/|\/?\*|#|import |from )/.test(text) && whole.test(text),
  );
}
