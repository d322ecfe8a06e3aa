import { containerSeed, keyWithin } from '../../model/keys.js';

/** What a file's sites can be found by. */
const SEEDS = {
  target: containerSeed('target'),
  supertype: containerSeed('supertype'),
  subject: containerSeed('subject'),
  unresolved: containerSeed('unresolved'),
  unsettled: containerSeed('unsettled'),
};

export function siteKey(role: keyof typeof SEEDS, name: string): number {
  return keyWithin(SEEDS[role], name);
}

export function hasKey(sorted: Int32Array, key: number): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return low < sorted.length && sorted[low] === key;
}

/** Inverting costs about as much as this many scans. */
const SCANS_BEFORE_INVERTING = 64;
const NOTHING: readonly string[] = [];

/** Finds the files that hold a key: by a scan at first, and through a hash table once it is asked often. */
export class KeyIndex {
  private scans = 0;
  private table: KeyTable | undefined;

  /** Results are in the order of `paths`. `keys` has a sorted list for each. */
  constructor(
    private readonly paths: readonly string[],
    private readonly keys: readonly Int32Array[],
  ) {}

  find(key: number): readonly string[] {
    if (this.scans++ < SCANS_BEFORE_INVERTING) return this.paths.filter((_, index) => hasKey(this.keys[index]!, key));
    const { heads, next, keys, owners } = (this.table ??= invert(this.keys));
    let found: string[] | undefined;
    for (let entry = heads[key & (heads.length - 1)]!; entry !== 0; entry = next[entry]!) {
      if (keys[entry] === key) (found ??= []).push(this.paths[owners[entry]!]!);
    }
    return found ?? NOTHING;
  }
}

/** Chains of entries, numbered from 1, in typed arrays: a `Map` of millions of keys would take ten times the memory. */
interface KeyTable {
  heads: Int32Array;
  next: Int32Array;
  keys: Int32Array;
  owners: Int32Array;
}

function invert(lists: readonly Int32Array[]): KeyTable {
  const size = lists.reduce((sum, list) => sum + list.length, 1);
  const heads = new Int32Array(2 ** Math.ceil(Math.log2(size)));
  const table = { heads, next: new Int32Array(size), keys: new Int32Array(size), owners: new Int32Array(size) };
  let entry = 0;
  for (let owner = lists.length - 1; owner >= 0; owner--) {
    for (const key of lists[owner]!) {
      const bucket = key & (heads.length - 1);
      table.keys[++entry] = key;
      table.owners[entry] = owner;
      table.next[entry] = heads[bucket]!;
      heads[bucket] = entry;
    }
  }
  return table;
}
