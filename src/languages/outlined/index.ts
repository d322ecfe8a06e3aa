// Languages of which only the declarations are read. No use in them is ever resolved.
import type { Extractor } from '../../model/language.js';
import type { ProfiledLanguage } from '../../resolve/index.js';
import { defineProfile } from '../../resolve/profile.js';
import type { GrammarRules } from './grammar-reader.js';
import type { Outline } from './outline.js';
import bash from './queries/bash.scm';
import dart from './queries/dart.scm';
import elixir from './queries/elixir.scm';
import lua from './queries/lua.scm';
import scala from './queries/scala.scm';
import swift from './queries/swift.scm';
import zig from './queries/zig.scm';

type LoadReader = () => Promise<(text: string) => Outline>;

const TEST_FOLDER = /(?:^|\/)(?:tests?|spec|testdata|__tests__)\//;

const profile = defineProfile({ types: { array: '', string: '' } });

function byGrammar(rules: GrammarRules): LoadReader {
  return async () => (await import('./grammar-reader.js')).createReader(rules);
}

function outlined(id: string, endings: string, loadReader: LoadReader, testPath?: RegExp): ProfiledLanguage {
  return {
    id,
    dialects: Object.fromEntries(endings.split(' ').map((ending) => [ending, id])),
    names: { [id]: id },
    isOutlined: true,
    async loadExtractor(): Promise<Extractor> {
      const [read, { factsOf }] = await Promise.all([loadReader(), import('./outline.js')]);
      return (text) => factsOf(text, read(text));
    },
    createModuleRules: () => ({ resolve: () => ({ kind: 'missing' }), packages: () => [], notes: () => [] }),
    sketch: () => ({}),
    otherNames: () => ({}),
    isTestFile: (path) => TEST_FOLDER.test(path) || testPath?.test(path) === true,
    conventions: { qualifiesBySpace: true },
    prelude: { dialect: id, text: '' },
    profile,
  };
}

export const outlinedLanguages: readonly ProfiledLanguage[] = [
  outlined(
    'swift',
    '.swift',
    byGrammar({ grammar: 'swift', query: swift, privateHead: /\b(?:file)?private\s/ }),
    /Tests\/|(?:Tests?|Spec)\.swift$/,
  ),
  outlined(
    'dart',
    '.dart',
    byGrammar({ grammar: 'dart', query: dart, privateHead: /(?<![\w$])_[\w$]*$/ }),
    /_test\.dart$|(?:^|\/)(?:integration_test|test_driver)\//,
  ),
  outlined(
    'scala',
    '.scala .sc',
    byGrammar({ grammar: 'scala', query: scala, privateHead: /^(?:\w+ )*private\s/ }),
    /(?:^|\/)src\/it\//,
  ),
  outlined(
    'elixir',
    '.ex .exs',
    byGrammar({
      grammar: 'elixir',
      query: elixir,
      privateHead: /^(?:def(?:macro|guard|n)?p|@typep)\s/,
      hasClauses: true,
    }),
    /_test\.exs$/,
  ),
  outlined('lua', '.lua', byGrammar({ grammar: 'lua', query: lua, privateHead: /^local\s/ }), /_(?:spec|test)\.lua$/),
  outlined(
    'zig',
    '.zig',
    byGrammar({ grammar: 'zig', query: zig, privateHead: /^(?:(?:no)?inline )?(?:fn|const|var)\s/ }),
    /(?:^|[/_])tests?\.zig$/,
  ),
  outlined('bash', '.sh .bash', byGrammar({ grammar: 'bash', query: bash }), /[_.-]test\.(?:ba)?sh$/),
  outlined('protobuf', '.proto', async () => (await import('./schemas/protobuf.js')).read),
  outlined('sql', '.sql', async () => (await import('./schemas/sql.js')).read),
  outlined('graphql', '.graphql .graphqls .gql', async () => (await import('./schemas/graphql.js')).read),
];
