// A Bloom filter of the words in one text. A word here is a run of ASCII letters, digits and `_`, so whatever a
// stricter rule calls a whole word consists of such runs. The filter may say yes wrongly, and never says no wrongly.

const BITS_PER_WORD = 16;
const SEED = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Stands for every character outside ASCII, so that a Chinese word rules out the files without any. */
const NOT_ASCII = 1;
/** Words are hashed in lower case, since some languages let a name be written in any. */
const CASE_BIT = 0x20;

const IS_WORD_CHARACTER = Uint8Array.from({ length: 256 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** The hashes of the words in a text, with repeats. The next call overwrites them. */
let hashes = new Int32Array(1 << 14);

function hashWords(text: Uint8Array): Int32Array {
  if (hashes.length < text.length / 2 + 2) hashes = new Int32Array(text.length / 2 + 2);
  const found = hashes;
  let count = 0;
  let hash = SEED;
  let allBits = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text[index]!;
    allBits |= code;
    if (IS_WORD_CHARACTER[code] === 1) {
      hash = Math.imul(hash ^ (code | CASE_BIT), FNV_PRIME);
    } else if (hash !== SEED) {
      found[count++] = hash;
      hash = SEED;
    }
  }
  if (hash !== SEED) found[count++] = hash;
  if (allBits >= 128) found[count++] = NOT_ASCII;
  return found.subarray(0, count);
}

/** Four bits of one element stand for a word, so a test reads memory once. */
function bitsOf(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22)) | (1 << (mixed >>> 17)) | (1 << (mixed >>> 12));
}

/** Of a text in UTF-8. */
export function filterOf(text: Uint8Array): Int32Array {
  const words = hashWords(text);
  // It is made large enough for words that never repeat, and then folded in half for as long as it stays sparse.
  let size = 2 ** Math.ceil(Math.log2(1 + (words.length * BITS_PER_WORD) / 32));
  const filter = new Int32Array(size);
  let distinct = 0;
  for (let index = 0; index < words.length; index++) {
    const hash = words[index]!;
    const bits = bitsOf(hash);
    if ((filter[hash & (size - 1)]! & bits) !== bits) distinct++;
    filter[hash & (size - 1)]! |= bits;
  }
  while (size > 1 && size * 16 >= distinct * BITS_PER_WORD) {
    size /= 2;
    for (let index = 0; index < size; index++) filter[index]! |= filter[index + size]!;
  }
  return filter.slice(0, size);
}

/** A test of filters, which passes those of all texts that hold these words. */
export function testFor(words: string): (filter: Int32Array) => boolean {
  const wanted = hashWords(Buffer.from(words)).slice();
  const bits = wanted.map(bitsOf);
  return (filter) => {
    for (let index = 0; index < wanted.length; index++) {
      if ((filter[wanted[index]! & (filter.length - 1)]! & bits[index]!) !== bits[index]) return false;
    }
    return true;
  };
}

/** The filter of a file that holds no text. */
export const NO_WORDS = new Int32Array(0);
