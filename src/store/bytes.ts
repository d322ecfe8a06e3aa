import zlib from 'node:zlib';
import { DamagedIndex } from './errors.js';

const CHECKSUM_BYTES = 4;

export function asBuffer(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

/** Joins parts behind a checksum. SQLite notices damage to its own structure only, never to a value. */
export function seal(...parts: Uint8Array[]): Buffer {
  const sealed = Buffer.concat([new Uint8Array(CHECKSUM_BYTES), ...parts]);
  sealed.writeUInt32LE(zlib.crc32(sealed.subarray(CHECKSUM_BYTES)));
  return sealed;
}

export function unseal(sealed: unknown): Buffer {
  if (!(sealed instanceof Uint8Array) || sealed.length < CHECKSUM_BYTES) throw new DamagedIndex('a row is missing');
  const bytes = asBuffer(sealed);
  const content = bytes.subarray(CHECKSUM_BYTES);
  if (zlib.crc32(content) !== bytes.readUInt32LE()) throw new DamagedIndex('a checksum does not match');
  return content;
}

export function compressText(text: string): Buffer {
  return seal(zlib.deflateRawSync(text, { level: 1 }));
}

export function expandText(sealed: unknown): string {
  return zlib.inflateRawSync(unseal(sealed)).toString();
}

/** Writes small whole numbers in as few bytes as they need, and each distinct string once. */
export class Packer {
  private bytes = new Uint8Array(4_096);
  private length = 0;
  private readonly strings = new Map<string, number>();

  /** From 0 to 2³² - 1. */
  number(value: number): void {
    if (this.length + 5 > this.bytes.length) {
      const larger = new Uint8Array(this.bytes.length * 4);
      larger.set(this.bytes);
      this.bytes = larger;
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
    const strings = Buffer.from(JSON.stringify([...this.strings.keys()]));
    return seal(asBuffer(Uint32Array.of(strings.length)), strings, this.bytes.subarray(0, this.length));
  }
}

export class Unpacker {
  readonly strings: readonly string[];
  private readonly bytes: Buffer;
  private position: number;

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
