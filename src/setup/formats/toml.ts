import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import {
  appendParagraph,
  cutParagraph,
  keepingServeFlags,
  lineEndOf,
  SERVER_NAME,
  splice,
  Uneditable,
  type Edit,
  type Launch,
} from './edit.js';
import { onOneLine } from './json-text.js';

type Table = Record<string, unknown>;

const OWN_HEADER = new RegExp(
  String.raw`(?<=^\uFEFF?)[ \t]*\[\s*["']?mcp_servers["']?\s*\.\s*["']?${SERVER_NAME}["']?\s*[\].]`,
  'm',
);
const ANY_HEADER = /\n[ \t]*\[\[?[\w\s."'-][^\n]*\][ \t]*(?:#.*)?\r?$/m;
const TRAILING_COMMENTS = /(?:\r?\n[ \t]*(?:#[^\r\n]*)?)*\r?$/;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const STRING_OR_LIST = String.raw`${STRING}|\[(?:${STRING}|#[^\n]*\n|[^\]"'#])*\]`;
const IN_BRACES = String.raw`${STRING}|[^{}"']`;
/** `mcp_servers = { … }` is closed: no header can add to it. */
const INLINE_SERVERS = /(?<=^\uFEFF?[ \t]*["']?mcp_servers["']?[ \t]*=[ \t]*\{)/m;
const OWN_INLINE = new RegExp(
  String.raw`(?<=^|[{,])[ \t]*["']?${SERVER_NAME}["']?[ \t]*=[ \t]*\{(?:${IN_BRACES}|\{(?:${IN_BRACES})*\})*\}`,
  'm',
);
const UNUSUAL = 'its servers are written in a way that cannot be changed safely';

/** Trigpoint's entry, and all the rest. */
function read(text: string): { entry: Table | undefined; rest: Table } {
  try {
    const { mcp_servers: servers, ...settings } = parse(text.replace(/^\uFEFF/, ''), { integersAsBigInt: 'asNeeded' });
    const { [SERVER_NAME]: entry, ...others } = (servers ?? {}) as Table;
    return { entry: entry as Table | undefined, rest: { settings, others } };
  } catch (error) {
    throw new Uneditable(`it is not valid TOML${error instanceof TomlError ? ` (line ${error.line})` : ''}`);
  }
}

/** The first of Trigpoint's tables, without the comments that lead to the next table. */
function ownTable(text: string): { start: number; end: number } | undefined {
  const start = text.search(OWN_HEADER);
  if (start < 0) return undefined;
  const [table = ''] = text.slice(start).split(ANY_HEADER, 1);
  return { start, end: start + table.replace(TRAILING_COMMENTS, '').length };
}

function ownInlineTable(text: string): { start: number; end: number } | undefined {
  const found = OWN_INLINE.exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

function tableOf({ command, args }: Launch): string {
  return `[mcp_servers.${SERVER_NAME}]\ncommand = ${onOneLine(command)}\nargs = ${onOneLine(args)}`;
}

function withEntry(text: string, launch: Launch): string {
  const inside = text.search(INLINE_SERVERS);
  if (inside < 0) return appendParagraph(text, tableOf(launch));
  const entry = ` ${SERVER_NAME} = { command = ${onOneLine(launch.command)}, args = ${onOneLine(launch.args)} }`;
  return splice(text, inside, inside, /^\s*\}/.test(text.slice(inside)) ? entry : `${entry},`);
}

/** One comma goes with it, or its line end where it has a line of its own. */
function withoutInlineEntry(text: string): string {
  const table = ownInlineTable(text);
  if (table === undefined) return text;
  const [before, after] = [text.slice(0, table.start), text.slice(table.end)];
  if (/^[ \t]*,/.test(after)) return before + after.slice(after.indexOf(',') + 1);
  return before.endsWith('\n') ? before + after.replace(/^[ \t]*\r?\n/, '') : before.replace(/,$/, '') + after;
}

function withValue(text: string, key: string, value: unknown): string {
  const table = ownTable(text) ?? ownInlineTable(text);
  if (table === undefined) throw new Uneditable(UNUSUAL);
  const lines = text.slice(table.start, table.end);
  const assignment = new RegExp(String.raw`(?<=(?:^|[{,])[ \t]*${key}[ \t]*=[ \t]*)(?:${STRING_OR_LIST})`, 'm');
  const changed = assignment.test(lines)
    ? lines.replace(assignment, () => onOneLine(value))
    : `${lines}${lineEndOf(text)}${key} = ${onOneLine(value)}`;
  return splice(text, table.start, table.end, changed);
}

/** The text is changed by pattern, so the parser must confirm that the change is the one that was meant. */
function confirmed(before: string, after: string, isMeant: (entry: Table | undefined) => boolean): string {
  try {
    const { entry, rest } = read(after);
    if (isMeant(entry) && isDeepStrictEqual(rest, read(before).rest)) return after;
  } catch {
    // The same refusal follows.
  }
  throw new Uneditable(UNUSUAL);
}

function add(text: string, launch: Launch): string {
  const { entry } = read(text);
  if (entry?.url !== undefined) throw new Uneditable(`it has a remote server named "${SERVER_NAME}"`);
  const wanted = keepingServeFlags(launch, entry?.args);
  let changed = entry === undefined ? withEntry(text, wanted) : text;
  for (const [key, value] of Object.entries(wanted)) {
    if (entry !== undefined && !isDeepStrictEqual(entry[key], value)) changed = withValue(changed, key, value);
  }
  return confirmed(text, changed, (made) => isDeepStrictEqual({ command: made?.command, args: made?.args }, wanted));
}

function remove(text: string): string {
  if (!text.includes(SERVER_NAME) || read(text).entry === undefined) return text;
  let rest = ownTable(text) ? text : withoutInlineEntry(text);
  for (let table = ownTable(rest); table !== undefined; table = ownTable(rest)) {
    rest = cutParagraph(rest, table.start, table.end);
  }
  return confirmed(text, rest, (entry) => entry === undefined);
}

export function tomlEdit(launch: Launch): Edit {
  return { what: 'the server', snippet: tableOf(launch), blank: '', add: (text) => add(text, launch), remove };
}
