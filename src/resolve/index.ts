import type { Declaration, Reference } from '../model/facts.js';
import type { ResolvedExport } from '../model/graph.js';
import type { FileLinks, Site } from '../model/links.js';
import { matchTypes } from './calls/inference.js';
import type { FileView } from './core/file-view.js';
import { Repository } from './core/repository.js';
import type { Recursion } from './core/repository.js';
import type { ResolverSource } from './core/source.js';
import { compute } from './evaluate.js';
import { ResolvedFile } from './expressions/inspect.js';
import { exportsOf } from './links/exports.js';
import { relationSites } from './links/relations.js';
import { sitesOf } from './links/sites.js';
import { spaceImportSites } from './links/space-imports.js';

export { UNKNOWN_TEXT } from './expressions/expression.js';
export type { Expression, Origin } from './expressions/expression.js';
export type { Referent, ResolvedFile } from './expressions/inspect.js';
export { offersOf, possibleOffers } from './changes/offers.js';
export { mainEntryKey, PACKAGES, traitKey } from './core/keys.js';
export type { Trait } from './core/keys.js';
export type { ProfiledLanguage } from './core/profile.js';
export type { ResolverSource, SourceFile } from './core/source.js';
export { changedKeys, retargetedKeys } from './changes/surface.js';

/** The part of a file that is to be resolved. */
export interface Selection {
  references: readonly Reference[];
  /** Whose overrides, and other relations that are not written as a use of a name, are wanted. */
  relates(declaration: Declaration): boolean;
}

const RECURSION: Recursion = { compute, match: matchTypes };

/**
 * Turns facts into links, for every language. It serves one state of the repository. Its results do not depend on the
 * order of the questions, so it can be replaced at any time to free its memory.
 */
export class Resolver {
  private repository: Repository;

  constructor(private readonly source: ResolverSource) {
    this.repository = new Repository(source, RECURSION);
  }

  resolveFile(path: string, inspect?: (file: ResolvedFile) => void): FileLinks {
    return this.guarded(() => {
      const sites = this.repository.visit(path, (file) => {
        const found = file ? sitesIn(file) : [];
        if (file) inspect?.(new ResolvedFile(file, () => found));
        return found;
      });
      return { sites, lookups: this.repository.memo.takeLookups() };
    });
  }

  /** Those of the sites of `resolveFile` that are selected. */
  resolvePart(path: string, selection: Selection): Site[] {
    return this.within(path, (file) => selectedSites(file, selection)) ?? [];
  }

  /** Resolves only what `inspect` asks for. */
  inspect<Result>(path: string, inspect: (file: ResolvedFile) => Result): Result | undefined {
    let sites: Site[] | undefined;
    return this.within(path, (file) => inspect(new ResolvedFile(file, () => (sites ??= sitesIn(file)))));
  }

  exportsOf(path: string): ResolvedExport[] {
    return this.within(path, exportsOf) ?? [];
  }

  /** For results that are not stored, and so need no record of their look-ups. */
  private within<Result>(path: string, work: (file: FileView) => Result): Result | undefined {
    return this.guarded(() => {
      const file = this.repository.file(path);
      const result = file && work(file);
      this.repository.memo.takeLookups();
      return result;
    });
  }

  /** An error leaves results half made, which must not reach the next file. */
  private guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.repository = new Repository(this.source, RECURSION);
      throw error;
    }
  }
}

function sitesIn(file: FileView): Site[] {
  const sites = selectedSites(file, { references: file.facts.references, relates: () => true });
  return [...spaceImportSites(file, sites), ...sites];
}

function selectedSites(file: FileView, { references, relates }: Selection): Site[] {
  const sites = references.flatMap((reference) => sitesOf(file, reference));
  for (const site of relationSites(file, relates)) sites.push(site);
  return sites.sort((a, b) => a.offset - b.offset);
}
