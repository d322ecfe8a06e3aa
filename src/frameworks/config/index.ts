import { TsconfigLoader } from '../../languages/typescript/modules/tsconfig.js';
import type { Graph } from '../../model/graph.js';
import { escapeRegExp } from '../../model/words.js';
import type { Framework } from '../framework.js';
import { JSON_CONFIG, jsonSettings } from './json.js';
import { COMPUTED, scriptSettings } from './scripts.js';
import type { ScriptSetting } from './scripts.js';
import { shortValue, symbolsOfSettings } from './settings.js';
import type { Setting } from './settings.js';

/** Sample projects inside tests have manifests that configure nothing. */
const FIXTURES = /(^|\/)(__)?(fixtures?|testdata)(__)?\//;

/** The keys of tsconfig, package.json and `*.config.*` files, with their final values and the places that set them. */
export const config: Framework<ScriptSetting[]> = {
  observer: scriptSettings,
  assemble(findings, repository) {
    const listed = new Set(repository.files.filter((file) => file.endsWith('.json')));
    const jsonFiles = [...listed].filter((file) => JSON_CONFIG.test(file) && !FIXTURES.test(file));
    const tsconfigs = TsconfigLoader.over(repository);
    const chainOf = (file: string): string[] => (file.endsWith('package.json') ? [file] : tsconfigs.chainOf(file));
    const symbols = [
      ...jsonFiles.flatMap((file) => symbolsOfSettings(file, jsonSettings(chainOf(file), repository, listed))),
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
  const written = setting.value === COMPUTED ? sourceOfValue(lines[row] ?? '', trail.at(-1) ?? '') : undefined;
  return { ...setting, value: written ?? setting.value, line: row + 1 };
}

function setsKey(line: string, key: string): boolean {
  return valueStart(line, key) !== undefined;
}

/** What follows a key in a line that sets it, from the colon, the equals sign or the like on. */
function valueStart(line: string, key: string): string | undefined {
  if (!line.includes(key)) return undefined;
  const setting = new RegExp(
    `(?:^|[\\s{,])['"]?${escapeRegExp(key)}['"]?\\s*(?=[:(,}]|$)|\\.${escapeRegExp(key)}\\s*(?==[^=])`,
  );
  const match = /^\s*(\/\/|\*|\/\*)/.test(line) ? null : setting.exec(line);
  return match ? line.slice(match.index + match[0].length) : undefined;
}

/** The code of a value that ends in the line of its key. */
function sourceOfValue(line: string, key: string): string | undefined {
  const rest = /^[:=](.*)/.exec(valueStart(line, key) ?? '')?.[1] ?? '';
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/(['"`])(?:\\.|(?!\1)[^\\])*\1|\/\/|[^]|$/g)) {
    if (/^[([{]$/.test(token)) depth++;
    else if (depth === 0 && /^([,;)\]}]|\/\/|)$/.test(token))
      return shortValue(rest.slice(0, index).trim()) || undefined;
    else if (/^[)\]}]$/.test(token)) depth--;
  }
  return undefined;
}
