import zlib from 'node:zlib';
import { DamagedIndex } from './errors.js';

const CHECKSUM_BYTES = 4;

/** Setting zlib up costs more than compressing a short text saves. */
const SHORTEST_COMPRESSED = 12_000;
const PLAIN = Uint8Array.of(0);
const DEFLATED = Uint8Array.of(1);

export function asBuffer(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

/** Joins parts behind a checksum. SQLite notices damage to its own structure only, never to a value. */
export function seal(...parts: (Uint8Array | string)[]): Buffer {
  const sealed = Buffer.allocUnsafe(parts.reduce((sum, part) => sum + Buffer.byteLength(part), CHECKSUM_BYTES));
  let position = CHECKSUM_BYTES;
  for (const part of parts) {
    if (typeof part !== 'string') sealed.set(part, position);
    position += typeof part === 'string' ? sealed.write(part, position) : part.length;
  }
  sealed.writeUInt32LE(zlib.crc32(sealed.subarray(CHECKSUM_BYTES)));
  return sealed;
}

export function lengthBytes(length: number): Uint8Array {
  return Uint8Array.of(length, length >> 8, length >> 16, length >> 24);
}

export function unseal(sealed: unknown): Buffer {
  if (!(sealed instanceof Uint8Array) || sealed.length < CHECKSUM_BYTES) throw new DamagedIndex('a row is missing');
  const bytes = asBuffer(sealed);
  const content = bytes.subarray(CHECKSUM_BYTES);
  if (zlib.crc32(content) !== bytes.readUInt32LE()) throw new DamagedIndex('a checksum does not match');
  return content;
}

export function packText(text: string): Buffer {
  return text.length < SHORTEST_COMPRESSED
    ? seal(PLAIN, text)
    : seal(DEFLATED, zlib.deflateRawSync(text, { level: 1 }));
}

export function unpackText(sealed: unknown): string {
  const bytes = unseal(sealed);
  return bytes[0] === PLAIN[0] ? bytes.toString('utf8', 1) : zlib.inflateRawSync(bytes.subarray(1)).toString();
}

/** Packing never pauses, so all packers can fill the same space. */
let scratch = new Uint8Array(65_536);

/** Writes small whole numbers in as few bytes as they need, and each distinct string once. */
export class Packer {
  private bytes = scratch;
  private length = 0;
  private readonly strings = new Map<string, number>();

  /** From 0 to 2³² - 1. */
  number(value: number): void {
    if (this.length + 5 > this.bytes.length) {
      const larger = new Uint8Array(this.bytes.length * 4);
      larger.set(this.bytes);
      this.bytes = scratch = larger;
    }
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = (rest & 0x7f) | 0x80;
    this.bytes[this.length++] = rest;
  }

  signed(value: number): void {
    this.number((value << 1) ^ (value >> 31));
  }

  string(value: string): void {
    this.number(this.indexOf(value));
  }

  indexOf(value: string): number {
    let index = this.strings.get(value);
    if (index === undefined) this.strings.set(value, (index = this.strings.size));
    return index;
  }

  finish(): Buffer {
    const strings = JSON.stringify([...this.strings.keys()]);
    return seal(lengthBytes(Buffer.byteLength(strings)), strings, this.bytes.subarray(0, this.length));
  }
}

export class Unpacker {
  readonly strings: readonly string[];
  private readonly bytes: Buffer;
  /** Where the next number starts. */
  position: number;

  constructor(sealed: unknown) {
    this.bytes = unseal(sealed);
    this.position = 4 + this.bytes.readUInt32LE();
    this.strings = JSON.parse(this.bytes.toString('utf8', 4, this.position)) as string[];
  }

  number(): number {
    let byte = this.bytes[this.position++]!;
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = this.bytes[this.position++]!;
      value |= (byte & 0x7f) << shift;
    }
    return value;
  }

  signed(): number {
    const value = this.number();
    return (value >>> 1) ^ -(value & 1);
  }

  string(): string {
    return this.strings[this.number()]!;
  }
}
