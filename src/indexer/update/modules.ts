import { isDeepStrictEqual } from 'node:util';
import { WatchedFiles } from '../../files/watch.js';
import { messageOf } from '../../model/errors.js';
import type { Language, ModuleHost, ModuleRules } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { storeFaultOf } from '../../store/errors.js';
import type { LanguageRecord, SourceRecord } from '../../store/records.js';
import { awaitsParsing } from './draft.js';
import { ingestWords } from './ingest.js';
import type { IngestContext } from './ingest.js';
import { dropLinksOnPackages } from './invalidate.js';

export interface ModuleContext extends IngestContext {
  /** Every file that counts, sorted. */
  files: readonly string[];
}

interface LiveRules {
  rules: ModuleRules;
  host: Host;
  /** What the store said when these rules last worked. Another process leaves other objects there. */
  record?: LanguageRecord | undefined;
  watchRecord?: object | undefined;
}

/** Gives files their module targets. A language's rules are kept for as long as what they were made from holds. */
export class ModuleLinker {
  private readonly live = new Map<string, LiveRules>();

  /**
   * With `anew`, for all parsed files of the language; otherwise for those that have no targets yet. Gives the files that
   * the rules asked about and only a parser can tell of. The targets are right once there are none.
   */
  async link(language: Language, preludeHash: string, anew: boolean, context: ModuleContext): Promise<string[]> {
    const { store, draft, slice } = context;
    const records = [...draft.records.values()].filter(
      (it) => it.language === language.id && (anew || it.targets.length < it.specifiers.length),
    );
    if (records.length === 0 && !anew) return [];
    const earlier = anew ? undefined : store.languages.get(language.id);
    const live = (earlier && this.stillLive(language, context)) ?? (await start(language, anew, context));
    const { rules, host } = live;
    host.context = context;
    this.live.delete(language.id);
    const faults = new Set<string>();
    for (const record of records) {
      const targets = targetsOf(record, rules, faults).map((target) => host.throughLinks(target));
      if (!isDeepStrictEqual(targets, record.targets)) draft.set(record.path, { ...record, targets });
      await slice.step('resolving', 0, records.length);
    }

    const packages = earlier?.packages ?? rules.packages();
    if (!earlier) dropLinksOnPackages(packages, language, store);
    const notes = [...new Set([...(earlier?.notes ?? []), ...rules.notes(), ...faults])].sort();
    if (!isDeepStrictEqual(notes, earlier?.notes)) store.languages.put(language.id, { packages, notes, preludeHash });
    const observations = host.watched.takeNews();
    if (observations || anew) store.watches.put(language.id, { observations: observations ?? [] });
    const [record, watchRecord] = [store.languages.get(language.id), store.watches.get(language.id)];
    this.live.set(language.id, { ...live, record, watchRecord });
    return [...host.lacking];
  }

  private stillLive({ id }: Language, { store }: ModuleContext): LiveRules | undefined {
    const live = this.live.get(id);
    const holds = live?.record === store.languages.get(id) && live?.watchRecord === store.watches.get(id);
    return holds && live?.host.context.store === store ? live : undefined;
  }
}

/** What the rules see. A file that is not parsed yet is known by its name and its sketch. */
class Host {
  readonly lacking = new Set<string>();
  private readonly counted: ReadonlySet<string>;

  constructor(
    public context: ModuleContext,
    readonly watched: WatchedFiles,
  ) {
    this.counted = new Set(context.files);
  }

  forRules(): ModuleHost {
    const { watched } = this;
    const isLink = (path: string): boolean => this.counted.has(path) && this.isSource(watched.followLinks(path) ?? '');
    return {
      root: this.context.root,
      files: this.context.files,
      isSource: (path) => this.isSource(path) || (this.context.store.texts.get(path)?.digest === '' && isLink(path)),
      read: (path) => watched.read(path),
      probe: (path) => watched.probe(path),
      spaceOf: (path) => (this.isUnparsed(path) ? this.sketchedSpace(path) : this.recordOf(path)?.space),
      specifiersOf: (path) => this.recordOf(path)?.specifiers ?? [],
    };
  }

  /** Links are not indexed: what is imported through one is the file that it leads to. */
  throughLinks(target: ModuleTarget): ModuleTarget {
    if (target.kind === 'space' && !target.files.every((file) => this.isSource(file))) {
      return { ...target, files: target.files.filter((file) => this.isSource(file)) };
    }
    const named = target.kind === 'file' ? target.path : target.kind === 'missing' ? target.ignoredFile : undefined;
    const path = named === undefined || this.isSource(named) ? undefined : this.watched.followLinks(named);
    if (path === undefined) return target;
    return this.isSource(path) ? { kind: 'file', path } : { kind: 'missing', ignoredFile: path };
  }

  private isSource(path: string): boolean {
    return this.context.draft.records.has(path) || this.isUnparsed(path);
  }

  private isUnparsed(path: string): boolean {
    const { draft, store } = this.context;
    return !draft.records.has(path) && this.counted.has(path) && awaitsParsing(path, store) !== undefined;
  }

  private sketchedSpace(path: string): string | undefined {
    const { texts } = this.context.store;
    if (texts.get(path) === undefined) ingestWords(path, this.context);
    return texts.get(path)!.sketch?.space ?? this.recordOf(path)?.space;
  }

  private recordOf(path: string): SourceRecord | undefined {
    if (this.isUnparsed(path)) this.lacking.add(path);
    return this.context.draft.records.get(path);
  }
}

async function start(language: Language, anew: boolean, context: ModuleContext): Promise<LiveRules> {
  const observations = anew ? [] : context.store.watches.get(language.id)?.observations;
  const host = new Host(context, new WatchedFiles(context.root, observations));
  try {
    return { rules: await language.createModuleRules(host.forRules()), host };
  } catch (error) {
    if (storeFaultOf(error)) throw error;
    const note = `No ${language.id} import could be followed: ${messageOf(error)}`;
    return { rules: { resolve: () => ({ kind: 'missing' }), packages: () => [], notes: () => [note] }, host };
  }
}

function targetsOf({ path, specifiers }: SourceRecord, rules: ModuleRules, faults: Set<string>): ModuleTarget[] {
  return specifiers.map((specifier): ModuleTarget => {
    try {
      return rules.resolve(specifier, path);
    } catch (error) {
      faults.add(`Some imports could not be followed: ${messageOf(error)}`);
      return { kind: 'missing' };
    }
  });
}
