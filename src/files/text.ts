import { decode } from './encoding.js';

/** The text of a file however it was saved: without a byte order mark, and with `\n` alone between its lines. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes);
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
