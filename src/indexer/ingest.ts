import path from 'node:path';
import { affectsGlobals } from '../compiler/globals.js';
import { whatIsLost } from '../files/losses.js';
import { isGeneratedPath, isVendoredPath } from '../files/marks.js';
import { readRegularFile } from '../files/read.js';
import type { Stamp } from '../files/stamp.js';
import { languageById, languageOf } from '../languages/index.js';
import { isSymbol } from '../model/facts.js';
import { sortedKeys } from '../model/keys.js';
import { offersOf } from '../resolve/index.js';
import type { SourceRecord } from '../store/records.js';
import type { Store } from '../store/store.js';
import type { Draft } from './draft.js';
import type { FactsSupply } from './facts-supply.js';
import type { Pace } from './pace.js';
import { hashOfJob, jobFor } from './parse-job.js';
import type { ParseJob } from './parse-job.js';

/** Enough to keep every parser fed while this thread is busy. */
const FILES_UNDER_WAY = 384;

export interface IngestContext {
  root: string;
  store: Store;
  draft: Draft;
  supply: FactsSupply;
  pace: Pace;
  /** The files that count by themselves. Any other is git-ignored. */
  listed: ReadonlySet<string>;
}

/** Reads files into the draft. Those for which there is no time are left out, since their old facts would be stale. */
export async function ingest(files: readonly string[], context: IngestContext): Promise<void> {
  const { draft, pace } = context;
  let started = 0;
  let done = 0;
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    // However late it is, each update gets somewhere.
    while (started < files.length && errors.length === 0 && (started < FILES_UNDER_WAY || !pace.isLate('parsing'))) {
      pace.throwIfClosed();
      await ingestFile(files[started++]!, context);
      await pace.step('parsing', ++done, files.length);
    }
  };
  // All must have ended before a failure may end the transaction.
  const length = Math.min(FILES_UNDER_WAY, files.length);
  await Promise.all(Array.from({ length }, () => work().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  for (const file of files.slice(started)) draft.remove(file);
  draft.unparsed += files.length - started;
}

async function ingestFile(file: string, { root, store, draft, supply, listed }: IngestContext): Promise<void> {
  const reading = readRegularFile(path.join(root, file));
  if (reading === undefined) return draft.remove(file);
  const { stamp } = reading;
  if ('refusal' in reading)
    return draft.skip(
      file,
      whatIsLost(root, file, reading.refusal, (it) => !!languageOf(it)),
      stamp,
    );
  const job = jobFor(file, reading.bytes, !listed.has(file));
  if (job === undefined) return draft.skip(file, undefined, stamp);
  const hash = hashOfJob(job);
  const known = draft.records.get(file);
  if (known?.hash === hash) return draft.set({ ...known, stamp });
  const refused = await supply.provide(hash, job);
  if (refused) draft.skip(file, refused.refusal, refused.passing ? null : stamp);
  else draft.set(describe(file, job, stamp, hash, store));
}

/** Its targets are still to be filled in. */
function describe(file: string, job: ParseJob, stamp: Stamp, hash: string, store: Store): SourceRecord {
  const language = languageById(job.language);
  const { dialect } = job;
  const facts = store.facts.outline(hash);
  const symbols = facts.declarations.filter(isSymbol);
  const space = language.spaceOf ? language.spaceOf(file, facts) : facts.space;
  return {
    path: file,
    stamp,
    hash,
    info: {
      path: file,
      family: language.id,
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
    names: [...new Set(symbols.map(({ name }) => name))],
    kinds: [...new Set(symbols.map(({ kind }) => kind))],
    specifiers: [...new Set(facts.imports.map(({ specifier }) => specifier))],
    targets: [],
    keys: sortedKeys(offersOf({ path: file, language, facts, space })),
  };
}
