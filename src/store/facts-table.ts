import { LRUCache } from 'lru-cache';
import { unpackText, unseal } from './bytes.js';
import { Database, SCHEMA } from './database.js';
import { unpackFacts, unpackOutline } from './facts-codec.js';
import type { PackedFacts, StoredFacts, StoredOutline } from './facts-codec.js';

/** In declarations, and in terms: each about 50 MB. */
const OUTLINE_CACHE_SIZE = 60_000;
const FACTS_CACHE_SIZE = 700_000;

/** Facts that no file has any more are kept for a return to an earlier branch, within these bounds. */
const FEWEST_SPARE_FACTS = 200;
const SPARE_LIFETIME_MS = 14 * 24 * 3_600_000;

/** Facts by the hash of the content that they were made from. A row never changes. */
export class FactsTable {
  private readonly outlines = new LRUCache<string, StoredOutline>({
    maxSize: OUTLINE_CACHE_SIZE,
    sizeCalculation: (outline) => 4 + outline.declarations.length + outline.aliases.length,
  });
  private readonly whole = new LRUCache<string, StoredFacts>({
    maxSize: FACTS_CACHE_SIZE,
    sizeCalculation: (facts) => 20 + facts.declarations.length * 6 + facts.terms.length,
  });

  constructor(private readonly database: Database) {}

  create(): void {
    this.database.exec(`
      CREATE TABLE ${SCHEMA}.facts (hash TEXT PRIMARY KEY, outline BLOB, bodies BLOB, text BLOB);
      CREATE TABLE ${SCHEMA}.spare_facts (hash TEXT PRIMARY KEY, since INTEGER, path TEXT) WITHOUT ROWID`);
  }

  has(hash: string): boolean {
    return this.database.value('SELECT 1 FROM facts WHERE hash = ?', hash) !== undefined;
  }

  /** Facts are stored in order to be used, so the outline is unpacked from the bytes at hand. */
  put(hash: string, { outline, bodies, text }: PackedFacts): void {
    this.database.run('INSERT OR IGNORE INTO facts VALUES (?, ?, ?, ?)', hash, outline, bodies, text);
    this.outlines.set(hash, unpackOutline(outline));
  }

  outline(hash: string): StoredOutline {
    let outline = this.whole.peek(hash) ?? this.outlines.get(hash);
    if (outline === undefined) this.outlines.set(hash, (outline = unpackOutline(this.column('outline', hash))));
    return outline;
  }

  facts(hash: string): StoredFacts {
    let facts = this.whole.get(hash);
    if (facts === undefined) {
      const outline = this.outlines.peek(hash) ?? unpackOutline(this.column('outline', hash));
      this.whole.set(hash, (facts = unpackFacts(outline, this.column('bodies', hash))));
    }
    return facts;
  }

  /** Forgets the unpacked bodies of facts that will not be needed again soon. */
  release(hash: string): void {
    this.whole.delete(hash);
  }

  releaseAll(): void {
    this.whole.clear();
    this.outlines.clear();
  }

  text(hash: string): string {
    return unpackText(this.column('text', hash));
  }

  /** Notes which facts have lost their last file, and drops the oldest such. */
  retire(released: Iterable<[hash: string, path: string]>, used: ReadonlySet<string>): void {
    const now = Date.now();
    for (const [hash, path] of released) {
      if (used.has(hash)) continue;
      this.database.run('INSERT OR REPLACE INTO spare_facts VALUES (?, ?, ?)', hash, now, path);
      this.whole.delete(hash);
      this.outlines.delete(hash);
    }
    let room = Math.max(FEWEST_SPARE_FACTS, used.size / 2);
    const spare = this.database.rows<[string, number]>('SELECT hash, since FROM spare_facts ORDER BY since DESC');
    for (const [hash, since] of spare) {
      if (!used.has(hash) && room-- > 0 && now - since < SPARE_LIFETIME_MS) continue;
      this.database.run('DELETE FROM spare_facts WHERE hash = ?', hash);
      if (!used.has(hash)) this.database.run('DELETE FROM facts WHERE hash = ?', hash);
    }
  }

  /** The files that last had the facts which no file has now. */
  sparePaths(): string[] {
    return this.database.rows<[string]>('SELECT DISTINCT path FROM spare_facts').flat();
  }

  dropSpare(): void {
    this.database.exec('DELETE FROM facts WHERE hash IN (SELECT hash FROM spare_facts); DELETE FROM spare_facts');
  }

  private column(name: keyof PackedFacts, hash: string): unknown {
    return this.database.value(`SELECT ${name} FROM facts WHERE hash = ?`, hash);
  }
}

/** Lends the facts in the indexes of other worktrees. One that is damaged or gone lends nothing. */
export class SiblingFacts {
  private readonly databases = new Set<Database>();

  constructor(files: readonly string[]) {
    for (const file of files) {
      try {
        this.databases.add(new Database(file, { readOnly: true }));
      } catch {
        continue;
      }
    }
  }

  borrow(hash: string): PackedFacts | undefined {
    for (const database of this.databases) {
      try {
        const sql = 'SELECT outline, bodies, text FROM facts WHERE hash = ?';
        const [row] = database.rows<[Uint8Array, Uint8Array, Uint8Array]>(sql, hash);
        if (row?.every(unseal)) return { outline: row[0], bodies: row[1], text: row[2] };
      } catch {
        database.close();
        this.databases.delete(database);
      }
    }
    return undefined;
  }

  close(): void {
    for (const database of this.databases) database.close();
  }
}
