import type { FullTextOptions } from '../model/graph.js';
import { SCHEMA } from './database.js';
import type { Database } from './database.js';
import { Table } from './table.js';
import type { VersionSource } from './table.js';

/** The columns of each index, with what a word in each weighs. */
const COLUMNS = {
  symbols: { name: 8, container: 2, signature: 1, doc: 1.5 },
  passages: { path: 3, text: 1 },
};

export type FullTextName = keyof typeof COLUMNS;

/** The text of each column. */
export type FullTextRow = readonly string[];

/** `index` is the row's place among those of its file. */
export interface FullTextHit {
  path: string;
  index: number;
  score: number;
}

/** A row's id is its file's number times this, plus its index. */
const ROWS_PER_FILE = 2 ** 24;

/** SQLite limits the size of a query. */
const MOST_PHRASES = 100;

/** A full-text index. It is filled when a question first needs it, and may lag behind the files. */
export class FullTextTable {
  /** Which content of each file is in it, and under which number. */
  readonly files: Table<{ hash: string; number: number }>;

  constructor(
    private readonly name: FullTextName,
    private readonly database: Database,
    nextVersion: VersionSource,
  ) {
    this.files = new Table(database, `${name}_files`, nextVersion);
  }

  create(): void {
    this.database.exec(`CREATE VIRTUAL TABLE ${SCHEMA}.${this.name} USING fts5(
      ${Object.keys(COLUMNS[this.name]).join()}, tokenize = 'porter unicode61', content = '', contentless_delete = 1)`);
  }

  firstFreeNumber(): number {
    let highest = 0;
    for (const { number } of this.files.all.values()) highest = Math.max(highest, number);
    return highest + 1;
  }

  add(path: string, hash: string, number: number, rows: readonly FullTextRow[]): void {
    const columns = Object.keys(COLUMNS[this.name]);
    const sql = `INSERT INTO ${this.name} (rowid, ${columns.join()}) VALUES (CAST(? AS INTEGER)${', ?'.repeat(columns.length)})`;
    for (const [index, row] of rows.entries()) this.database.run(sql, number * ROWS_PER_FILE + index, ...row);
    this.files.put(path, { hash, number });
  }

  remove(path: string): void {
    const first = this.files.get(path)!.number * ROWS_PER_FILE;
    const sql = `DELETE FROM ${this.name} WHERE rowid >= CAST(? AS INTEGER) AND rowid < CAST(? AS INTEGER)`;
    this.database.run(sql, first, first + ROWS_PER_FILE);
    this.files.delete(path);
  }

  /** A row that is deleted leaves its words in the index, so this is the one way to be rid of them. */
  clear(): void {
    this.database.exec(`INSERT INTO ${this.name} (${this.name}) VALUES ('delete-all')`);
    this.files.clear();
  }

  /** Each phrase is quoted, so that nothing in it is syntax. */
  search(phrases: readonly string[], options: FullTextOptions): FullTextHit[] {
    const quoted = phrases
      .slice(0, MOST_PHRASES)
      .map((phrase) => `"${phrase.replace(/["\0]/g, ' ')}"${options.prefix ? '*' : ''}`);
    const { name } = this;
    const rows = this.database.rows<[number, number]>(
      `SELECT rowid, -bm25(${name}, ${Object.values(COLUMNS[name]).join()}) AS score FROM ${name} WHERE ${name} MATCH ?
       ORDER BY score DESC, rowid LIMIT CAST(? AS INTEGER)`,
      quoted.join(options.match === 'all' ? ' AND ' : ' OR '),
      Math.min(options.limit, Number.MAX_SAFE_INTEGER),
    );
    const paths = new Map<number, string>();
    for (const [path, { number }] of this.files.all) paths.set(number, path);
    return rows.map(([id, score]) => ({
      path: paths.get(Math.floor(id / ROWS_PER_FILE))!,
      index: id % ROWS_PER_FILE,
      score,
    }));
  }
}
