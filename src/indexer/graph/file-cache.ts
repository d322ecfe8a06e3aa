import { LRUCache } from 'lru-cache';
import { splitLines } from '../../files/text.js';
import { grouped } from '../../model/lazy.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { LinksRecord, SourceRecord } from '../../store/records.js';
import { unpackSites } from '../../store/sites-codec.js';
import type { Store } from '../../store/store.js';
import { FileSites, NO_SITES } from '../links/file-sites.js';
import { readText } from '../words/read.js';
import { symbolsOf } from './symbols.js';

const MOST_SYMBOLS = 300_000;
const MOST_SITES = 400_000;
const MOST_CHARACTERS = 32_000_000;

export interface FileSymbols {
  list: readonly CodeSymbol[];
  byId: ReadonlyMap<string, CodeSymbol>;
  named(name: string): readonly CodeSymbol[];
}

interface Text {
  digest: string;
  text: string;
  lines?: string[];
}

/** What was decoded of single files, kept across snapshots and within bounds. Each entry says what it was made from. */
export class FileCache {
  private readonly symbols = new LRUCache<string, FileSymbols & { hash: string }>({
    maxSize: MOST_SYMBOLS,
    sizeCalculation: ({ list }) => list.length + 2,
  });
  private readonly sites = new LRUCache<string, { links: LinksRecord; sites: FileSites }>({
    maxSize: MOST_SITES,
    sizeCalculation: ({ sites }) => sites.all.length + 10,
  });
  private readonly texts = new LRUCache<string, Text>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + 100,
  });

  constructor(
    private readonly root: string,
    readonly store: Store,
  ) {}

  symbolsOf(record: SourceRecord): FileSymbols {
    const { path, hash } = record;
    let entry = this.symbols.get(path);
    if (entry?.hash !== hash) {
      const list = symbolsOf(record, this.store.facts.outline(hash));
      const byId = new Map(list.map((symbol) => [symbol.id, symbol]));
      this.symbols.set(path, (entry = { hash, list, byId, named: grouped(() => list, 'name') }));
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

  textOf(path: string): string {
    return this.entryOf(path)?.text ?? '';
  }

  linesOf(path: string): readonly string[] {
    const entry = this.entryOf(path);
    return entry ? (entry.lines ??= splitLines(entry.text)) : [];
  }

  /** The text of a parsed file is stored with its facts, so that lines and numbers agree. Any other is read from disk. */
  private entryOf(path: string): Text | undefined {
    const { files, texts, facts, state } = this.store;
    const [source, words] = [files.get(path), texts.get(path)];
    if (!source && (!words?.filter.length || state.imported.includes(path))) return undefined;
    const digest = source?.hash ?? words!.digest;
    let entry = this.texts.get(path);
    if (entry?.digest !== digest) {
      entry = { digest, text: source ? facts.text(source.hash) : (readText(this.root, path) ?? '') };
      this.texts.set(path, entry);
    }
    return entry;
  }
}
