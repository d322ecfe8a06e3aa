import { getNodeValue, parseTree } from 'jsonc-parser';
import type { Node } from 'jsonc-parser';
import { LRUCache } from 'lru-cache';
import type { RepositoryState } from '../framework.js';
import { DEEPEST_KEY, shortValue, withoutReplaced } from './settings.js';
import type { Setting } from './settings.js';

export const JSON_CONFIG = /(^|\/)(package|[tj]sconfig(\.[\w.-]+)?)\.json$/;

/** What `extends` merges key by key. Every other value is replaced as a whole. */
const MERGED_KEYS = /^(compilerOptions|watchOptions)$/;
const NOT_INHERITED = /^(extends|references)(\.|$)/;

/** Parsing is the dearest part of an edit's aftermath in a large monorepo, and these files rarely change. */
const parsed = new LRUCache<string, { text: string; settings: Setting[] }>({ max: 5000 });

/** The settings that a chain of files gives its last one, those that it inherits first. An ignored base shows no values. */
export function jsonSettings(
  chain: readonly string[],
  repository: RepositoryState,
  listed: ReadonlySet<string>,
): Setting[] {
  return chain
    .map((file, index) => {
      const text = repository.read(file) ?? '';
      if (parsed.get(file)?.text !== text) parsed.set(file, { text, settings: read(file, text) });
      const { settings } = parsed.get(file)!;
      if (index === chain.length - 1) return settings;
      const inherited = settings.filter(({ key }) => !NOT_INHERITED.test(key));
      const isIgnored = !/(^|\/)node_modules\//.test(file) && !listed.has(file);
      return isIgnored ? inherited.map((setting) => ({ ...setting, value: '…' })) : inherited;
    })
    .reduce((earlier, later) => withoutReplaced(earlier, later, (key) => MERGED_KEYS.test(key)));
}

function read(file: string, text: string): Setting[] {
  const settings: Setting[] = [];
  let line = 1;
  let counted = 0;
  const visit = (object: Node | undefined, keys: readonly string[]): void => {
    for (const property of object?.type === 'object' && keys.length < DEEPEST_KEY ? (object.children ?? []) : []) {
      const [name, value] = property.children ?? [];
      if (!name || !value) continue;
      line += text.slice(counted, name.offset).split('\n').length - 1;
      counted = name.offset;
      const key = [...keys, name.value].join('.');
      settings.push({ key, value: shortValue(JSON.stringify(getNodeValue(value))), file, line });
      visit(value, [...keys, name.value]);
    }
  };
  try {
    visit(parseTree(text, [], { allowTrailingComma: true }), []);
  } catch (error) {
    // Only nesting deep enough to overflow the stack throws, and the module rules have a note on that file.
    if (!(error instanceof RangeError)) throw error;
  }
  return settings;
}
