import { isDeepStrictEqual } from 'node:util';
import { WatchedFiles } from '../files/watch.js';
import { messageOf } from '../model/errors.js';
import type { Language, ModuleHost, ModuleRules } from '../model/language.js';
import type { ModuleTarget } from '../model/links.js';
import type { LanguageRecord, SourceRecord } from '../store/records.js';
import type { Store } from '../store/store.js';
import type { Change, Draft } from './draft.js';
import type { Pace } from './pace.js';

export interface ModuleContext {
  root: string;
  store: Store;
  draft: Draft;
  pace: Pace;
  /** Every file that counts, sorted. */
  files: readonly string[];
}

interface LiveRules {
  rules: ModuleRules;
  watched: WatchedFiles;
  store: Store;
  /** What the store said when these rules last worked. Another process leaves other objects there. */
  record?: LanguageRecord;
  watchRecord?: object;
}

/** Whether a change can alter what other files' specifiers name. */
export function reshapesModules({ before, after }: Change, language: Language): boolean {
  if (before === undefined || after === undefined || before.space !== after.space) return true;
  return language.importsShapeModules === true && !isDeepStrictEqual(before.specifiers, after.specifiers);
}

/** Gives files their module targets. A language's rules are kept for as long as what they were made from holds. */
export class ModuleLinker {
  private readonly live = new Map<string, LiveRules>();

  /** With `anew`, for all files of the language; otherwise for those that have no targets yet. */
  async link(language: Language, preludeHash: string, anew: boolean, context: ModuleContext): Promise<void> {
    const { store, draft, pace } = context;
    const records = [...draft.records.values()].filter(
      ({ info, targets, specifiers }) => info.family === language.id && (anew || targets.length < specifiers.length),
    );
    if (records.length === 0) return;
    const earlier = anew ? undefined : store.languages.get(language.id);
    const live = (earlier && this.stillLive(language, store)) ?? (await start(language, anew, context));
    this.live.delete(language.id);
    const faults = new Set<string>();
    for (const record of records) {
      const targets = targetsOf(record, live.rules, faults).map((target) => throughLinks(target, live, draft));
      if (!isDeepStrictEqual(targets, record.targets)) draft.set({ ...record, targets });
      await pace.step('resolving', 0, records.length);
    }

    const packages = earlier?.packages ?? live.rules.packages();
    const notes = [...new Set([...(earlier?.notes ?? []), ...live.rules.notes(), ...faults])].sort();
    if (!isDeepStrictEqual(notes, earlier?.notes)) store.languages.put(language.id, { packages, notes, preludeHash });
    const sightings = live.watched.takeNews();
    if (sightings || anew) store.watches.put(language.id, { sightings: sightings ?? [] });
    const [record, watchRecord] = [store.languages.get(language.id), store.watches.get(language.id)];
    this.live.set(language.id, { ...live, record, watchRecord });
  }

  private stillLive({ id }: Language, store: Store): LiveRules | undefined {
    const live = this.live.get(id);
    const holds = live?.record === store.languages.get(id) && live?.watchRecord === store.watches.get(id);
    return holds && live?.store === store ? live : undefined;
  }
}

async function start(language: Language, anew: boolean, context: ModuleContext): Promise<LiveRules> {
  const { root, store, files } = context;
  const { records } = context.draft;
  const watched = new WatchedFiles(root, anew ? [] : store.watches.get(language.id)?.sightings);
  const host: ModuleHost = {
    root,
    files,
    isSource: (path) =>
      records.has(path) || (store.skipped.all.has(path) && records.has(watched.followLinks(path) ?? '')),
    read: (path) => watched.read(path),
    probe: (path) => watched.probe(path),
    spaceOf: (path) => records.get(path)?.space,
    specifiersOf: (path) => records.get(path)?.specifiers ?? [],
  };
  try {
    return { rules: await language.createModuleRules(host), watched, store };
  } catch (error) {
    const note = `No ${language.id} import could be followed: ${messageOf(error)}`;
    return { rules: { resolve: () => ({ kind: 'missing' }), packages: () => [], notes: () => [note] }, watched, store };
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

/** Links are not indexed: what is imported through one is the file that it leads to. */
function throughLinks(target: ModuleTarget, { watched }: LiveRules, { records }: Draft): ModuleTarget {
  if (target.kind === 'space' && !target.files.every((file) => records.has(file))) {
    return { ...target, files: target.files.filter((file) => records.has(file)) };
  }
  const named = target.kind === 'file' ? target.path : target.kind === 'missing' ? target.ignoredFile : undefined;
  const path = named === undefined || records.has(named) ? undefined : watched.followLinks(named);
  if (path === undefined) return target;
  return records.has(path) ? { kind: 'file', path } : { kind: 'missing', ignoredFile: path };
}
