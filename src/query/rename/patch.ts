/** Edits as a patch for `git apply`. It is made of the files' own bytes, so encodings and line ends stay as they are. */
import path from 'node:path';
import { decode, encode, encodingOf } from '../../files/encoding.js';
import { readRegularFile } from '../../files/read.js';
import { findWorkTree } from '../../files/work-tree.js';
import { Failure } from '../../model/errors.js';
import { groupBy } from '../../model/groups.js';
import type { Move } from './clashes.js';
import type { Edit } from './edits.js';

const CONTEXT_LINES = 3;
/** One character for each byte. */
const BYTES = 'latin1';

export function patchOf(root: string, edits: readonly Edit[], moves: readonly Move[]): Buffer {
  // Git reads the paths from the top of the work tree, wherever it is run.
  const top = findWorkTree(root)?.top ?? root;
  const fromTop = (file: string) => path.relative(top, path.join(root, file)).split(path.sep).join('/');
  const parts = Array.from(
    groupBy(edits, ({ file }) => file),
    ([file, inFile]) => {
      const reading = readRegularFile(path.join(root, file));
      if (!reading || !('bytes' in reading)) throw new Failure(`${file} can no longer be read.`);
      const target = moves.find(({ from }) => from === file)?.to ?? file;
      const hunks = hunksOf(linesOf(reading.bytes), linesOf(editedBytes(file, reading.bytes, inFile)));
      return [Buffer.from(headerOf(fromTop(file), fromTop(target))), Buffer.from(hunks, BYTES)];
    },
  );
  return Buffer.concat(parts.flat());
}

/** Only the names are replaced: a stray byte elsewhere would not survive decoding. `edits` are in order. */
function editedBytes(file: string, bytes: Buffer, edits: readonly Edit[]): Buffer {
  const encoding = encodingOf(bytes);
  const text = decode(bytes, encoding);
  const lineEnds = Array.from(text.matchAll(/\r\r\n|\r\n?|\n/g), (end) => end.index + end[0].length);
  const lineStarts = [text.startsWith('\ufeff') ? 1 : 0, ...lineEnds];
  const parts: Buffer[] = [];
  let [byteCursor, textCursor] = [0, 0];
  for (const edit of edits) {
    const [old, replacement] = [encode(edit.old, encoding), encode(edit.text, encoding)];
    if (decode(replacement, encoding) !== edit.text)
      throw new Failure(`${file} is saved as ${encoding}, which lacks a letter of that name.`);
    const lineStart = lineStarts[edit.line - 1] ?? 0;
    const offset = lineStart + edit.col - 1;
    let at = text.startsWith(edit.source, lineStart) ? bytes.indexOf(old, byteCursor) : -1;
    while (at !== -1 && textCursor + decode(bytes.subarray(byteCursor, at), encoding).length !== offset) {
      at = bytes.indexOf(old, at + 1);
    }
    if (at === -1) throw new Failure(`${file} changed while the patch was made.`);
    parts.push(bytes.subarray(byteCursor, at), replacement);
    [byteCursor, textCursor] = [at + old.length, offset + edit.old.length];
  }
  return Buffer.concat([...parts, bytes.subarray(byteCursor)]);
}

/** As git sees them: each with its line feed, if it has one. */
function linesOf(bytes: Buffer): string[] {
  return bytes.toString(BYTES).split(/(?<=\n)/);
}

function headerOf(from: string, to: string): string {
  const quoted = (name: string) => (/["\\\t\n]/.test(name) ? JSON.stringify(name) : name);
  const [a, b] = [quoted(`a/${from}`), quoted(`b/${to}`)];
  const move = from === to ? '' : `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`;
  const end = from.includes(' ') ? '\t\n' : '\n';
  return `diff --git ${a} ${b}\n${move}--- ${a}${end}+++ ${b}${end}`;
}

/** A rename keeps the number of lines, unless a character of the name holds a line feed's byte, as in UTF-16 it can. */
function hunksOf(before: readonly string[], after: readonly string[]): string {
  const row = (mark: string, line: string) =>
    mark + line + (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n');
  if (before.length !== after.length) {
    const rows = [...before.map((line) => row('-', line)), ...after.map((line) => row('+', line))];
    return `@@ -1,${before.length} +1,${after.length} @@\n${rows.join('')}`;
  }
  const spans: { start: number; end: number }[] = [];
  for (const [index, line] of before.entries()) {
    if (line === after[index]) continue;
    const [start, end] = [Math.max(0, index - CONTEXT_LINES), Math.min(before.length, index + 1 + CONTEXT_LINES)];
    if (start <= (spans.at(-1)?.end ?? -1)) spans.at(-1)!.end = end;
    else spans.push({ start, end });
  }
  const hunks = spans.map(({ start, end }) => {
    const rows = before.slice(start, end).map((line, index) => {
      const changed = after[start + index]!;
      return line === changed ? row(' ', line) : row('-', line) + row('+', changed);
    });
    return `@@ -${start + 1},${end - start} +${start + 1},${end - start} @@\n${rows.join('')}`;
  });
  return hunks.join('');
}
