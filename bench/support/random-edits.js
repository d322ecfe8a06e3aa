// Random changes to a working tree, for checks that an index which followed them equals a fresh one.
import fs from 'node:fs';
import path from 'node:path';

const WORD = /\b[A-Za-z_]\w{2,}\b/g;
const EXPORT_MARK = /\b(?:export (?:default )?|pub |public |static )/g;

/** Numbers from 0 to 1, the same for the same seed (mulberry32). */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export class RandomEditor {
  /** What each touched path held at first, so that damage heals and the tree stays worth resolving. */
  #originals = new Map();
  #made = 0;

  /** `files` are the paths under `root` that it may change. */
  constructor(root, files, seed) {
    this.root = root;
    this.files = new Set(files);
    this.random = seededRandom(seed);
  }

  /** Makes one change, and says which. */
  edit() {
    const kinds = [
      'renameWord',
      'swapWord',
      'swapWord',
      'dropLine',
      'shiftLines',
      'unexport',
      'move',
      'copy',
      'remove',
    ];
    const heals = this.files.size === 0 || this.random() < Math.min(0.6, this.#originals.size / 8);
    const file = this.#pick([...(heals ? this.#originals.keys() : this.files)]);
    const kind = heals ? 'restore' : this.#pick(kinds);
    return `${kind} ${file} ${this[kind](file) ?? ''}`.trim();
  }

  renameWord(file) {
    const word = this.#pick(this.#read(file).match(WORD) ?? ['none']);
    this.#write(file, this.#read(file).replace(new RegExp(`\\b${word}\\b`, 'g'), `${word}2`));
    return word;
  }

  /** Puts one of the file's words in the place of another: a new result type, base class or import. */
  swapWord(file) {
    const words = [...this.#read(file).matchAll(WORD)];
    const place = this.#pick(words);
    if (place === undefined) return undefined;
    const isCapital = (word) => /^[A-Z]/.test(word[0]);
    const [other] = this.#pick(words.filter((word) => isCapital(word) === isCapital(place)));
    return this.#replace(file, place, other);
  }

  dropLine(file) {
    return this.#replace(file, this.#pick([...this.#read(file).matchAll(/^.+\n/gm)]), '');
  }

  shiftLines(file) {
    this.#write(file, `\n${this.#read(file)}`);
  }

  unexport(file) {
    return this.#replace(file, this.#pick([...this.#read(file).matchAll(EXPORT_MARK)]), '');
  }

  /** To a new name, another file's folder, or another file's place. */
  copy(file) {
    const other = this.#pick([...this.files].filter((it) => path.extname(it) === path.extname(file)));
    const target = this.#pick([
      path.posix.join(path.posix.dirname(file), `made${++this.#made}${path.extname(file)}`),
      path.posix.join(path.posix.dirname(other), path.basename(file)),
      other,
    ]);
    this.#write(target, this.#read(file));
    return target;
  }

  move(file) {
    const target = this.copy(file);
    if (target !== file) this.remove(file);
    return target;
  }

  remove(file) {
    this.#write(file, undefined);
  }

  restore(file) {
    this.#write(file, this.#originals.get(file));
    this.#originals.delete(file);
  }

  #replace(file, match, replacement) {
    if (match === undefined) return undefined;
    const text = this.#read(file);
    this.#write(file, text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length));
    return `${JSON.stringify(match[0])} at ${match.index} to ${JSON.stringify(replacement)}`;
  }

  #pick(items) {
    return items[Math.floor(this.random() * items.length)];
  }

  #read(file) {
    return fs.readFileSync(path.join(this.root, file), 'utf8');
  }

  #write(file, text) {
    if (!this.#originals.has(file)) this.#originals.set(file, this.files.has(file) ? this.#read(file) : undefined);
    if (text === undefined) {
      fs.rmSync(path.join(this.root, file), { force: true });
      this.files.delete(file);
    } else {
      fs.writeFileSync(path.join(this.root, file), text);
      this.files.add(file);
    }
  }
}
