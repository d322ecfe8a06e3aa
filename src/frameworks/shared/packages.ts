import type { Graph } from '../../model/graph.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';

/** The folder of the innermost package around a file; the empty string for the root. */
export function packageFolderOf(file: string, graph: Graph): string {
  const folders = graph.packages().map(({ folder }) => folder);
  return folders.filter((folder) => file.startsWith(`${folder}/`)).sort((a, b) => b.length - a.length)[0] ?? '';
}

/** Those in the same package as a file, or else all. */
export function nearest<Item extends { file: string }>(
  items: readonly Item[],
  from: string,
  graph: Graph,
): readonly Item[] {
  if (items.length < 2) return items;
  const folder = packageFolderOf(from, graph);
  const near = items.filter(({ file }) => packageFolderOf(file, graph) === folder);
  return near.length > 0 ? near : items;
}

export function importsAny(file: ResolvedFile, packages: RegExp): boolean {
  return file.facts.imports.some(({ specifier }) => packages.test(specifier));
}

/** The name under which one of these packages exports what a call calls, however the file has renamed it. */
export function calledExport(call: Expression, packages: RegExp): string | undefined {
  const origin = call.asCall()?.callee.origin();
  return origin && packages.test(origin.package ?? '') ? origin.path.at(-1) : undefined;
}
