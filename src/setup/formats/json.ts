import { isDeepStrictEqual } from 'node:util';
import { getNodeValue, type Node } from 'jsonc-parser';
import { keepingServeFlags, lineEndOf, SERVER_NAME, splice, Uneditable, type Edit, type Launch } from './edit.js';
import { endOf, onOneLine, parseObject, valueIn, withoutProperty, withProperty } from './json-text.js';

/** How a client writes a server in JSON. */
interface JsonShape {
  /** The key of the object that holds the servers. */
  container: string;
  entry(launch: Launch): Record<string, unknown>;
}

const BLANK = '{}\n';
const LAUNCH_KEYS = ['command', 'args'];

function objectIn(object: Node, key: string): Node | undefined {
  const value = valueIn(object, key);
  if (value !== undefined && value.type !== 'object') throw new Uneditable(`its "${key}" is not an object`);
  return value;
}

function entryIn(text: string, shape: JsonShape): Node | undefined {
  const servers = objectIn(parseObject(text), shape.container);
  return servers && objectIn(servers, SERVER_NAME);
}

/** Changes how the entry starts the server, and nothing else in it. */
function relaunch(text: string, shape: JsonShape, launch: Launch): string {
  const existing = getNodeValue(entryIn(text, shape)!) as Record<string, unknown>;
  if ('url' in existing) throw new Uneditable(`it has a remote server named "${SERVER_NAME}"`);
  const wanted = shape.entry(keepingServeFlags(launch, existing.args ?? existing.command));
  let changed = text;
  for (const key of LAUNCH_KEYS) {
    if (!(key in wanted) || isDeepStrictEqual(existing[key], wanted[key])) continue;
    const entry = entryIn(changed, shape)!;
    const old = valueIn(entry, key);
    changed = old
      ? splice(changed, old.offset, endOf(old), onOneLine(wanted[key]))
      : withProperty(changed, entry, key, wanted[key]);
  }
  return changed;
}

function hasNoValue(text: string): boolean {
  return text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '').trim() === '';
}

function add(given: string, shape: JsonShape, launch: Launch): string {
  const lineEnd = lineEndOf(given);
  const text = hasNoValue(given) ? `${given}${/[^\n\uFEFF]$/.test(given) ? lineEnd : ''}{}${lineEnd}` : given;
  const root = parseObject(text);
  const unset = valueIn(root, shape.container);
  if (unset?.type === 'null') return add(splice(text, unset.offset, endOf(unset), '{}'), shape, launch);
  const servers = objectIn(root, shape.container);
  if (servers === undefined) return withProperty(text, root, shape.container, { [SERVER_NAME]: shape.entry(launch) });
  if (objectIn(servers, SERVER_NAME)) return relaunch(text, shape, launch);
  return withProperty(text, servers, SERVER_NAME, shape.entry(launch));
}

function remove(text: string, shape: JsonShape): string {
  const entry = text.includes(SERVER_NAME) && !hasNoValue(text) ? entryIn(text, shape) : undefined;
  if (entry === undefined) return text;
  const rest = withoutProperty(text, entry);
  const servers = objectIn(parseObject(rest), shape.container)!;
  return servers.length === '{}'.length ? withoutProperty(rest, servers) : rest;
}

/** No text is handed on that does not parse. */
function checked(before: string, after: string): string {
  if (after !== before) parseObject(after);
  return after;
}

export function jsonEdit(shape: JsonShape, launch: Launch): Edit {
  return {
    what: 'the server',
    snippet: add(BLANK, shape, launch).trimEnd(),
    blank: BLANK,
    add: (text) => checked(text, add(text, shape, launch)),
    remove: (text) => checked(text, remove(text, shape)),
  };
}
