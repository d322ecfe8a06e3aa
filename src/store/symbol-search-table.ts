import { SCHEMA } from './database.js';
import type { Database } from './database.js';
import { Table } from './table.js';
import type { VersionSource } from './table.js';

/** The searchable text of one symbol. `index` is its place among its file's symbols. */
export interface WordRow {
  index: number;
  name: string;
  container: string;
  signature: string;
  doc: string;
}

export interface WordHit {
  path: string;
  index: number;
  score: number;
}

/** A row's id is its file's number times this, plus its index. */
const ROWS_PER_FILE = 2 ** 24;

/** SQLite limits the size of a query. */
const MOST_PHRASES = 100;

/** The full-text index of symbols. It is filled when a question first needs it, and may lag behind the files. */
export class SymbolSearchTable {
  /** Which content of each file is in it, and under which number. */
  readonly files: Table<{ hash: string; number: number }>;

  constructor(
    private readonly database: Database,
    nextVersion: VersionSource,
  ) {
    this.files = new Table(database, 'worded', nextVersion);
  }

  create(): void {
    this.database.exec(`CREATE VIRTUAL TABLE ${SCHEMA}.words USING fts5(
      name, container, signature, doc, tokenize = 'porter unicode61', content = '', contentless_delete = 1)`);
  }

  firstFreeNumber(): number {
    let highest = 0;
    for (const { number } of this.files.all.values()) highest = Math.max(highest, number);
    return highest + 1;
  }

  add(path: string, hash: string, number: number, rows: readonly WordRow[]): void {
    const sql = 'INSERT INTO words (rowid, name, container, signature, doc) VALUES (CAST(? AS INTEGER), ?, ?, ?, ?)';
    for (const { index, name, container, signature, doc } of rows) {
      this.database.run(sql, number * ROWS_PER_FILE + index, name, container, signature, doc);
    }
    this.files.put(path, { hash, number });
  }

  remove(path: string): void {
    const first = this.files.get(path)!.number * ROWS_PER_FILE;
    const sql = 'DELETE FROM words WHERE rowid >= CAST(? AS INTEGER) AND rowid < CAST(? AS INTEGER)';
    this.database.run(sql, first, first + ROWS_PER_FILE);
    this.files.delete(path);
  }

  /** A row that is deleted leaves its words in the index, so this is the one way to be rid of them. */
  clear(): void {
    this.database.exec(`INSERT INTO words (words) VALUES ('delete-all')`);
    this.files.clear();
  }

  /** Each phrase is quoted, so that nothing in it is syntax. */
  search(phrases: readonly string[], options: { match: 'all' | 'any'; prefix?: boolean; limit: number }): WordHit[] {
    const quoted = phrases
      .slice(0, MOST_PHRASES)
      .map((phrase) => `"${phrase.replace(/["\0]/g, ' ')}"${options.prefix ? '*' : ''}`);
    const rows = this.database.rows<[number, number]>(
      `SELECT rowid, -bm25(words, 8, 2, 1, 1.5) AS score FROM words WHERE words MATCH ?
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
