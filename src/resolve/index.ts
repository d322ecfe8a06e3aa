import type { ResolvedExport } from '../model/graph.js';
import type { FileLinks, Site } from '../model/links.js';
import { exportsOf } from './exports.js';
import type { FileView } from './file-view.js';
import { ResolvedFile } from './inspect.js';
import { relationSites } from './relations.js';
import { Repository } from './repository.js';
import { siteOf } from './sites.js';
import type { ResolverSource } from './source.js';
import { spaceImportSites } from './space-imports.js';

export { UNKNOWN_TEXT } from './expression.js';
export type { Expression, FunctionInfo, Origin } from './expression.js';
export type { ResolvedFile } from './inspect.js';
export { moduleKey } from './keys.js';
export { offersOf } from './offers.js';
export type { ResolverSource, SourceFile } from './source.js';
export { changedKeys } from './surface.js';

/**
 * Turns facts into links, for every language. It serves one state of the repository. Its results do not depend on the
 * order of the questions, so it can be replaced at any time to free its memory.
 */
export class Resolver {
  private repository: Repository;

  constructor(private readonly source: ResolverSource) {
    this.repository = new Repository(source);
  }

  resolveFile(path: string, inspect?: (file: ResolvedFile) => void): FileLinks {
    return this.guarded(() => {
      const sites = this.repository.visit(path, (file) => (file ? sitesIn(file, inspect) : []));
      return { sites, lookups: this.repository.memo.takeLookups() };
    });
  }

  exportsOf(path: string): ResolvedExport[] {
    return this.guarded(() => {
      const file = this.repository.file(path);
      const exported = file ? exportsOf(file) : [];
      this.repository.memo.takeLookups();
      return exported;
    });
  }

  /** An error leaves results half made, which must not reach the next file. */
  private guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.repository = new Repository(this.source);
      throw error;
    }
  }
}

function sitesIn(file: FileView, inspect?: (file: ResolvedFile) => void): Site[] {
  const sites: Site[] = [];
  for (const reference of file.facts.references) {
    const site = siteOf(file, reference);
    if (site) sites.push(site);
  }
  for (const site of relationSites(file)) sites.push(site);
  sites.push(...spaceImportSites(file, sites));
  sites.sort((a, b) => a.offset - b.offset);
  inspect?.(new ResolvedFile(file, sites));
  return sites;
}
