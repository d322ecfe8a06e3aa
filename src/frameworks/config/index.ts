import type { Graph } from '../../model/graph.js';
import type { Framework } from '../framework.js';
import { JSON_CONFIG, jsonSettings } from './json.js';
import { scriptSettings } from './scripts.js';
import type { ScriptSetting } from './scripts.js';
import { symbolsOfSettings } from './settings.js';
import type { Setting } from './settings.js';

/** Sample projects inside tests have manifests that configure nothing. */
const FIXTURES = /(^|\/)(__)?(fixtures?|testdata)(__)?\//;

/** The keys of tsconfig, package.json and `*.config.*` files, with their final values and the places that set them. */
export const config: Framework<ScriptSetting[]> = {
  observer: scriptSettings,
  assemble(findings, repository) {
    const jsonFiles = repository.files.filter(
      (file) => file.endsWith('.json') && JSON_CONFIG.test(file) && !FIXTURES.test(file),
    );
    const symbols = [
      ...jsonFiles.flatMap((file) => symbolsOfSettings(file, jsonSettings(file, repository))),
      ...[...findings].flatMap(([file, settings]) =>
        symbolsOfSettings(
          file,
          settings.map((setting) => placed(setting, repository.graph)),
        ),
      ),
    ];
    return { symbols };
  },
};

function placed({ trail, ...setting }: ScriptSetting, graph: Graph): Setting {
  const lines = graph.lines(setting.file);
  let row = setting.line - 1;
  for (const key of trail) {
    const found = lines.findIndex((line, index) => index >= row && setsKey(line, key));
    if (found >= 0) row = found;
  }
  return { ...setting, line: row + 1 };
}

function setsKey(line: string, key: string): boolean {
  const pieces = /^\s*(\/\/|\*|\/\*)/.test(line) ? [] : line.split(key);
  return pieces.some(
    (after, index) => index > 0 && /(^|[\s{,])['"]?$/.test(pieces[index - 1]!) && /^['"]?\s*([:(,}]|$)/.test(after),
  );
}
