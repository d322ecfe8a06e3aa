// jsonc-parser's own `modify` reformats the lines around a change, which no removal could undo.
import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { lineEndOf, splice, Uneditable } from './edit.js';

/** The object at the top of a JSON text that may have comments, trailing commas and a byte order mark. */
export function parseObject(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error !== undefined) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw new Uneditable(`it is not valid JSON (${printParseErrorCode(error.error)} on line ${line})`);
  }
  if (root?.type !== 'object') throw new Uneditable('it does not hold a JSON object');
  return root;
}

export function valueIn(object: Node, key: string): Node | undefined {
  const properties = object.children?.filter((property) => property.children?.[0]?.value === key) ?? [];
  if (properties.length > 1) throw new Uneditable(`it has the key "${key}" twice`);
  return properties[0]?.children?.[1];
}

export function endOf(node: Node): number {
  return node.offset + node.length;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** Where the white space before an offset starts. */
function spaceStart(text: string, offset: number): number {
  return text.slice(0, offset).trimEnd().length;
}

export function onOneLine(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(onOneLine).join(', ')}]` : JSON.stringify(value);
}

function laidOut(value: unknown, lineStart: string, step: string): string {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return onOneLine(value);
  const inner = lineStart + step;
  const properties = Object.entries(value).map(([key, each]) => `${inner}"${key}": ${laidOut(each, inner, step)}`);
  return `{${properties.join(',')}${lineStart}}`;
}

/** Adds a last property, in the layout of its neighbours. */
export function withProperty(text: string, object: Node, key: string, value: unknown): string {
  const last = object.children?.at(-1);
  const closingBrace = endOf(object) - 1;
  const place = spaceStart(text, closingBrace);
  const isMultiline = text.slice(object.offset, closingBrace).includes('\n');
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outerStart = lineEndOf(text) + indentAt(text, object.offset);
  const lineStart = last === undefined ? outerStart + step : lineEndOf(text) + indentAt(text, last.offset);
  const ownLines = `${lineStart}"${key}": ${laidOut(value, lineStart, step)}`;
  if (last === undefined) return splice(text, place, place, isMultiline ? ownLines : ownLines + outerStart);

  const property = isMultiline ? ownLines : ` "${key}": ${JSON.stringify(value)}`;
  if (commaAfter(text, last) !== undefined) return splice(text, place, place, `${property},`);
  return splice(splice(text, place, place, property), endOf(last), endOf(last), ',');
}

/** Removes the property that has this value, with one comma. Comments beside it stay. */
export function withoutProperty(text: string, value: Node): string {
  const property = value.parent!;
  const object = property.parent!;
  const siblings = object.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const ownComma = commaAfter(text, property);

  let rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  const gap = spaceStart(text, property.offset);
  // What follows on the property's last line must not move up into a line comment.
  const between = text.slice(previous === undefined ? object.offset : endOf(previous), gap);
  const keepsGap = /\/\/.*$/.test(between) && !/^[ \t]*\r?\n/.test(rest.slice(endOf(property)));
  rest = splice(rest, keepsGap ? property.offset : gap, endOf(property));

  if (previous !== undefined && ownComma === undefined) {
    const comma = commaAfter(text, previous)!;
    return splice(rest, comma, comma + 1);
  }
  return rest.slice(0, object.offset) + rest.slice(object.offset).replace(/^\{\s*\}/, '{}');
}
