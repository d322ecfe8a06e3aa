/** What Jest and Vitest run for tests that do not import it: set-up files and manual mocks. */
import path from 'node:path';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, foldersAround, isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';

const SET_UP_KEYS = ['setupFiles', 'setupFilesAfterEnv', 'globalSetup', 'globalTeardown', 'testEnvironment'];
const SET_UP_ENTRY = new RegExp(String.raw`\b(?:${SET_UP_KEYS.join('|')})["']?\s*:\s*(\[[^\]]*\]|.*)`, 'g');
const STRING = /["'`]([^"'`\n]+)["'`]/g;
/** Without a factory. */
const MOCK_CALL = /\b(?:jest|vi)\s*\.(?:mock|doMock)\(\s*(?:import\(\s*)?["'`]([^"'`]+)["'`]\s*\)/g;
const RUNNABLE = /(?:[.-](?:test|spec)|(?:^|\/)(?:__tests__|tests?)\/.*)\.[cm]?[jt]sx?$/;

export function testsRunning({ file, parent, kind }: CodeSymbol, graph: Graph): string[] | undefined {
  if (parent !== undefined || kind === 'test') return undefined;
  if (/(?:^|\/)__mocks__\//.test(file)) return testsMocking(file, graph);
  const folders = (setUpFiles(graph).get(moduleOf(file)) ?? []).map(({ folder }) => folder);
  // Create React App loads this file unasked.
  if (/(?:^|\/)src\/setupTests\.\w+$/.test(file)) folders.push(folderOf(file));
  return folders.length === 0 ? undefined : folders.flatMap((folder) => testsUnder(folder, graph));
}

function moduleOf(file: string): string {
  return file.replace(/(?:\/index)?\.[cm]?[jt]sx?$/, '');
}

function testsUnder(folder: string, graph: Graph): string[] {
  return graph.textFiles().filter((file) => isUnder(file, folder) && RUNNABLE.test(file));
}

const knownSetUps = new WeakMap<object, Map<string, { folder: string }[]>>();

/** By module, the folders whose tests it sets up. A configuration may lie below its `rootDir`. */
function setUpFiles(graph: Graph): Map<string, { folder: string }[]> {
  const known = knownSetUps.get(graph.revision);
  if (known) return known;
  const configurations = new Set(SET_UP_KEYS.flatMap((key) => graph.filesWithWord(key)));
  const entries = [...configurations]
    .filter((file) => /jest|vite|^package\.json$|\.config\./.test(baseName(file)) && !/\.mdx?$/.test(file))
    .flatMap((file) =>
      [...graph.lines(file).join('\n').matchAll(SET_UP_ENTRY)]
        .flatMap(([, value]) => [...value!.matchAll(STRING)])
        .flatMap(([, written]) =>
          foldersAround(file).map((folder) => {
            return { folder, module: moduleOf(path.posix.join(folder, written!.replace(/^<rootDir>\/?/, ''))) };
          }),
        ),
    );
  const byModule = groupBy(entries, ({ module }) => module);
  knownSetUps.set(graph.revision, byModule);
  return byModule;
}

/** A module's mock serves the files that ask for it. Jest gives that of a package to all tests. */
function testsMocking(mock: string, graph: Graph): string[] {
  const [, folder = '', name] = /^(?:(.*)\/)?__mocks__\/(.*)$/.exec(moduleOf(mock)) ?? [];
  if (name === undefined) return [];
  const mocked = path.posix.join(folder, name);
  const isMocked = (specifier: string, from: string) =>
    specifier.startsWith('.')
      ? moduleOf(path.posix.join(folderOf(from), specifier)) === mocked
      : `/${mocked}`.endsWith(`/${moduleOf(specifier).replace(/^[@~#$][\w-]*\//, '')}`);
  const askers = graph.filesWithText(baseName(name)).filter((file) => {
    const calls = graph.file(file) ? [...graph.lines(file).join('\n').matchAll(MOCK_CALL)] : [];
    return calls.some(([, specifier]) => isMocked(specifier!, file));
  });
  const isOfPackage = !graph.textFiles().some((file) => moduleOf(file) === mocked);
  return isOfPackage ? [...askers, ...testsUnder(folder, graph)] : askers;
}
