/** What pytest runs for tests that do not name it. */
import type { Graph } from '../../model/graph.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { indexOfWord } from '../../model/words.js';

const TEST_MODULE = /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/;
const SETTINGS = /(?:^|\/)(?:pyproject\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.(?:cfg|py))$/;
const MODULE_SET_UP = /^(?:pytestmark|(?:setup|teardown)_(?:module|function)|(?:setUp|tearDown)Module)$/;
const CLASS_SET_UP = /^(?:pytestmark|(?:setup|teardown)_(?:method|class))$/;

export function testsRunning(symbol: CodeSymbol, graph: Graph): string[] | undefined {
  const { name, kind, file, parent, decorators = [] } = symbol;
  const fixture = decorators.find((decorator) => /\bfixture\b/.test(decorator));
  const isAutomatic = /\bautouse\s*=\s*True\b/.test(fixture ?? '');
  if (parent !== undefined) return isAutomatic || CLASS_SET_UP.test(name) ? [parent] : fixture ? [] : undefined;
  if (MODULE_SET_UP.test(name)) return [file];
  if (kind === 'file') return isConftest(file) ? testsUnder([folderOf(file)], graph) : undefined;
  if (isAutomatic || name.startsWith('pytest_')) {
    const loaders = loadersOf(file, graph);
    const folders = [...loaders.filter(isConftest), ...pluginSettings(file, graph)].map(folderOf);
    return [...loaders.filter((path) => TEST_MODULE.test(path)), ...testsUnder(folders, graph)];
  }
  return fixture === undefined ? undefined : testsBySettings(symbol, graph);
}

function isConftest(path: string): boolean {
  return baseName(path) === 'conftest.py';
}

function testsUnder(folders: readonly string[], graph: Graph): string[] {
  if (folders.length === 0) return [];
  return graph.textFiles().filter((path) => TEST_MODULE.test(path) && folders.some((folder) => isUnder(path, folder)));
}

/** The module, and those that import it or list it in `pytest_plugins`. */
function loadersOf(file: string, graph: Graph): string[] {
  const imports = graph.edgesTo(graph.symbol(file)!).filter(({ kind }) => kind === 'import');
  return [file, ...imports.map((edge) => edge.file)];
}

/** The settings that load a module as a plug-in, by `-p` or by an entry point. */
function pluginSettings(file: string, graph: Graph): string[] {
  const module = `.${file.replace(/(?:\/__init__)?\.py$/, '').replaceAll('/', '.')}`;
  return graph.filesWithWord(module.split('.').at(-1)!).filter((path) => {
    const text = SETTINGS.test(path) ? graph.lines(path).join('\n') : '';
    const entryPoints = /pytest11\b[^]*?(?=\n\s*\[|\n\n|$)/.exec(text)?.[0] ?? '';
    const plugins = [...text.matchAll(/-p["',\s]+([\w.]+)/g), ...entryPoints.matchAll(/=\s*["']?([\w.]+)/g)];
    return plugins.some(([, plugin]) => module.endsWith(`.${plugin}`));
  });
}

/** Settings may give a fixture to every test, or offer a plug-in's to whatever names it. */
function testsBySettings({ name, file }: CodeSymbol, graph: Graph): string[] {
  const holders = graph.filesWithWord(name);
  const isForAll = (path: string) =>
    indexOfWord(/^usefixtures\s*=.*(?:\n[ \t].*)*/m.exec(graph.lines(path).join('\n'))?.[0] ?? '', name) >= 0;
  const folders = pluginSettings(file, graph).map(folderOf);
  const askers = holders
    .filter((path) => path !== file && folders.some((folder) => isUnder(path, folder)))
    .flatMap((path) => graph.symbolsIn(path))
    .filter(({ signature = '', decorators = [] }) => indexOfWord([signature, ...decorators].join(' '), name) >= 0);
  const forAll = holders.filter((path) => SETTINGS.test(path) && isForAll(path)).map(folderOf);
  return [...askers.map(({ id }) => id), ...testsUnder(forAll, graph)];
}
