import { affectsGlobals } from '../../compiler/globals.js';
import { isGeneratedPath, isVendoredPath } from '../../files/marks.js';
import { languageById } from '../../languages/index.js';
import { isSymbol } from '../../model/facts.js';
import { sortedKeys } from '../../model/keys.js';
import { offersOf } from '../../resolve/index.js';
import type { SourceRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';
import type { ParseJob } from '../facts/parse-job.js';
import type { FactsSupply } from '../facts/supply.js';
import type { Slice } from '../scheduler.js';
import { filterOf } from '../words/filter.js';
import { readFile } from '../words/read.js';
import type { Draft } from './draft.js';
import { familyOf } from '../../model/language.js';

/** Enough to keep every parser fed while this thread is busy. Idle work takes less, so that it can stop sooner. */
const FILES_UNDER_WAY = { asked: 256, idle: 32 };

export interface IngestContext {
  root: string;
  store: Store;
  draft: Draft;
  supply: FactsSupply;
  slice: Slice;
  /** Whether a file counts by itself. Any other is git-ignored. */
  isListed(path: string): boolean;
}

/** Reads files into the draft, and parses those that `isParsed` names. Gives those for which there was no time. */
export async function ingest(
  paths: readonly string[],
  isParsed: (path: string) => boolean,
  context: IngestContext,
): Promise<string[]> {
  const { slice } = context;
  const underWay = Math.min(paths.length, slice.isIdle ? FILES_UNDER_WAY.idle : FILES_UNDER_WAY.asked);
  let started = 0;
  let done = 0;
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    // However late it is, each update gets somewhere.
    while (started < paths.length && errors.length === 0 && (started < underWay || !slice.isOver())) {
      const path = paths[started++]!;
      const isForFacts = isParsed(path);
      await ingestFile(path, isForFacts, context);
      await slice.step(isForFacts ? 'parsing' : 'scanning', ++done, paths.length);
    }
  };
  // All must have ended before a failure may end the transaction.
  await Promise.all(Array.from({ length: underWay }, () => work().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  return paths.slice(started);
}

/** Takes in the words of a file that has no facts. */
export function ingestWords(
  path: string,
  { root, store, draft }: Pick<IngestContext, 'root' | 'store' | 'draft'>,
): void {
  draft.put(path, readFile(root, path, { isListed: true, isSketched: true, known: store.texts.get(path) }).record);
}

async function ingestFile(path: string, isParsed: boolean, context: IngestContext): Promise<void> {
  if (!isParsed) return ingestWords(path, context);
  const { root, store, draft, supply } = context;
  const isListed = context.isListed(path);
  const { record: text, job } = readFile(root, path, { isListed, isSketched: false, known: store.texts.get(path) });
  if (job === undefined) return draft.put(path, text);
  const hash = text.digest;
  const known = draft.records.get(path);
  const refused = known?.hash === hash ? undefined : await supply.provide(hash, job);
  if (refused)
    return draft.put(path, { ...text, skipped: refused.refusal, stamp: refused.passing ? null : text.stamp });
  const words = isListed ? text : { ...text, filter: filterOf(Buffer.from(store.facts.text(hash))) };
  draft.put(path, { ...words, skipped: undefined }, known?.hash === hash ? known : describe(path, job, hash, store));
}

/** Its targets are still to be filled in. */
function describe(file: string, job: ParseJob, hash: string, store: Store): SourceRecord {
  const language = languageById(job.language);
  const { dialect } = job;
  const facts = store.facts.outline(hash);
  const symbols = facts.declarations.filter(isSymbol);
  const space = language.spaceOf ? language.spaceOf(file, facts) : facts.space;
  return {
    path: file,
    hash,
    language: language.id,
    info: {
      path: file,
      family: familyOf(language),
      dialect,
      language: language.names[dialect] ?? language.id,
      lines: facts.lines,
      test: language.isTestFile(file),
      generated: facts.generated === true || isGeneratedPath(file),
      vendored: isVendoredPath(file),
      ...(job.isIgnored && { valuesHidden: true }),
      ...(facts.problem === undefined ? {} : { problem: facts.problem }),
    },
    space,
    global: affectsGlobals(facts),
    hasBlocks: facts.declarations.some(({ kind }) => kind === 'block'),
    names: [...new Set(symbols.map(({ name }) => name))],
    kinds: [...new Set(symbols.map(({ kind }) => kind))],
    specifiers: [...new Set(facts.imports.map(({ specifier }) => specifier))],
    targets: [],
    keys: sortedKeys(offersOf({ path: file, language, facts, space })),
  };
}
