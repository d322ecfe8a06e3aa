import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Iconv from 'iconv-lite';
import type * as Chardet from 'jschardet';

// Both take longer to load than most answers take, and a repository in UTF-8 needs neither.
const load = createRequire(import.meta.url);
const iconv = (): typeof Iconv => load('iconv-lite');
const chardet = (): typeof Chardet => load('jschardet');

const UTF8 = 'utf-8';

/** What editors save by default. Offered every code page, the detector takes `José` for Polish. */
const CANDIDATES = 'utf-8 utf-16 utf-16-le utf-16-be windows-1252 windows-1251 cp932 euc-jp gb18030 big5 cp949';

/** Python's and Ruby's declaration, in the first or second line. Emacs adds the kind of line end to the name. */
const CODING_LINE = /^(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/;
/** The library knows these names too, though they tell nothing of the letters beyond ASCII. */
const NO_CODE_PAGE = /^(?:utf|ucs|(?:us-)?ascii|binary|hex|base64)/i;
const HEAD_BYTES = 512;
const ASCII_IN_SAMPLE = 64;

/** The encoding that a file declares, or else the one that it is found to have. */
export function encodingOf(bytes: Uint8Array): string {
  const buffer = bufferOf(bytes);
  const declared = CODING_LINE.exec(buffer.toString('latin1', 0, HEAD_BYTES))?.[1]?.replace(/-(?:unix|dos|mac)$/, '');
  if (declared !== undefined && !NO_CODE_PAGE.test(declared) && iconv().encodingExists(declared)) return declared;
  // UTF-16 without a mark passes for UTF-8 but for its zeros.
  const hasZeros = buffer.subarray(0, HEAD_BYTES).includes(0);
  if (!hasZeros && (isUtf8(buffer) || hasOnlyStrayBytes(buffer))) return UTF8;
  const found =
    chardet().detect(hasZeros ? buffer : sampleOf(buffer), { detectEncodings: CANDIDATES.split(' ') }).encoding ?? UTF8;
  // This name leaves the order of bytes to the mark, and `encode` has none to go by.
  return found === 'UTF-16' ? `utf-16${buffer[0] === 0xfe ? 'be' : 'le'}` : found;
}

/** Every character of a file, its byte order mark and line ends included. */
export function decode(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  const buffer = bufferOf(bytes);
  return encoding === UTF8 ? buffer.toString() : iconv().decode(buffer, encoding, { stripBOM: false });
}

/** The reverse of `decode`. */
export function encode(text: string, encoding: string): Buffer {
  return encoding === UTF8 ? Buffer.from(text) : Buffer.from(iconv().encode(text, encoding, { addBOM: false }));
}

/** The detector takes UTF-8 with one stray byte for Windows-1252, which would garble every accent in the file. */
function hasOnlyStrayBytes(buffer: Buffer): boolean {
  const text = buffer.toString();
  const count = (characters: RegExp): number => text.match(characters)?.length ?? 0;
  return count(/[\u0080-\ufffc]/g) > 2 * count(/\ufffd/g);
}

/** The lines beyond ASCII, and a little of the rest. With a page of code, the detector calls anything Windows-1252. */
function sampleOf(buffer: Buffer): Buffer {
  const isTelling = (line: string): boolean => /[\x80-\xff]/.test(line);
  const lines = buffer.toString('latin1').split('\n');
  const plain = lines.filter((line) => !isTelling(line)).join('\n');
  return Buffer.from([...lines.filter(isTelling), plain.slice(0, ASCII_IN_SAMPLE)].join('\n'), 'latin1');
}

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
