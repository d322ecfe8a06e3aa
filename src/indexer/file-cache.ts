import { LRUCache } from 'lru-cache';
import { splitLines } from '../files/text.js';
import type { CodeSymbol } from '../model/symbols.js';
import type { LinksRecord, SourceRecord } from '../store/records.js';
import { unpackSites } from '../store/sites-codec.js';
import type { Store } from '../store/store.js';
import { FileSites, NO_SITES } from './file-sites.js';
import { symbolsOf } from './symbols.js';

const MOST_SYMBOLS = 300_000;
const MOST_SITES = 600_000;
const MOST_LINES = 400_000;

export interface FileSymbols {
  list: readonly CodeSymbol[];
  byId: ReadonlyMap<string, CodeSymbol>;
}

/** What was decoded of single files, kept across revisions and within bounds. Each entry says what it was made from. */
export class FileCache {
  private readonly symbols = new LRUCache<string, FileSymbols & { hash: string }>({
    maxSize: MOST_SYMBOLS,
    sizeCalculation: ({ list }) => list.length + 2,
  });
  private readonly sites = new LRUCache<string, { links: LinksRecord; sites: FileSites }>({
    maxSize: MOST_SITES,
    sizeCalculation: ({ sites }) => sites.all.length + 10,
  });
  private readonly lines = new LRUCache<string, { hash: string; list: string[] }>({
    maxSize: MOST_LINES,
    sizeCalculation: ({ list }) => list.length + 2,
  });

  constructor(readonly store: Store) {}

  symbolsOf(record: SourceRecord): FileSymbols {
    const { path, hash } = record;
    let entry = this.symbols.get(path);
    if (entry?.hash !== hash) {
      const list = symbolsOf(record, this.store.facts.outline(hash));
      this.symbols.set(path, (entry = { hash, list, byId: new Map(list.map((symbol) => [symbol.id, symbol])) }));
    }
    return entry;
  }

  sitesOf(path: string): FileSites {
    const links = this.store.links.get(path);
    if (links === undefined) return NO_SITES;
    let entry = this.sites.get(path);
    if (entry?.links !== links) {
      entry = { links, sites: new FileSites(unpackSites(this.store.links.body(path))) };
      this.sites.set(path, entry);
    }
    return entry.sites;
  }

  linesOf({ path, hash }: SourceRecord): readonly string[] {
    let entry = this.lines.get(path);
    if (entry?.hash !== hash) this.lines.set(path, (entry = { hash, list: splitLines(this.store.facts.text(hash)) }));
    return entry.list;
  }
}
