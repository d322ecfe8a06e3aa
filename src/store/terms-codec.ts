import { interned } from '../model/interned.js';
import type { Signature, Term } from '../model/terms.js';
import type { Packer, Unpacker } from './bytes.js';
import { wholeSignature } from './shapes.js';

/** The low two bits of a packed value say what it is. Terms are nearly all ids, names and lists of those. */
const ID = 0;
const STRING = 1;
const LIST = 2;
const JSON_TEXT = 3;
const LARGEST_ID = 2 ** 28;

export function packTerms(packer: Packer, terms: readonly Term[]): void {
  packer.number(terms.length);
  for (const term of terms) {
    packer.number(term.length);
    packer.string(term[0]);
    for (let index = 1; index < term.length; index++) packValue(packer, term[index]);
  }
}

export function unpackTerms(unpacker: Unpacker): Term[] {
  const terms: Term[] = [];
  const tags: string[] = [];
  for (let left = unpacker.number(); left > 0; left--) {
    const length = unpacker.number();
    const index = unpacker.number();
    const term = unpackTerm(unpacker, (tags[index] ??= interned(unpacker.strings[index]!)), length) as Term;
    if (term[0] === 'function') term[1] = wholeSignature(term[1] as Signature);
    terms.push(term);
  }
  return terms;
}

function packValue(packer: Packer, value: unknown): void {
  if (typeof value === 'number' && Number.isInteger(value) && value >= -1 && value < LARGEST_ID) {
    packer.number(((value + 1) << 2) | ID);
  } else if (typeof value === 'string') {
    packer.number((packer.indexOf(value) << 2) | STRING);
  } else if (Array.isArray(value)) {
    packer.number((value.length << 2) | LIST);
    for (let index = 0; index < value.length; index++) packValue(packer, value[index]);
  } else {
    packer.number((packer.indexOf(JSON.stringify(value) ?? '') << 2) | JSON_TEXT);
  }
}

/** There are millions of terms, and a literal is the quickest and smallest way to make a list. */
function unpackTerm(from: Unpacker, tag: string, length: number): unknown[] {
  const first = unpackValue(from);
  if (length === 2) return [tag, first];
  const second = unpackValue(from);
  if (length === 3) return [tag, first, second];
  const third = unpackValue(from);
  return length === 4 ? [tag, first, second, third] : [tag, first, second, third, unpackValue(from)];
}

function unpackValue(unpacker: Unpacker): unknown {
  const packed = unpacker.number();
  const payload = packed >> 2;
  switch (packed & 3) {
    case ID:
      return payload - 1;
    case STRING:
      return unpacker.strings[payload];
    case LIST:
      return unpackList(unpacker, payload);
    default:
      return unpacker.strings[payload] === '' ? undefined : JSON.parse(unpacker.strings[payload]!);
  }
}

function unpackList(unpacker: Unpacker, length: number): unknown[] {
  // A list that grows by `push` keeps room for seventeen items.
  // oxlint-disable-next-line unicorn/no-new-array
  const list = new Array<unknown>(length);
  for (let index = 0; index < length; index++) list[index] = unpackValue(unpacker);
  return list;
}
