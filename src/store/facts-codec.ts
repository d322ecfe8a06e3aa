import type { FileFacts, FileOutline, Reference } from '../model/facts.js';
import type { EdgeKind } from '../model/symbols.js';
import type { Term } from '../model/terms.js';
import { packText, unpackText, Packer, Unpacker } from './bytes.js';

/** All that is kept of one text, in parts that are read apart. */
export interface PackedFacts {
  outline: Uint8Array;
  bodies: Uint8Array;
  text: Uint8Array;
}

export type StoredOutline = FileOutline & { lines: number };
export type StoredFacts = FileFacts & StoredOutline;

export function packFacts({ terms, references, ...outline }: StoredFacts, text: string): PackedFacts {
  const packer = new Packer();
  packValue(packer, terms);
  packReferences(packer, references);
  return { outline: packText(JSON.stringify(outline)), bodies: packer.finish(), text: packText(text) };
}

export function unpackOutline(outline: unknown): StoredOutline {
  return JSON.parse(unpackText(outline)) as StoredOutline;
}

export function unpackFacts(outline: StoredOutline, bodies: unknown): StoredFacts {
  const unpacker = new Unpacker(bodies);
  return Object.assign(new UnpackedFacts(unpackValue(unpacker) as Term[], unpacker), outline);
}

/** References matter only while their own file is resolved, so just those that were last asked for are kept unpacked. */
class UnpackedFacts {
  private static last: { owner: UnpackedFacts; references: Reference[] } | undefined;
  readonly #unpacker: Unpacker;
  readonly #start: number;

  constructor(
    readonly terms: Term[],
    unpacker: Unpacker,
  ) {
    this.#unpacker = unpacker;
    this.#start = unpacker.position;
  }

  get references(): Reference[] {
    if (UnpackedFacts.last?.owner !== this) {
      this.#unpacker.position = this.#start;
      UnpackedFacts.last = { owner: this, references: unpackReferences(this.#unpacker) };
    }
    return UnpackedFacts.last.references;
  }
}

/** The low two bits of a packed value say what it is. Terms are nearly all ids, names and lists of those. */
const ID = 0;
const STRING = 1;
const LIST = 2;
const JSON_TEXT = 3;
const LARGEST_ID = 2 ** 28;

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
  // A list that grows by `push` keeps room for seventeen items, and there are millions of them.
  // oxlint-disable-next-line unicorn/no-new-array
  const list = new Array<unknown>(length);
  for (let index = 0; index < length; index++) list[index] = unpackValue(unpacker);
  return list;
}

function packReferences(packer: Packer, references: readonly Reference[]): void {
  packer.number(references.length);
  let previous = { line: 0, offset: 0 };
  for (const reference of references) {
    packer.string(reference.kind);
    packer.signed(reference.term);
    packer.string(reference.name);
    packer.signed(reference.line - previous.line);
    packer.number(reference.col);
    packer.signed(reference.offset - previous.offset);
    packer.signed(reference.from);
    packer.number(reference.flags);
    previous = reference;
  }
}

function unpackReferences(unpacker: Unpacker): Reference[] {
  const references: Reference[] = [];
  let line = 0;
  let offset = 0;
  for (let left = unpacker.number(); left > 0; left--) {
    references.push({
      kind: unpacker.string() as EdgeKind,
      term: unpacker.signed(),
      name: unpacker.string(),
      line: (line += unpacker.signed()),
      col: unpacker.number(),
      offset: (offset += unpacker.signed()),
      from: unpacker.signed(),
      flags: unpacker.number(),
    });
  }
  return references;
}
