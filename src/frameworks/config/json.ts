import path from 'node:path';
import { getNodeValue, parseTree } from 'jsonc-parser';
import type { Node } from 'jsonc-parser';
import type { RepositoryState } from '../framework.js';
import { DEEPEST_KEY, MOST_KEYS, shortValue, withoutReplaced } from './settings.js';
import type { Setting } from './settings.js';

export const JSON_CONFIG = /(^|\/)(package|[tj]sconfig(\.[\w.-]+)?)\.json$/;

/** What `extends` merges key by key. Every other value is replaced as a whole. */
const MERGED_KEYS = /^(compilerOptions|watchOptions)$/;
const NOT_INHERITED = /^(extends|references)(\.|$)/;

/** Parsing is the dearest part of an edit's aftermath in a large monorepo, and these files rarely change. */
const parsed = new Map<string, { text: string; settings: Setting[]; bases: string[] }>();
const MOST_PARSED = 5000;

/** All settings of a JSON file, those that it inherits first. */
export function jsonSettings(file: string, repository: RepositoryState, below: readonly string[] = []): Setting[] {
  const text = below.includes(file) ? undefined : repository.read(file);
  if (text === undefined) return [];
  if (parsed.size > MOST_PARSED) parsed.clear();
  if (parsed.get(file)?.text !== text) parsed.set(file, { text, ...read(file, text) });
  const { settings, bases } = parsed.get(file)!;
  const inherited = bases.flatMap((base) => {
    const found = baseFile(base, file, repository);
    return found === undefined
      ? []
      : [jsonSettings(found, repository, [...below, file]).filter(({ key }) => !NOT_INHERITED.test(key))];
  });
  return [...inherited, settings].reduce((earlier, later) =>
    withoutReplaced(earlier, later, (key) => MERGED_KEYS.test(key)),
  );
}

function read(file: string, text: string): { settings: Setting[]; bases: string[] } {
  const settings: Setting[] = [];
  const bases: string[] = [];
  let line = 1;
  let counted = 0;
  const visit = (object: Node | undefined, keys: readonly string[]): void => {
    for (const property of object?.type === 'object' && keys.length < DEEPEST_KEY ? (object.children ?? []) : []) {
      const [name, value] = property.children ?? [];
      if (!name || !value || settings.length >= MOST_KEYS) continue;
      line += text.slice(counted, name.offset).split('\n').length - 1;
      counted = name.offset;
      const key = [...keys, name.value].join('.');
      settings.push({ key, value: shortValue(JSON.stringify(getNodeValue(value))), file, line });
      if (key === 'extends' && !file.endsWith('package.json')) bases.push(...[getNodeValue(value)].flat().map(String));
      visit(value, [...keys, name.value]);
    }
  };
  try {
    visit(parseTree(text, [], { allowTrailingComma: true }), []);
  } catch (error) {
    // Only nesting deep enough to overflow the stack throws, and the module rules have a note on that file.
    if (!(error instanceof RangeError)) throw error;
  }
  return { settings, bases };
}

/** A relative file, or one of a workspace package or an installed one. */
function baseFile(written: string, from: string, repository: RepositoryState): string | undefined {
  const folder = path.posix.dirname(from);
  const places = [path.posix.join(folder, written)];
  if (!written.startsWith('.')) {
    const own = repository.graph.packages().find(({ name }) => written === name || written.startsWith(`${name}/`));
    const above = folder.split('/').map((_, index, parts) => parts.slice(0, parts.length - index).join('/'));
    const installed = [...above, ''].map((parent) => path.posix.join(parent, 'node_modules', written));
    places.splice(
      0,
      1,
      ...(own ? [path.posix.join(own.folder, written.slice(own.name.length + 1))] : []),
      ...installed,
    );
  }
  const candidates = places.flatMap((place) =>
    place.endsWith('.json') ? [place] : [`${place}.json`, `${place}/tsconfig.json`],
  );
  return candidates.find((candidate) => repository.probe(candidate) === 'file');
}
