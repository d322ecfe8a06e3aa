// Reads what `CREATE` and `ALTER TABLE … ADD` declare, in the dialects of PostgreSQL, MySQL, SQLite, SQL Server and Oracle.
import type { Item, Name, Outline } from '../outline.js';
import { isWord, itemOf, splitBefore, tokenize } from './tokens.js';
import type { Token } from './tokens.js';

const LEXICON = new RegExp(
  [
    /(?<comment>--.*|(?<=^|\n)#(?!\w).*|\/\*[^]*?(?:\*\/|$))/,
    // A dump is mostly rows of literals, which cost far less as one token each.
    /(?<=(?:values|\),)\s?)\((?:[\d\s.,-]|null|'[^'\\]*')+\),?/,
    // Only some dialects escape with a backslash, so before a quote that looks like the last it is a plain character.
    /(?<string>'(?:[^'\\]+|\\\\|\\'(?![\s,;)|])|\\|'')*'?)/,
    /(?<reset>;)|"[^"\n]*"|`[^`\n]*`|\[[\p{L}_][^[\]\n]*\]|\$\w*\$|[\p{L}\p{N}_#@]+(?:\$[\p{L}\p{N}_]+)*|\S/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'giu',
);

const KINDS = new Map<string, Item['kind']>([
  ['table', 'struct'],
  ['view', 'type'],
  ['type', 'type'],
  ['domain', 'type'],
  ['function', 'function'],
  ['procedure', 'function'],
  ['proc', 'function'],
  ['trigger', 'function'],
  ['sequence', 'variable'],
  ['index', 'constant'],
  ['schema', 'namespace'],
]);

/** The words between `CREATE` and the kind, as in `CREATE OR REPLACE DEFINER = a@b SQL SECURITY INVOKER VIEW`. */
const MOST_MODIFIERS = 16;
const BEFORE_NAME = /^(?:if|not|exists|only|concurrently|column)$/;
const CONSTRAINT = /^(?:constraint|primary|foreign|unique|check|like|fulltext|spatial|partition)$/;
/** These start a constraint in one dialect, and name a column in another. */
const MAY_BE_CONSTRAINT = /^(?:key|index|exclude|period)$/;
const STARTS_BODY = /^(?:as|is|begin|\$\w*\$)$/;
const NO_FUNCTION = /^(?:in|as|and|or|not|on|if|exists|values|select|from|where|join|using|then|when|return|over)$/;

const wordOf = (token: Token | undefined): string => token?.text.toLowerCase() ?? '';

export function read(text: string): Outline {
  const { tokens, outline } = tokenize(text, LEXICON);
  for (const statement of statementsIn(tokens, text)) {
    if (wordOf(statement[0]) === 'create') readCreation(statement, outline);
    else if (wordOf(statement[0]) === 'alter' && wordOf(statement[1]) === 'table') readAlteration(statement, outline);
  }
  return outline;
}

/** The body of a routine holds statements of its own, and SQL Server needs no semicolons. */
function statementsIn(tokens: readonly Token[], text: string): Token[][] {
  let [depth, quote, isRoutine] = [0, '', false];
  return splitBefore(tokens, (token, at) => {
    const [word, before] = [wordOf(token), wordOf(tokens[at - 1])];
    const isAtMargin = (text[token.start - 1] ?? '\n') === '\n';
    const starts =
      quote === '' && ((before === ';' && depth <= 0) || (isAtMargin && /^(?:create|go|delimiter)$/.test(word)));
    const startsToo = word === 'alter' && wordOf(tokens[at + 1]) === 'table' && !isRoutine;
    if (starts || startsToo || at === 0) {
      [depth, isRoutine] = [0, word === 'create' && kindIn(tokens.slice(at, at + MOST_MODIFIERS))?.kind === 'function'];
    } else if (isRoutine && word.startsWith('$')) {
      if (word === quote) quote = '';
      else if (before === 'as' && word.length > 1) quote ||= word;
    } else if (isRoutine && quote === '') depth += nestingOf(word, before, wordOf(tokens[at + 1]));
    return starts || startsToo;
  });
}

function nestingOf(word: string, before: string, after: string): number {
  if (word === 'end') return /^(?:if|loop|while|repeat)$/.test(after) ? 0 : -1;
  return Number((word === 'begin' && !after.startsWith('tran')) || (word === 'case' && before !== 'end'));
}

function kindIn(statement: readonly Token[]): { kind: Item['kind']; at: number } | undefined {
  const at = statement
    .slice(0, MOST_MODIFIERS)
    .findIndex((token) => /^(?:on|for|as|;)$/i.test(token.text) || KINDS.has(wordOf(token)));
  const kind = KINDS.get(wordOf(statement[at]));
  return kind && { kind, at };
}

function readCreation(statement: readonly Token[], outline: Outline): void {
  const { kind, at = 0 } = kindIn(statement) ?? {};
  const path = pathAt(statement, at + 1);
  if (!kind || !path || wordOf(statement[path.next - 1]) === 'on') return;
  const rest = statement.slice(path.next);
  const columns = kind === 'struct' && rest[0]?.text === '(' ? rest[0] : undefined;
  const body =
    columns ?? (wordOf(statement[at]) === 'type' ? undefined : rest.find((one) => STARTS_BODY.test(wordOf(one))));
  outline.items.push({ ...itemOf(kind, path.name, statement, body), qualifier: path.qualifier });
  for (const column of listIn(columns?.inner ?? [])) readColumn(column, 0, outline);
  if (kind === 'function') readCalls(rest, outline);
}

function readAlteration(statement: readonly Token[], outline: Outline): void {
  const table = pathAt(statement, 2);
  if (!table) return;
  outline.items.push({ ...itemOf('block', table.name, statement), qualifier: table.qualifier });
  for (const change of listIn(statement.slice(table.next))) {
    if (wordOf(change[0]) !== 'add') continue;
    if (change[1]?.inner) for (const column of listIn(change[1].inner)) readColumn(column, 0, outline);
    else readColumn(change, 1, outline);
  }
}

function readColumn(written: readonly Token[], at: number, outline: Outline): void {
  const word = wordOf(written[at]);
  // A constraint lists columns in its brackets, where a type has a size.
  const listsColumns = written.slice(at + 1, at + 4).some(({ inner }) => inner && nameIn(inner[0]));
  if (CONSTRAINT.test(word) || (MAY_BE_CONSTRAINT.test(word) && listsColumns)) return;
  const column = pathAt(written, at);
  if (column) outline.items.push(itemOf('field', column.name, written));
}

function readCalls(body: readonly Token[], outline: Outline): void {
  const lists = [body];
  // The loop also visits what it adds.
  for (const tokens of lists) {
    for (const [at, token] of tokens.entries()) {
      if (token.inner) lists.push(token.inner);
      const isCalled = tokens[at + 1]?.text === '(' || /^exec(?:ute)?$/.test(wordOf(tokens[at - 1]));
      if (isCalled && isWord(token) && !NO_FUNCTION.test(wordOf(token))) outline.calls.push(token);
    }
  }
}

/** The parts between commas. */
function listIn(tokens: readonly Token[]): Token[][] {
  return splitBefore(tokens, (_, at) => tokens[at - 1]?.text === ',');
}

/** A name such as `billing."invoices"`, and the place after it. */
function pathAt(tokens: readonly Token[], start: number): { name: Name; qualifier: string; next: number } | undefined {
  let at = start;
  while (BEFORE_NAME.test(wordOf(tokens[at]))) at++;
  const qualifiers: string[] = [];
  for (; tokens[at + 1]?.text === '.'; at += 2) qualifiers.push(nameIn(tokens[at])?.text ?? '');
  const name = nameIn(tokens[at]);
  return name && { name, qualifier: qualifiers.join('.'), next: at + 1 };
}

function nameIn(token: Token | undefined): Name | undefined {
  if (token && /^["`[].+.$/.test(token.text)) return { text: token.text.slice(1, -1), start: token.start + 1 };
  return isWord(token) ? token : undefined;
}
