import { asBuffer, lengthBytes, seal, unseal } from './bytes.js';
import { SCHEMA } from './database.js';
import type { Database } from './database.js';

type KeyField = 'keys' | 'lookups' | 'filter';

/** Says which version of the index a write belongs to. */
export type VersionSource = () => number;

/**
 * Records by name, each with a small head and perhaps a large body. The heads are mirrored in memory; a row carries the
 * version that wrote it, so a process that has fallen behind reads only what is new.
 */
export class Table<Head extends object> {
  /** Grows with every change of a row, by this process or another. */
  changes = 0;
  private readonly heads = new Map<string, Head>();

  constructor(
    private readonly database: Database,
    private readonly name: string,
    private readonly nextVersion: VersionSource,
    /** The fields of a head that are an `Int32Array`. */
    private readonly keyFields: readonly (KeyField & keyof Head)[] = [],
    /** What is kept of a head that is read. */
    private readonly keep: (head: Head) => Head = (head) => head,
  ) {}

  get all(): ReadonlyMap<string, Head> {
    return this.heads;
  }

  get(name: string): Head | undefined {
    return this.heads.get(name);
  }

  body(name: string): unknown {
    return this.database.value(`SELECT body FROM ${this.name} WHERE name = ?`, name);
  }

  put(name: string, head: Head, body: Uint8Array | null = null): void {
    this.insert(name, head, this.pack(name, head), body);
  }

  /** Takes a head that another process has packed. */
  putPacked(packed: Uint8Array, body: Uint8Array): void {
    // The copy is aligned, and does not keep the rest of a message alive.
    this.insert(...this.unpack(new Uint8Array(packed)), packed, body);
  }

  clear(): void {
    for (const name of this.heads.keys()) this.delete(name);
  }

  delete(name: string): void {
    if (!this.heads.delete(name)) return;
    this.changes++;
    this.nextVersion();
    this.database.run(`DELETE FROM ${this.name} WHERE name = ?`, name);
  }

  create(): void {
    this.database.exec(
      `CREATE TABLE ${SCHEMA}.${this.name} (name TEXT PRIMARY KEY, version INTEGER, head BLOB, body BLOB)`,
    );
  }

  /** Reads what other processes wrote after `version`; everything, if that is 0. */
  catchUp(version: number): void {
    const { size } = this.heads;
    if (version === 0) this.heads.clear();
    if (this.heads.size > 0) {
      const present = new Set(this.database.rows<[string]>(`SELECT name FROM ${this.name}`).flat());
      for (const name of this.heads.keys()) if (!present.has(name)) this.heads.delete(name);
    }
    if (this.heads.size < size) this.changes++;
    for (const [packed] of this.database.rows(`SELECT head FROM ${this.name} WHERE version > ?`, version)) {
      const [name, head] = this.unpack(packed);
      this.heads.set(name, this.keep(head));
      this.changes++;
    }
  }

  /** Each list of keys behind its length, then the name and the other fields as JSON. */
  pack(name: string, head: Head): Uint8Array {
    const rest = { ...head };
    const parts = this.keyFields.flatMap((field) => {
      const keys = head[field] as Int32Array;
      rest[field] = undefined as never;
      return [lengthBytes(keys.length), asBuffer(keys)];
    });
    return seal(...parts, JSON.stringify([name, rest]));
  }

  private insert(name: string, head: Head, packed: Uint8Array, body: Uint8Array | null): void {
    this.database.run(
      `INSERT OR REPLACE INTO ${this.name} VALUES (?, ?, ?, ?)`,
      name,
      this.nextVersion(),
      packed,
      body,
    );
    this.heads.set(name, head);
    this.changes++;
  }

  private unpack(packed: unknown): [string, Head] {
    const bytes = unseal(packed);
    let position = 0;
    const lists = this.keyFields.map(() => {
      const keys = new Int32Array(bytes.buffer, bytes.byteOffset + position + 4, bytes.readInt32LE(position));
      position += 4 + keys.byteLength;
      return keys;
    });
    const entry = JSON.parse(bytes.toString('utf8', position)) as [string, Head];
    this.keyFields.forEach((field, index) => (entry[1][field] = lists[index] as never));
    return entry;
  }
}
