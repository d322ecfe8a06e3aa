/** The parser tells where each table and value stands, so a change is a splice that leaves all other bytes alone. */
import { isDeepStrictEqual } from 'node:util';
import { getStaticTOMLValue, ParseError, parseTOML, type AST } from 'toml-eslint-parser';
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
type Definition = AST.TOMLTable | AST.TOMLKeyValue;
type Keys = readonly (string | number)[];

const SERVERS = 'mcp_servers';
const OWN_KEYS: Keys = [SERVERS, SERVER_NAME];
const UNUSUAL = 'its servers are written in a way that cannot be changed safely';

function treeOf(text: string): AST.TOMLProgram {
  try {
    // A space for the byte order mark keeps the offsets.
    return parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' });
  } catch (error) {
    throw new Uneditable(`it is not valid TOML${error instanceof ParseError ? ` (line ${error.lineNumber})` : ''}`);
  }
}

export function tomlSettings(text: string): Table {
  return getStaticTOMLValue(treeOf(text));
}

/** Trigpoint's entry, and all the rest. */
function read(text: string): { entry: Table | undefined; rest: Table } {
  const { [SERVERS]: servers, ...settings } = tomlSettings(text);
  const { [SERVER_NAME]: entry, ...others } = (servers ?? {}) as Table;
  return { entry: entry as Table | undefined, rest: { settings, others } };
}

/** Every table and assignment with its whole key, each before those within it. */
function definitionsIn(nodes: readonly Definition[], outer: Keys = []): { node: Definition; keys: Keys }[] {
  return nodes.flatMap((node) => {
    const keys = node.type === 'TOMLTable' ? node.resolvedKey : [...outer, ...getStaticTOMLValue(node.key)];
    const inner = node.type === 'TOMLTable' ? node.body : (inlineTableOf(node)?.body ?? []);
    return [{ node, keys }, ...definitionsIn(inner, keys)];
  });
}

function firstDefinition(text: string, fits: (keys: Keys) => boolean): Definition | undefined {
  return definitionsIn(treeOf(text).body[0].body).find(({ keys }) => fits(keys))?.node;
}

function definitionOf(text: string, wanted: Keys): Definition | undefined {
  return firstDefinition(text, (keys) => isDeepStrictEqual(keys, wanted));
}

function inlineTableOf(node: Definition | undefined): AST.TOMLInlineTable | undefined {
  return node?.type === 'TOMLKeyValue' && node.value.type === 'TOMLInlineTable' ? node.value : undefined;
}

/** Where the line ends that holds this offset, without its line end. */
function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

function intoInlineTable(text: string, { range, body }: AST.TOMLInlineTable, assignment: string): string {
  return splice(text, range[0] + 1, range[0] + 1, ` ${assignment}${body.length > 0 ? ',' : ''}`);
}

function assignmentsOf({ command, args }: Launch): string[] {
  return [`command = ${onOneLine(command)}`, `args = ${onOneLine(args)}`];
}

function tableOf(launch: Launch): string {
  return [`[${OWN_KEYS.join('.')}]`, ...assignmentsOf(launch)].join('\n');
}

function withEntry(text: string, launch: Launch): string {
  // An inline table is closed: no header can add to it.
  const servers = inlineTableOf(definitionOf(text, [SERVERS]));
  if (servers === undefined) return appendParagraph(text, tableOf(launch));
  return intoInlineTable(text, servers, `${SERVER_NAME} = { ${assignmentsOf(launch).join(', ')} }`);
}

function withValue(text: string, key: string, value: unknown): string {
  const written = onOneLine(value);
  const existing = definitionOf(text, [...OWN_KEYS, key]);
  if (existing?.type === 'TOMLKeyValue') return splice(text, ...existing.value.range, written);
  const entry = definitionOf(text, OWN_KEYS);
  const inline = inlineTableOf(entry);
  if (inline !== undefined) return intoInlineTable(text, inline, `${key} = ${written}`);
  if (entry === undefined) throw new Uneditable(UNUSUAL);
  const end = endOfLine(text, entry.range[1]);
  return splice(text, end, end, `${lineEndOf(text)}${key} = ${written}`);
}

/** Its lines go with it, or one comma where it is within braces. */
function without(text: string, { type, parent, range }: Definition): string {
  const start = text.slice(0, range[0]).replace(/[ \t]+$/, '').length;
  if (type === 'TOMLTable') return cutParagraph(text, start, endOfLine(text, range[1]));
  const [before, after] = [text.slice(0, start), text.slice(range[1])];
  if (parent.type !== 'TOMLInlineTable') return before + after.replace(/^.*\r?\n?/, '');
  return /^\s*,/.test(after) ? before + after.replace(/^\s*,/, '') : before.replace(/,$/, '') + after;
}

/** The parser must confirm that the change is the one that was meant, and the only one. */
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

function withoutEntry(text: string): string {
  const own = firstDefinition(text, (keys) => isDeepStrictEqual(keys.slice(0, OWN_KEYS.length), OWN_KEYS));
  return own === undefined ? text : withoutEntry(without(text, own));
}

function remove(text: string): string {
  return text.includes(SERVER_NAME) ? confirmed(text, withoutEntry(text), (entry) => entry === undefined) : text;
}

export function tomlEdit(launch: Launch): Edit {
  return { what: 'the server', snippet: tableOf(launch), blank: '', add: (text) => add(text, launch), remove };
}
