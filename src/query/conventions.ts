/** Questions name no language: they ask the language of a file for its conventions. */
import { languageOf, languageOfDialect, languages } from '../languages/index.js';
import type { Conventions } from '../model/conventions.js';
import type { Graph } from '../model/graph.js';
import { baseName, folderOf, withoutEnding } from '../model/paths.js';
import type { ProfiledLanguage } from '../resolve/index.js';

/** The language of an indexed file. A script has no ending to tell it by. */
export function languageIn(graph: Graph, file: string): ProfiledLanguage | undefined {
  const dialect = graph.file(file)?.dialect;
  return dialect === undefined ? undefined : languageOfDialect(dialect);
}

export function conventionsOf(graph: Graph, file: string): Conventions {
  return languageIn(graph, file)?.conventions ?? {};
}

/** Whether the first part of a qualified name stands for the root of a package, and so names nothing. */
export function isRootName(part: string | undefined): boolean {
  return part !== undefined && languages.some(({ conventions }) => conventions.rootName === part);
}

export function standsForFolder(file: string): boolean {
  return withoutEnding(baseName(file)) === languageOf(file)?.conventions.folderFile;
}

/** The path by which a file is imported: its own without the ending, or that of the folder that it stands for. */
export function modulePathOf(file: string): string {
  return (standsForFolder(file) && folderOf(file)) || file.replace(/\.[^./]*$/, '');
}

/** Whether the code of one file can name that of the other. */
export function isSameFamily(graph: Graph, one: string, other: string): boolean {
  return graph.file(one)?.family === graph.file(other)?.family;
}
