import { DatabaseSync } from '@photostructure/sqlite';
import { storeFaultOf } from './errors.js';

type Connection = InstanceType<typeof DatabaseSync>;
type Statement = ReturnType<Connection['prepare']>;
type Value = string | number | Uint8Array | null;

/** Readers meet a lock only for moments, as when another process recovers the log. */
const BRIEF_WAIT_MS = 1_000;

/** The name of the attached file. Pragmas and new tables need it; other statements find their tables without. */
export const SCHEMA = 'stored';

/**
 * One connection, with its statements prepared once. The driver cannot finalize a statement, so its own `close` leaves a
 * file open until the next garbage collection. The file is therefore attached, and detached to close it at once.
 */
export class Database {
  private readonly connection: Connection;
  private readonly statements = new Map<string, Statement>();

  constructor(file: string, { readOnly = false } = {}) {
    this.connection = new DatabaseSync(':memory:', { readOnly, timeout: BRIEF_WAIT_MS });
    try {
      this.run(`ATTACH ? AS ${SCHEMA}`, file);
    } catch (error) {
      this.connection.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  run(sql: string, ...values: Value[]): void {
    this.prepared(sql).run(...values);
  }

  /** The first column of the first row. */
  value(sql: string, ...values: Value[]): unknown {
    return this.rows(sql, ...values)[0]?.[0];
  }

  rows<Row extends unknown[]>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  /** Takes the write lock if it is free. The system releases the lock of a process that dies. */
  tryToLock(): boolean {
    return this.withoutWaiting('BEGIN IMMEDIATE');
  }

  /** Runs a statement unless another process is in its way. */
  withoutWaiting(sql: string): boolean {
    this.exec('PRAGMA busy_timeout = 0');
    try {
      this.exec(sql);
      return true;
    } catch (error) {
      if (storeFaultOf(error) === 'busy') return false;
      throw error;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BRIEF_WAIT_MS}`);
    }
  }

  rollBack(): void {
    if (this.connection.isOpen && this.connection.isTransaction) this.exec('ROLLBACK');
  }

  close(): void {
    if (!this.connection.isOpen) return;
    try {
      this.rollBack();
      this.exec(`DETACH ${SCHEMA}`);
    } finally {
      this.connection.close();
    }
  }

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (statement === undefined) {
      statement = this.connection.prepare(sql);
      statement.setReturnArrays(true);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
