import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Listing } from '../../files/listing.js';
import { statusOf } from '../../files/stamp.js';
import { languageOf, languages } from '../../languages/index.js';
import { Failure } from '../../model/errors.js';
import type { Language } from '../../model/language.js';
import { lazy } from '../../model/lazy.js';
import type { SourceRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';
import { Sources } from '../facts/sources.js';
import { FactsSupply } from '../facts/supply.js';
import type { Order } from '../needs.js';
import type { Pool } from '../pool.js';
import type { Slice } from '../scheduler.js';
import { awaitsParsing, changesContent, Draft } from './draft.js';
import { ingest } from './ingest.js';
import type { IngestContext } from './ingest.js';
import { dropAffectedLinks } from './invalidate.js';
import type { ModuleLinker } from './modules.js';
import { isIgnoreFile } from './sweep.js';
import type { Differences } from './sweep.js';
import { familyOf } from '../../model/language.js';
import { groupBy } from '../../model/groups.js';
import { allEnded } from '../../model/promises.js';

export interface UpdateContext {
  root: string;
  store: Store;
  pool: Pool;
  slice: Slice;
  listing: Listing;
  modules: ModuleLinker;
}

/** What is to be added, beside what has changed. */
export interface Wanted extends Pick<Order, 'withImports' | 'rules'> {
  read?: readonly string[];
  facts?: readonly string[];
}

/** Changes the words and facts in the store, and drops the links that no longer hold. Inside a write transaction. */
export class Update {
  private readonly draft: Draft;
  private readonly context: UpdateContext & IngestContext;
  /** Git-ignored files that count because they are imported. Sorted. */
  private imported: string[];
  /** The languages whose module rules wait for a file that there was no time to parse. */
  private readonly unfinished = new Set<string>();
  private hasExcluded = false;

  constructor(
    context: UpdateContext,
    private readonly differences: Differences,
    private readonly wanted: Wanted,
  ) {
    const { store, pool } = context;
    const listed = lazy(() => new Set(differences.list.files));
    const isListed = (path: string): boolean => listed().has(path);
    this.draft = new Draft(store);
    this.context = { ...context, draft: this.draft, supply: new FactsSupply(store, pool), isListed };
    this.imported = store.state.imported.filter((path) => !isListed(path));
  }

  async run(): Promise<{ added: number; changed: number; removed: number; parsed: number }> {
    const { store, supply } = this.context;
    const { draft, differences, imported } = this;
    const isStale = ({ id }: Language): boolean =>
      differences.listChanged || differences.reconfigured.has(id) || store.state.unfinished.includes(id);
    for (const language of languages.filter(isStale)) draft.reshaped.add(familyOf(language));
    await this.readFiles().finally(() => supply.close());

    const changes = draft.changes();
    const edits = changes.filter(changesContent);
    draft.save();
    if (store.links.all.size > 0 && changes.length > 0) dropAffectedLinks(changes, new Sources(store), store);
    // A new rule may be about a file that is gone already, and whose facts are kept for a return to its branch.
    if (differences.suspects.some(isIgnoreFile))
      this.hasExcluded ||= store.facts.sparePaths().some(differences.list.excludes);
    if (draft.released.size > 0 || this.hasExcluded) this.retireFacts();
    const isEdited = draft.isEdited || differences.listChanged || imported.length !== this.imported.length;
    store.changeState({
      edition: store.state.edition + Number(isEdited),
      listDigest: differences.list.digest,
      imported: this.imported,
      unfinished: [...this.unfinished],
    });
    const added = edits.filter(({ before }) => before === undefined).length;
    const removed = edits.filter(({ after }) => after === undefined).length;
    return { added, removed, changed: edits.length - added - removed, parsed: supply.parsed };
  }

  private async readFiles(): Promise<void> {
    const { draft, differences, wanted, context } = this;
    const { store, slice } = context;
    for (const path of differences.removed) this.forget(path);
    // A file that was parsed is parsed again at once: what has changed in it tells which links still hold.
    const wasParsed = (path: string): boolean => draft.records.has(path) || !context.isListed(path);
    // One that a parser refused for a passing cause would otherwise wait for a question about it.
    const isParsed = (path: string): boolean => wasParsed(path) || store.texts.get(path)?.skipped !== undefined;
    for (const path of await ingest([...new Set(differences.suspects)], isParsed, context)) draft.put(path, undefined);

    let batch = this.unparsedAmong(wanted.facts ?? []);
    const facts = new Set(batch);
    const read = wanted.read?.filter((path) => !facts.has(path)) ?? [];
    // While this thread reads words, a parser gets ready for the files that they will call for.
    const likeliest = batch.length === 0 ? commonestLanguage(read) : undefined;
    await allEnded([
      likeliest && context.supply.providePrelude(likeliest),
      ingest([...batch, ...read], (path) => facts.has(path), context),
    ]);
    // Each pass parses what the module rules or the imports of the last one call for.
    for (;;) {
      const forRules = await this.linkModules();
      const ignored = this.followIgnoredFiles();
      batch = this.unparsedAmong([
        ...forRules,
        ...(wanted.withImports ? batch.flatMap((it) => importsOf(draft.records.get(it))) : []),
      ]);
      if (ignored.length + draft.reshaped.size === 0 && (batch.length === 0 || slice.isOver())) return;
      for (let left = ignored; left.length > 0;) left = await ingest(left, () => true, context);
      await ingest(batch, () => true, context);
    }
  }

  /** Gives the files that the rules must see parsed. */
  private async linkModules(): Promise<string[]> {
    const { draft, context, differences } = this;
    const { store } = context;
    const parsed = this.imported.filter((path) => draft.records.has(path));
    const files = parsed.length === 0 ? differences.list.files : [...differences.list.files, ...parsed].sort();
    const hasFiles = new Set(Array.from(draft.records.values(), ({ language }) => language));
    const inUse = new Set([
      ...(this.wanted.rules ?? []),
      ...[...store.languages.all.keys()].filter((id) => hasFiles.has(id)),
    ]);
    // A language also sees the prelude of the one that it joins.
    for (const { id, joins } of languages) if (joins && inUse.has(id)) inUse.add(joins.id);
    const reshaped = new Set(draft.reshaped);
    draft.reshaped.clear();
    const missing: string[] = [];
    for (const language of languages) {
      const { id } = language;
      const isKnown = store.languages.get(id) !== undefined;
      const anew = reshaped.has(familyOf(language)) || this.unfinished.has(id) || !isKnown;
      draft.isEdited ||= anew && isKnown;
      if (inUse.has(id)) {
        const lacking = await context.modules.link(language, await this.preludeOf(language), anew, {
          ...context,
          files,
        });
        this.unfinished[lacking.length > 0 ? 'add' : 'delete'](id);
        missing.push(...lacking);
      } else if (anew && isKnown) {
        store.languages.delete(id);
        store.watches.delete(id);
      }
    }
    return missing;
  }

  private async preludeOf(language: Language): Promise<string> {
    const { store, supply } = this.context;
    const prelude = store.languages.get(language.id)?.preludeHash ?? (await supply.providePrelude(language));
    if (typeof prelude !== 'string') throw new Failure(`The ${language.id} parser does not work: ${prelude.refusal}.`);
    return prelude;
  }

  /** Keeps just those git-ignored files that listed ones import, however indirectly. Gives the new ones. */
  private followIgnoredFiles(): string[] {
    const { records } = this.draft;
    const { isListed, listing, store } = this.context;
    const found = new Set<string>();
    const follow = (record: SourceRecord | undefined): void => {
      for (const target of record?.targets ?? []) {
        const path = target.kind === 'file' ? target.path : target.kind === 'missing' ? target.ignoredFile : undefined;
        if (path === undefined || isListed(path) || found.has(path)) continue;
        if (languageOf(path) && listing.admits(path)) found.add(path);
      }
    };
    for (const record of records.values()) if (isListed(record.path)) follow(record);
    for (const path of found) follow(records.get(path));
    for (const path of this.imported) if (!found.has(path)) this.forget(path);
    const wanted = [...found].sort();
    const added = wanted.filter((path) => store.texts.get(path) === undefined);
    const changed = isDeepStrictEqual(wanted, this.imported) ? added : [...wanted, ...this.imported];
    for (const path of changed) this.draft.reshaped.add(familyOf(languageOf(path)!));
    this.imported = wanted;
    return added;
  }

  private unparsedAmong(paths: readonly string[]): string[] {
    const { store, isListed } = this.context;
    return [...new Set(paths)].filter((it) => !this.draft.records.has(it) && isListed(it) && awaitsParsing(it, store));
  }

  /** A file that is still there and no longer counts was excluded on purpose, so nothing of it may stay. */
  private forget(path: string): void {
    const { root, store } = this.context;
    this.hasExcluded ||= store.texts.get(path) !== undefined && statusOf(join(root, path))?.isFile() === true;
    this.draft.put(path, undefined);
  }

  private retireFacts(): void {
    const { store } = this.context;
    const used = new Set<string>();
    for (const { hash } of this.draft.records.values()) used.add(hash);
    for (const { preludeHash } of store.languages.all.values()) used.add(preludeHash);
    store.facts.retire(this.draft.released, used);
    if (this.hasExcluded) store.forgetFormerFiles();
  }
}

function importsOf(record: SourceRecord | undefined): string[] {
  return record?.targets.flatMap((target) => (target.kind === 'file' ? target.path : [])) ?? [];
}

function commonestLanguage(paths: readonly string[]): Language | undefined {
  const groups = [...groupBy(paths, languageOf)].filter(([language]) => language !== undefined);
  return groups.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}
