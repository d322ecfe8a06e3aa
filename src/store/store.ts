import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { statusOf } from '../files/stamp.js';
import type { ModuleTarget } from '../model/links.js';
import { memoize } from '../model/memoize.js';
import { seal, unseal } from './bytes.js';
import { Database, SCHEMA } from './database.js';
import { DamagedIndex } from './errors.js';
import { FactsTable } from './facts-table.js';
import type {
  AnswersRecord,
  IndexState,
  LanguageRecord,
  LinksRecord,
  SourceRecord,
  TextRecord,
  WatchRecord,
} from './records.js';
import { Table } from './table.js';
import { FullTextTable } from './full-text-table.js';
import type { FullTextName } from './full-text-table.js';

const LOCK_POLL_MS = 25;
const PAGE_BYTES = 16_384;
const LOG_BYTES_KEPT = 4 * 1024 * 1024;

const EMPTY_STATE: IndexState = { edition: 0, listDigest: '', imported: [], unfinished: [], holdsExcludedText: false };

/** The one row that every commit writes. The counts reveal rows that damage has taken away. */
interface Header {
  stamp: string;
  version: number;
  counts: number[];
  state: IndexState;
}

/** One index. Use its tables only inside `read` or `write`, and never start one of those inside another. */
export class Store {
  readonly texts: Table<TextRecord>;
  readonly files: Table<SourceRecord>;
  readonly links: Table<LinksRecord>;
  readonly answers: Table<AnswersRecord>;
  readonly languages: Table<LanguageRecord>;
  readonly watches: Table<WatchRecord>;
  /** The files of dependencies that the checker has read, with their metadata at that time. */
  readonly dependencies: Table<{ status: string }>;
  readonly fullText: Record<FullTextName, FullTextTable>;
  readonly facts: FactsTable;

  /** The last commit that the mirrors in memory reflect; 0 when they reflect none. */
  version = 0;
  private currentState = EMPTY_STATE;
  private hasWritten = false;
  private readonly database: Database;
  private readonly tables: Pick<Table<object>, 'all' | 'create' | 'catchUp'>[];

  /** Without a file it lives in memory. Opened for its `facts`, it reads only what linking takes, and cannot write. */
  constructor(
    readonly file?: string,
    purpose: 'all' | 'facts' = 'all',
  ) {
    const database = (this.database = new Database(file ?? ':memory:', { readOnly: purpose === 'facts' }));
    const nextVersion = (): number => {
      this.hasWritten = true;
      return this.version + 1;
    };
    this.files = new Table(database, 'files', nextVersion, ['keys'], purpose === 'facts' ? forLinking() : undefined);
    this.texts = new Table(database, 'texts', nextVersion, ['filter']);
    this.links = new Table(database, 'links', nextVersion, ['keys', 'lookups']);
    this.answers = new Table(database, 'answers', nextVersion, ['keys']);
    this.languages = new Table(database, 'languages', nextVersion);
    this.watches = new Table(database, 'watches', nextVersion);
    this.dependencies = new Table(database, 'dependencies', nextVersion);
    this.fullText = {
      symbols: new FullTextTable('symbols', database, nextVersion),
      passages: new FullTextTable('passages', database, nextVersion),
    };
    const searched = Object.values(this.fullText).map(({ files }) => files);
    this.facts = new FactsTable(database);
    const others = [this.texts, this.links, this.answers, this.watches, this.dependencies, ...searched];
    this.tables = [this.files, this.languages, ...(purpose === 'all' ? others : [])];
  }

  get state(): Readonly<IndexState> {
    return this.currentState;
  }

  changeState(changes: Partial<IndexState>): void {
    const state = { ...this.currentState, ...changes };
    this.hasWritten ||= !isDeepStrictEqual(state, this.currentState);
    this.currentState = state;
  }

  /** Sets the connection up, and makes the tables of a new index. */
  prepare(): void {
    const { database } = this;
    if (database.value(`PRAGMA ${SCHEMA}.page_count`) === 0)
      database.exec(`PRAGMA ${SCHEMA}.page_size = ${PAGE_BYTES}; PRAGMA ${SCHEMA}.auto_vacuum = INCREMENTAL`);
    database.exec(`
      PRAGMA ${SCHEMA}.journal_mode = WAL;
      PRAGMA ${SCHEMA}.synchronous = NORMAL;
      PRAGMA temp_store = MEMORY;
      PRAGMA ${SCHEMA}.cache_size = -16000;
      PRAGMA ${SCHEMA}.journal_size_limit = ${LOG_BYTES_KEPT}`);
    const isEmpty = (): boolean => database.value(`SELECT count(*) FROM ${SCHEMA}.sqlite_schema`) === 0;
    if (!isEmpty()) return;
    database.exec('BEGIN IMMEDIATE');
    if (isEmpty()) {
      database.exec(`CREATE TABLE ${SCHEMA}.header (id INTEGER PRIMARY KEY, content BLOB)`);
      for (const table of [...this.tables, ...Object.values(this.fullText), this.facts]) table.create();
      this.writeHeader();
    }
    database.exec('COMMIT');
  }

  /** Runs `reader` on the last committed state, which no other process can change meanwhile. */
  read<Result>(reader: () => Result): Result {
    this.database.exec('BEGIN');
    try {
      this.catchUp();
      return reader();
    } finally {
      this.database.rollBack();
    }
  }

  /** Runs `writer` as one transaction, once other writers are done. Gives false if `givesUp` said so before that. */
  async write(writer: () => void | Promise<void>, givesUp: () => boolean): Promise<boolean> {
    // A power cut during the first build leaves holes, which are noticed. Later it could leave old pages among new ones.
    if (this.links.all.size === 0) this.database.exec(`PRAGMA ${SCHEMA}.synchronous = OFF`);
    try {
      return await this.transact(writer, givesUp);
    } finally {
      this.database.exec(`PRAGMA ${SCHEMA}.synchronous = NORMAL`);
    }
  }

  /** Inside a write transaction: deletes all that may stem from files which the index had earlier. */
  forgetFormerFiles(): void {
    this.facts.dropSpare();
    this.answers.clear();
    for (const table of Object.values(this.fullText)) table.clear();
    this.changeState({ holdsExcludedText: true });
  }

  /** Writes the file anew without the bytes of deleted rows, and empties its log. Another process can prevent that. */
  async scrub(): Promise<void> {
    const { database } = this;
    if (!database.withoutWaiting(`VACUUM ${SCHEMA}`)) return;
    const isBusy = database.value(`PRAGMA ${SCHEMA}.wal_checkpoint(TRUNCATE)`) === 1;
    if (!isBusy)
      await this.write(
        () => this.changeState({ holdsExcludedText: false }),
        () => true,
      );
  }

  close(): void {
    this.database.close();
  }

  private async transact(writer: () => void | Promise<void>, givesUp: () => boolean): Promise<boolean> {
    while (!this.database.tryToLock()) {
      if (givesUp()) return false;
      await delay(LOCK_POLL_MS);
    }
    try {
      this.catchUp();
      this.hasWritten = false;
      await writer();
      this.commit();
      return true;
    } catch (error) {
      this.version = 0;
      this.database.rollBack();
      throw error;
    }
  }

  private commit(): void {
    if (this.hasWritten) {
      this.writeHeader();
      this.database.exec(`PRAGMA ${SCHEMA}.incremental_vacuum`);
    }
    this.database.exec('COMMIT');
    if (this.hasWritten) this.version++;
    // A large update leaves a log as large as itself, which would otherwise stay until the next write.
    if (this.file !== undefined && (statusOf(`${this.file}-wal`)?.size ?? 0) > LOG_BYTES_KEPT) {
      this.database.withoutWaiting(`PRAGMA ${SCHEMA}.wal_checkpoint(TRUNCATE)`);
    }
  }

  private writeHeader(): void {
    const counts = this.tables.map((table) => table.all.size);
    const header: Header = { stamp: INDEX_STAMP, version: this.version + 1, counts, state: this.currentState };
    this.database.run('INSERT OR REPLACE INTO header VALUES (1, ?)', seal(JSON.stringify(header)));
  }

  private catchUp(): void {
    const header = JSON.parse(unseal(this.database.value('SELECT content FROM header')).toString()) as Header;
    if (header.stamp !== INDEX_STAMP) throw new DamagedIndex('it was made by another version');
    if (header.version === this.version) return;
    if (header.version < this.version) throw new DamagedIndex('it has lost its last changes');
    for (const table of this.tables) table.catchUp(this.version);
    if (this.tables.some((table, index) => table.all.size !== header.counts[index])) {
      throw new DamagedIndex('rows are missing');
    }
    this.currentState = header.state;
    this.version = header.version;
  }
}

/** Every helper holds the record of every file, so it drops the lists of names and keeps each import's target once. */
function forLinking(): (record: SourceRecord) => SourceRecord {
  const shared = memoize((target: string) => JSON.parse(target) as ModuleTarget);
  return (record) => ({
    ...record,
    names: [],
    kinds: [],
    targets: record.targets.map((it) => shared(JSON.stringify(it))),
  });
}
