import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writeAtomically } from './files.js';
import { splice } from './formats/edit.js';

/**
 * What a file's text cannot tell: whether it was there before, and what stood where Trigpoint's part is now. It holds
 * no copy of the file, which may have secrets.
 */
export interface Receipt {
  /** The digest of the text that was written. */
  written: string;
  /** The change that turns it back; absent when there was no file. */
  undo?: { start: number; end: number; text: string };
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function difference(from: string, to: string): Receipt['undo'] {
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  while (head < shorter && from[head] === to[head]) head++;
  let tail = 0;
  while (tail < shorter - head && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { start: head, end: from.length - tail, text: to.slice(head, to.length - tail) };
}

export function receiptFor(original: string | undefined, written: string): Receipt {
  return { written: digest(written), undo: original === undefined ? undefined : difference(written, original) };
}

export function isUntouchedSince(receipt: Receipt, text: string): boolean {
  return receipt.written === digest(text);
}

export function undone({ undo }: Receipt, text: string): string | undefined {
  return undo && splice(text, undo.start, undo.end, undo.text);
}

/** A receipt for each file and folder that `init` wrote. Losing one costs only exactness in `--remove`. */
export class Receipts {
  constructor(private readonly folder: string) {}

  get(file: string): Receipt | undefined {
    try {
      return JSON.parse(fs.readFileSync(this.placeOf(file), 'utf8')) as Receipt;
    } catch {
      return undefined;
    }
  }

  set(file: string, receipt: Receipt | undefined): void {
    try {
      if (receipt === undefined) return fs.rmSync(this.placeOf(file), { force: true });
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeAtomically(this.placeOf(file), JSON.stringify(receipt), 0o600);
    } catch {
      // A cache that cannot be written must not stop the set-up.
    }
  }

  private placeOf(file: string): string {
    return path.join(this.folder, `${digest(file).slice(0, 32)}.json`);
  }
}
