import { isUtf8 } from 'node:buffer';

const SAMPLE_BYTES = 512;

/** The text of a file however it was saved: without a byte order mark, and with `\n` alone between its lines. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeCharacters(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  // Some DOS tools end a file with Ctrl-Z.
  const end = text.endsWith('\x1a') ? -1 : undefined;
  const content = text.slice(text.startsWith('\ufeff') ? 1 : 0, end);
  return content.includes('\r') ? content.replace(/\r\r\n|\r\n?/g, '\n') : content;
}

export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();
  return lines;
}

export function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < text.length - 1; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

function decodeCharacters(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (order !== undefined) {
    const units = Buffer.from(bytes.subarray(0, bytes.length & ~1));
    return (order === 'big' ? units.swap16() : units).toString('utf16le');
  }
  const text = bytes.toString('utf8');
  return isUtf8(bytes) || isMostlyUtf8(text) ? text : new TextDecoder('windows-1252').decode(bytes);
}

/** By the byte order mark, or else by the zero bytes that ASCII leaves in every other place. */
function utf16Order(bytes: Buffer): 'little' | 'big' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'little';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'big';
  if (bytes[0] !== 0 && bytes[1] !== 0) return undefined;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (parity: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (odd > sample.length / 4 && even < odd / 8) return 'little';
  return even > sample.length / 4 && odd < even / 8 ? 'big' : undefined;
}

/** One stray byte must not garble every other accent in the file. */
function isMostlyUtf8(text: string): boolean {
  const invalid = text.match(/\ufffd/g)?.length ?? 0;
  const valid = text.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  return valid >= invalid;
}
