import { isDeepStrictEqual } from 'node:util';
import type { FileList, Listing } from '../files/listing.js';
import { languageOf, languages } from '../languages/index.js';
import { Failure } from '../model/errors.js';
import type { Language } from '../model/language.js';
import type { SourceRecord } from '../store/records.js';
import type { Store } from '../store/store.js';
import { changesContent, Draft } from './draft.js';
import type { Change } from './draft.js';
import { FactsSupply } from './facts-supply.js';
import { ingest } from './ingest.js';
import { reshapesModules } from './modules.js';
import type { ModuleLinker } from './modules.js';
import type { Pace } from './pace.js';
import type { ParsePool } from './parse-pool.js';
import { dropAffectedLinks, linkUnlinked } from './relink.js';
import type { LinkListener } from './relink.js';
import { Sources } from './sources.js';
import type { Differences } from './sweep.js';

export interface Equipment {
  root: string;
  pool: ParsePool;
  pace: Pace;
  listing: Listing;
  modules: ModuleLinker;
  /** Called in the first build, once the files and their imports are stored. */
  beforeFirstLinks(store: Store, list: FileList): LinkListener | undefined;
}

export interface UpdateCounts {
  added: number;
  changed: number;
  removed: number;
  parsed: number;
  resolved: number;
}

/** Each pass follows imports one ignored file further. */
const MOST_PASSES = 100;

/** Makes the store equal to the files, inside a write transaction. */
export class Update {
  private readonly draft: Draft;
  private readonly supply: FactsSupply;

  constructor(
    private readonly store: Store,
    private readonly differences: Differences,
    private readonly equipment: Equipment,
  ) {
    this.draft = new Draft(store);
    this.supply = new FactsSupply(store, equipment.pool);
  }

  async run(): Promise<UpdateCounts> {
    const { store, draft } = this;
    const earlierLanguages = new Map(store.languages.all);
    const imported = await this.readFiles().finally(() => {
      this.supply.close();
      this.equipment.pool.shrink();
    });
    const changes = draft.changes();
    const edits = changes.filter(changesContent);
    const isRetargeted = changes.some(({ before, after }) => before?.targets !== after?.targets);
    draft.save();

    let resolved = 0;
    if (isRetargeted || store.links.all.size < store.files.all.size) {
      const sources = new Sources(store);
      dropAffectedLinks(changes, sources, store);
      const isFirst = store.state.revision === 0;
      const listener = isFirst ? this.equipment.beforeFirstLinks(store, this.differences.list) : undefined;
      resolved = await linkUnlinked(sources, store, this.equipment.pace, listener);
    }
    if (edits.length > 0) this.retireFacts();

    const isNews =
      isRetargeted ||
      resolved > 0 ||
      draft.skipsChanged ||
      this.differences.listChanged ||
      !isDeepStrictEqual(earlierLanguages, store.languages.all);
    const revision = store.state.revision + (isNews ? 1 : 0);
    store.changeState({ revision, listDigest: this.differences.list.digest, imported, unparsed: draft.unparsed });
    return { ...countsOf(edits), parsed: this.supply.parsed, resolved };
  }

  /** Parses and links until the ignored files in the draft are just those that are imported, and gives these. */
  private async readFiles(): Promise<string[]> {
    const { store, draft, supply, differences } = this;
    const listed = new Set(differences.list.files);
    const context = { ...this.equipment, store, draft, supply, listed };
    let imported = store.state.imported.filter((path) => !listed.has(path));
    for (const path of differences.removed) draft.remove(path);
    const noLongerIgnored = store.state.imported.filter((path) => listed.has(path));
    await ingest([...new Set([...differences.suspects, ...noLongerIgnored])], context);
    for (let pass = 0; ; pass++) {
      imported = imported.filter((path) => draft.records.has(path) || store.skipped.get(path));
      const read = imported.filter((path) => draft.records.has(path));
      const files = read.length === 0 ? differences.list.files : [...listed, ...read].sort();
      for (const language of languages) await this.linkModules(language, files, pass > 0);
      const wanted = this.importedIgnoredFiles(listed);
      if (isDeepStrictEqual(wanted, imported) || pass === MOST_PASSES || draft.unparsed > 0) return imported;
      const [had, needed] = [new Set(imported), new Set(wanted)];
      for (const path of imported) if (!needed.has(path)) draft.remove(path);
      await ingest(
        wanted.filter((path) => !had.has(path)),
        context,
      );
      imported = wanted;
    }
  }

  private async linkModules(language: Language, files: readonly string[], anew: boolean): Promise<void> {
    const { store, draft, differences, equipment } = this;
    const isOwn = (record: SourceRecord | undefined): boolean => record?.info.family === language.id;
    if (![...draft.records.values()].some(isOwn)) {
      store.languages.delete(language.id);
      store.watches.delete(language.id);
      return;
    }
    const known = store.languages.get(language.id);
    const isReshaped =
      anew ||
      known === undefined ||
      differences.listChanged ||
      differences.reconfigured.has(language.id) ||
      draft.changes().some((change) => isOwn(change.before ?? change.after) && reshapesModules(change, language));
    equipment.pace.throwIfClosed();
    const prelude = known?.preludeHash ?? (await this.supply.providePrelude(language));
    if (typeof prelude !== 'string') throw new Failure(`The ${language.id} parser does not work: ${prelude.refusal}.`);
    await equipment.modules.link(language, prelude, isReshaped, { ...equipment, store, draft, files });
  }

  /** Those that listed files import, however indirectly. Sorted. */
  private importedIgnoredFiles(listed: ReadonlySet<string>): string[] {
    const { records } = this.draft;
    const found = new Set<string>();
    const follow = (record: SourceRecord | undefined): void => {
      for (const target of record?.targets ?? []) {
        const path = target.kind === 'file' ? target.path : target.kind === 'missing' ? target.ignoredFile : undefined;
        if (path === undefined || listed.has(path) || found.has(path)) continue;
        if (languageOf(path) && this.equipment.listing.admits(path)) found.add(path);
      }
    };
    for (const record of records.values()) if (listed.has(record.path)) follow(record);
    for (const path of found) follow(records.get(path));
    return [...found].sort();
  }

  private retireFacts(): void {
    const used = new Set<string>();
    for (const { hash } of this.draft.records.values()) used.add(hash);
    for (const { preludeHash } of this.store.languages.all.values()) used.add(preludeHash);
    this.store.facts.retire(this.draft.released, used);
  }
}

function countsOf(edits: readonly Change[]): Pick<UpdateCounts, 'added' | 'changed' | 'removed'> {
  const added = edits.filter(({ before }) => before === undefined).length;
  const removed = edits.filter(({ after }) => after === undefined).length;
  return { added, removed, changed: edits.length - added - removed };
}
