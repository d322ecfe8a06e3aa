import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { readRegularFile } from '../../files/read.js';
import { isBinary, isBinaryData } from '../../files/screen.js';
import { stampHolds, statusOf } from '../../files/stamp.js';
import type { Stamp } from '../../files/stamp.js';
import { decodeText, splitLines } from '../../files/text.js';
import type { SkippedFile } from '../../model/graph.js';
import { indexOfWord } from '../../model/words.js';
import { filterOf, testFor } from './filter.js';

const MOST_CHARACTERS = 32_000_000;
const ENV_FILE = /(^|\/)(\.env(\.[\w.-]+|rc)?|[^/]+\.env)$/;

interface TextRecord {
  stamp: Stamp;
  filter?: Int32Array;
  refusal?: string;
}

/** The words of every text file that counts. */
export class TextFiles {
  paths: readonly string[] = [];
  private records = new Map<string, TextRecord>();
  private readonly texts = new LRUCache<string, string>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (text) => text.length + 100,
  });

  constructor(private readonly root: string) {}

  follow(files: readonly string[]): void {
    this.records = new Map(files.filter((path) => !ENV_FILE.test(path)).map((path) => [path, this.recordOf(path)]));
    this.paths = [...this.records.keys()].filter((path) => this.records.get(path)!.filter);
  }

  unsearched(): SkippedFile[] {
    return [...this.records].flatMap(([path, { refusal }]) => (refusal ? [{ path, reason: refusal }] : []));
  }

  withWord(word: string): string[] {
    return this.candidates(word).filter((path) => indexOfWord(this.textOf(path), word) !== -1);
  }

  withText(literal: string): string[] {
    // Its first and last word may be parts of longer ones.
    return this.candidates(literal.replace(/^\w+|\w+$/g, '')).filter((path) => this.textOf(path).includes(literal));
  }

  linesOf(path: string): string[] {
    return this.records.get(path)?.filter ? splitLines(this.textOf(path)) : [];
  }

  private candidates(words: string): string[] {
    const mayHold = testFor(words);
    return this.paths.filter((path) => mayHold(this.records.get(path)!.filter!));
  }

  private textOf(path: string): string {
    if (!this.texts.has(path)) this.read(path);
    return this.texts.get(path) ?? '';
  }

  private recordOf(path: string): TextRecord {
    const known = this.records.get(path);
    return known && stampHolds(known.stamp, statusOf(join(this.root, path))) ? known : this.read(path);
  }

  private read(path: string): TextRecord {
    const reading = readRegularFile(join(this.root, path));
    if (reading === undefined) return { stamp: null };
    if ('refusal' in reading) return /^(larger|could not)/.test(reading.refusal) ? reading : { stamp: reading.stamp };
    if (isBinaryData(reading.bytes)) return { stamp: reading.stamp };
    const text = decodeText(reading.bytes);
    if (isBinary(text)) return { stamp: reading.stamp };
    this.texts.set(path, text);
    return { stamp: reading.stamp, filter: filterOf(text) };
  }
}
