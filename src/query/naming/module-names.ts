/** Files, folders and packages by the names that imports give them: `app.models`, `crate::store`, `src/store`. */
import type { Graph } from '../../model/graph.js';
import type { PackageInfo } from '../../model/language.js';
import { baseName } from '../../model/paths.js';
import { isRootName, modulePathOf } from '../conventions.js';
import { foldersOf } from '../paths.js';
import { categoryOfFile } from '../category.js';

const MODULE_NAME = /^[\w@-]+(?:(?:[./]|::)[\w-]+)*$/;

/** The test for a path that ends in a module's name; none for what cannot be such a name. */
function endingTest(name: string): ((path: string) => boolean) | undefined {
  if (!MODULE_NAME.test(name)) return undefined;
  const ending = `/${name.replace(/^(\w+)::/, (start, root: string) => (isRootName(root) ? '' : start)).replace(/\.|::/g, '/')}`;
  return (path) => `/${path}`.endsWith(ending);
}

export function modulesNamed(graph: Graph, name: string): string[] {
  const endsInName = endingTest(name);
  if (!endsInName) return [];
  return graph.sourcePaths().filter((path) => endsInName(modulePathOf(path)) && graph.file(path));
}

/** The one folder that a name means. Tests often mirror the folders of the code, and are not meant. */
export function folderNamed(graph: Graph, name: string): string | undefined {
  const endsInName = endingTest(name);
  const folders = endsInName ? [...foldersOf(graph)].filter(endsInName) : [];
  const holdsCode = (folder: string) =>
    graph.sourcePaths().some((path) => path.startsWith(`${folder}/`) && categoryOfFile(graph, path) !== 'test');
  const meant = folders.length > 1 ? folders.filter(holdsCode) : folders;
  return meant.length === 1 ? meant[0] : undefined;
}

/** Each way to read a name as a package of the repository and a name within it: `gin.New`, `my_crate::Store::open`. */
export function packageReadings(graph: Graph, name: string): { home: PackageInfo; rest: string }[] {
  return graph.packages().flatMap((home) => {
    const short = baseName(home.name.replace(/\/v\d+$/, ''));
    const prefixes = [home.name, short, short.replaceAll('-', '_')].filter((prefix) => name.startsWith(prefix));
    const rests = prefixes.flatMap((prefix) => /^(?:[.#]|::)(.+)$/.exec(name.slice(prefix.length))?.[1] ?? []);
    return rests.slice(0, 1).map((rest) => ({ home, rest }));
  });
}
