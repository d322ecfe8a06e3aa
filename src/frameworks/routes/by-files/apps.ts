// Next.js, SvelteKit, React Router and Nuxt take their routes from the names of files. This folder is what they share.
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { baseName, folderOf } from '../../../model/paths.js';
import { escapeRegExp } from '../../../model/words.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { App, RepositoryState, Serving } from '../../framework.js';

export interface Signs {
  /** Packages that an application depends on. */
  dependencies: readonly string[];
  /** The name of its configuration file. */
  config: RegExp;
  /** Its command. A package whose scripts build it without that belongs to another tool. */
  command?: RegExp;
}

/** The folders of a framework's applications. */
export function appFolders(repository: RepositoryState, { dependencies, config, command }: Signs): string[] {
  const depending = repository.graph.packages().filter((each) => {
    const used = each.dependencies.filter((name) => dependencies.includes(name));
    if (used.length === 0) return false;
    const { peerDependencies, scripts } = parse(repository.read(each.manifest) ?? '') ?? {};
    const isBuiltOtherwise = command && scripts?.build && !command.test(Object.values(scripts).join(' '));
    // A library for the framework names it as a peer, and its `pages` folder is no application.
    return !isBuiltOtherwise && used.every((name) => peerDependencies?.[name] === undefined);
  });
  const configured = repository.files.filter((file) => file.includes('.config.') && config.test(baseName(file)));
  return [...new Set([...depending.map(({ folder }) => folder), ...configured.map(folderOf)])].sort();
}

export function appOf(framework: string, folder: string, serving: Serving, { graph }: RepositoryState): App {
  // A page at `/test` does not make the application a test's.
  const typical = serving.routes.find(({ file }) => graph.file(file)?.test === false) ?? serving.routes[0];
  return { framework, folder, file: typical?.file ?? within(folder, 'package.json'), picksByPath: true, ...serving };
}

/** The files below a folder, relative to it. */
export function filesIn(folder: string, { files }: RepositoryState): string[] {
  const start = folder === '' ? '' : `${folder}/`;
  return files.filter((file) => file.startsWith(start)).map((file) => file.slice(start.length));
}

/** The path of something in a folder. The root is the empty string. */
export function within(...parts: string[]): string {
  return path.posix.join(...parts).replace(/^\.$|\/$/, '');
}

export function withoutEnding(file: string): string {
  return file.replace(/\.\w+$/, '');
}

/** A folder and those above it, the outermost first, which is the empty string. */
export function foldersDownTo(folder: string): string[] {
  return folder === '' ? [''] : [...foldersDownTo(folderOf(folder)), folder];
}

const SCRIPT_ENDINGS = ['ts', 'tsx', 'js', 'jsx', 'mts', 'mjs', 'cts', 'cjs'];

/** The script with this path, whatever its ending. */
export function scriptAt(stem: string, { graph }: RepositoryState): string | undefined {
  return SCRIPT_ENDINGS.map((ending) => `${stem}.${ending}`).find((file) => graph.file(file));
}

/** Terms have no lines, so an entry of a table is found by a string that it holds. */
export function lineOfString(
  file: string,
  text: string,
  { graph }: RepositoryState,
  after = '',
  otherwise = 1,
): number {
  const written = text.split(UNKNOWN_TEXT)[0]!.replaceAll('\\', '\\\\');
  const literal = new RegExp(`['"\`]${escapeRegExp(written)}(['"\`]|\\$\\{)`);
  const holds = (line: string): boolean => literal.test(line.slice(Math.max(0, line.indexOf(after))));
  return graph.lines(file).findIndex(holds) + 1 || otherwise;
}
