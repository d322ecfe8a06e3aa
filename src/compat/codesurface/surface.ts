import picomatch from 'picomatch';
import { readTextInside } from '../../files/read.js';
import type { Graph } from '../../model/graph.js';
import { isUnder } from '../../model/paths.js';
import { bestFirst } from '../../query/collections.js';
import { categoryOf } from '../../query/category.js';
import { wordsOf } from '../../query/naming/symbol-names.js';
import { relativePath } from '../shared/paths.js';
import { recordsOf, type ApiRecord } from './records.js';
import { recordsWithWords } from './word-index.js';

export interface SurfaceSettings {
  /** A language family. */
  language?: string;
  exclude: readonly string[];
}

export interface RecordFilter {
  file_path?: string;
  include_tests?: boolean;
}

/** The public API of the files that count. */
export class Surface {
  readonly files: ReadonlySet<string>;

  constructor(
    readonly graph: Graph,
    { language, exclude }: SurfaceSettings,
  ) {
    const listed = (readTextInside(graph.root, '.codesurfaceignore') ?? '').split('\n').map((line) => line.trim());
    const globs = [...exclude, ...listed].filter((glob) => glob !== '' && !glob.startsWith('#'));
    // Unlike in .gitignore, a glob must match the whole path, and `*` crosses folders.
    const isIgnored = picomatch(
      globs.map((glob) => glob.replace(/\/$/, '/*')),
      { bash: true, dot: true, nonegate: true },
    );
    const counted = graph.files().filter(({ path, family }) => (language ?? family) === family && !isIgnored(path));
    this.files = new Set(counted.map(({ path }) => path));
  }

  records(filter: RecordFilter): ApiRecord[] {
    return [...recordsOf(this.graph).values()].flat().filter(this.test(filter));
  }

  /** All words are required, the last as a prefix. An exact name comes first, and vendored code last. */
  search(query: string, filter: RecordFilter): ApiRecord[] {
    const { graph } = this;
    const words = wordsOf(query);
    const isWanted = this.test(filter);
    const matches = [...recordsWithWords(graph, words)].filter(([record]) => isWanted(record));
    const best = matches.reduce((most, [, score]) => Math.max(most, score), 0);
    return bestFirst(matches, ([{ symbol, fqn, type }, score]) => {
      const names = [symbol.name, symbol.qualifiedName, fqn, fqn.replace(/\(.*/, '')];
      const isExact = names.some((name) => wordsOf(name).join() === words.join());
      const isOwn = categoryOf(graph, symbol) === 'source';
      return score / best + (isExact ? 1 : 0) + (isOwn ? 2 : 0) + (type === 'type' ? 0.2 : 0);
    }).map(([record]) => record);
  }

  private test({ file_path: written, include_tests: withTests }: RecordFilter): (record: ApiRecord) => boolean {
    const folder = relativePath(this.graph.root, written ?? '');
    return ({ symbol: { file }, isTest }) =>
      folder !== undefined && isUnder(file, folder) && this.files.has(file) && (withTests === true || !isTest);
  }
}
