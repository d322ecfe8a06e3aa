// Grep and read, as a skilled user with hindsight: no search is wasted, and no window is a line longer than it must be.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { TEST_GLOBS } from './source.js';

const WITHOUT_TESTS = TEST_GLOBS.map((glob) => `--glob=!${glob}`);
const lastName = (symbol) => symbol.split('.').at(-1);
const anyOf = (names) => [...new Set(names)].join('|');

function placeOf(site) {
  const [file, line] = site.split(':');
  return { file, line: Number(line) };
}

export class Baseline {
  #source;

  constructor(source) {
    this.#source = source;
  }

  /** The outputs of the commands that answer a question, one for each call. */
  answer(question) {
    if (question.baseline === undefined) return this[question.kind](question);
    const filters = question.outsideTests ? WITHOUT_TESTS : [];
    return question.baseline.map(([command, ...args]) =>
      command === 'rg' ? this.rg(...filters, ...args) : this[command](...args),
    );
  }

  rg(...args) {
    const format = ['--no-config', '--heading', '--with-filename', '--line-number', '--sort=path'];
    const options = { cwd: this.#source.root, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
    const { stdout, stderr, status, error } = spawnSync(
      'rg',
      [...format, `--type=${this.#source.language}`, ...args],
      options,
    );
    if (error !== undefined || status > 1) throw new Error(`ripgrep failed: ${error?.message ?? stderr}`);
    return stdout;
  }

  ls(folder) {
    const names = fs.readdirSync(path.join(this.#source.root, folder));
    return names.filter((name) => !name.startsWith('.')).join('\n');
  }

  /** Without `last`, the whole declaration that starts at `first`. */
  read(file, first, last = this.#source.endOf(file, first)) {
    return this.#numbered(file, range(first, last));
  }

  definition({ symbol }) {
    return [this.#declarations([lastName(symbol)])];
  }

  signature(question) {
    const { file, line, end } = question;
    return [...this.definition(question), ...(end > line ? [this.read(file, line + 1, end)] : [])];
  }

  source(question) {
    return [...this.definition(question), this.read(question.file, question.line, question.end)];
  }

  outline({ file }) {
    return [this.rg(this.#source.declarationPattern(), file)];
  }

  callers({ symbol, sites }) {
    return this.#callersOf([symbol], sites);
  }

  callees(question) {
    return [...this.source(question), this.#declarations(Object.values(question.expected).flat())];
  }

  /** One round of callers for each step, and then the names of the test files that call any of them. */
  impact({ symbol, sites, secondSites }) {
    const around = ({ file, line }) => this.#source.qualifiedName(file, this.#source.functionAround(file, line).line);
    const callers = secondSites ? sites.map(placeOf).map(around) : [];
    const onlyTests = TEST_GLOBS.map((glob) => `--glob=${glob.includes('*') ? glob : `**/${glob}/**`}`);
    return [
      ...this.#callersOf([symbol], sites),
      ...(secondSites ? this.#callersOf(callers, secondSites) : []),
      this.rg('--files-with-matches', ...onlyTests, callPattern([symbol, ...callers])),
    ];
  }

  /** Finds each function in the file that the last one points to, and reads it as far as the call of the next. */
  path({ hops }) {
    return hops.flatMap(({ name, file, line, call }) => [
      this.rg(this.#source.declarationPattern(name), file),
      this.read(file, line + 1, call),
    ]);
  }

  #declarations(names) {
    return this.rg(...WITHOUT_TESTS, this.#source.declarationPattern(anyOf(names)));
  }

  /** A namesake's call is told apart at no cost, unless it is made on a variable named as in a true call. */
  #callersOf(symbols, sites) {
    const found = this.rg(...WITHOUT_TESTS, callPattern(symbols));
    const onVariable = new RegExp(`\\b(?!this\\b|self\\b)\\w+[?!]?(?=\\.)${callPattern(symbols)}`);
    const spellingAt = ({ file, line }) => this.#source.line(file, line).match(onVariable)?.[0];
    const spellings = new Set(sites.map(placeOf).map(spellingAt).filter(Boolean));
    const needsLookUp = (file, line) => sites.includes(`${file}:${line}`) || spellings.has(spellingAt({ file, line }));
    const lookUp = (block) => {
      const [file, ...hits] = block.split('\n');
      const lines = hits.map((hit) => Number.parseInt(hit)).filter((line) => needsLookUp(file, line));
      return this.#enclosingFunctions(file, lines);
    };
    return [found, ...found.trim().split('\n\n').map(lookUp).filter(Boolean)];
  }

  /** The cheaper of two ways: the lines from each hit up to its function's name, or a list of the file's functions. */
  #enclosingFunctions(file, hits) {
    const above = (hit) => range(this.#source.functionAround(file, hit)?.line ?? hit, hit - 1);
    const lines = [...new Set(hits.flatMap(above))];
    if (lines.length === 0) return undefined;
    const [windows, listed] = [this.#numbered(file, lines), ...this.outline({ file })];
    return countTokens(windows) <= countTokens(listed) ? windows : listed;
  }

  #numbered(file, lines) {
    const present = lines.filter((line) => this.#source.line(file, line) !== undefined);
    return [file, ...present.map((line) => `${line}:${this.#source.line(file, line)}`)].join('\n');
  }
}

function callPattern(symbols) {
  const start = symbols.every((symbol) => symbol.includes('.')) ? '\\.' : '\\b';
  return `${start}(?:${anyOf(symbols.map(lastName))})[(<]`;
}

function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
