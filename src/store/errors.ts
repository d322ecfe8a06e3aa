/** The index holds something that was never written to it, or was written by another version. */
export class DamagedIndex extends Error {
  override name = 'DamagedIndex';
}

/** `damaged` calls for a new file, `unusable` for another place, and `busy` for patience. */
export type StoreFault = 'damaged' | 'unusable' | 'busy';

const BUSY_CODES = new Set(['SQLITE_BUSY', 'SQLITE_LOCKED', 'SQLITE_PROTOCOL']);
const UNUSABLE_CODES = new Set(['SQLITE_FULL', 'SQLITE_READONLY', 'SQLITE_CANTOPEN', 'SQLITE_PERM', 'SQLITE_NOLFS']);

/** What kind of fault of the index an error is, if it is one. */
export function storeFaultOf(error: unknown): StoreFault | undefined {
  if (error instanceof DamagedIndex) return 'damaged';
  const name = (error as { sqliteCodeName?: string } | undefined)?.sqliteCodeName;
  if (name === undefined) return undefined;
  const primary = name.split('_', 2).join('_');
  if (BUSY_CODES.has(primary)) return 'busy';
  if (primary === 'SQLITE_IOERR') return name.endsWith('READ') ? 'damaged' : 'unusable';
  return UNUSABLE_CODES.has(primary) ? 'unusable' : 'damaged';
}
