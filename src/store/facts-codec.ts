import type { FileFacts, FileOutline, Reference } from '../model/facts.js';
import type { EdgeKind } from '../model/symbols.js';
import type { Term } from '../model/terms.js';
import { packText, unpackText, Packer, Unpacker } from './bytes.js';
import { wholeOutline } from './shapes.js';
import { packTerms, unpackTerms } from './terms-codec.js';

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
  packTerms(packer, terms);
  packReferences(packer, references);
  return { outline: packText(JSON.stringify(outline)), bodies: packer.finish(), text: packText(text) };
}

export function unpackOutline(outline: unknown): StoredOutline {
  return wholeOutline(JSON.parse(unpackText(outline)) as StoredOutline);
}

export function unpackFacts(outline: StoredOutline, bodies: unknown): StoredFacts {
  const unpacker = new Unpacker(bodies);
  return Object.assign(new UnpackedFacts(unpackTerms(unpacker), unpacker), outline);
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
