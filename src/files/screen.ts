import { LIMITS } from './limits.js';

const SAMPLE_LENGTH = 4_096;
const MPEG_PACKET = 188;

/** Why this text is not worth parsing, if it is not. */
export function reasonToSkip(text: string): string | undefined {
  if (isBinary(text)) return 'binary content';
  if (/^<\?xml\s|^<!DOCTYPE TS>/.test(text)) return 'XML, not source code';
  if (isMinified(text)) return `minified: mostly code in lines of over ${LIMITS.lineLength} characters`;
  if (nestsTooDeeply(text)) return `brackets nested more than ${LIMITS.bracketDepth} deep`;
  return undefined;
}

/** Tells images and archives from text without the cost of decoding them. Zeros and a mark may mean UTF-16. */
export function isBinaryData(bytes: Buffer): boolean {
  const sample = bytes.toString('latin1', 0, SAMPLE_LENGTH);
  return !/^(\xff\xfe|\xfe\xff)/.test(sample) && isBinary(sample.replaceAll('\0', ''));
}

export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  // oxlint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  if (controls === 0) return false;
  const isMpegStream = [0, 1, 2].every((packet) => sample[packet * MPEG_PACKET] === 'G');
  return isMpegStream || (controls > 4 && controls > sample.length / 50);
}

/** A long line of data, such as an inlined image, has next to no punctuation of code. */
function isMinified(text: string): boolean {
  if (text.length <= LIMITS.lineLength) return false;
  let packed = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    if (end - start > LIMITS.lineLength && looksLikeCode(text.slice(start, end))) packed += end - start;
  }
  return packed > text.length / 2;
}

function looksLikeCode(line: string): boolean {
  return (line.match(/\)[;{,]/g)?.length ?? 0) > line.length / 250;
}

function nestsTooDeeply(text: string): boolean {
  if (text.length <= LIMITS.bracketDepth) return false;
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 0x28 || code === 0x5b || code === 0x7b) {
      if (++depth > LIMITS.bracketDepth) return true;
    } else if (depth > 0 && (code === 0x29 || code === 0x5d || code === 0x7d)) {
      depth--;
    }
  }
  return false;
}
