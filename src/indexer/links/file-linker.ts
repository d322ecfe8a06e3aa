import { observe } from '../../frameworks/index.js';
import type { Findings } from '../../frameworks/index.js';
import { messageOf } from '../../model/errors.js';
import { Resolver } from '../../resolve/index.js';
import { storeFaultOf } from '../../store/errors.js';
import type { LinksRecord } from '../../store/records.js';
import { packSites } from '../../store/sites-codec.js';
import type { Store } from '../../store/store.js';
import type { Sources } from '../facts/sources.js';
import { fromIdsOf, keysOfSites, withImportSites } from './sites.js';

/** A resolver keeps all that it has seen, and its results do not depend on what that is. */
const FILES_PER_RESOLVER = 2_000;
const NO_KEYS = new Int32Array(0);

/** Resolves whole files and lets the frameworks look at them, for the store. Their language must be parsed in full. */
export class FileLinker {
  private resolver: Resolver | undefined;
  private linked = 0;

  constructor(
    private readonly sources: Sources,
    private readonly store: Store,
  ) {}

  link(path: string): { head: LinksRecord; body: Uint8Array } {
    if (++this.linked % FILES_PER_RESOLVER === 0) {
      this.resolver = undefined;
      this.store.facts.releaseAll();
    }
    try {
      return this.resolve(path, (this.resolver ??= new Resolver(this.sources)));
    } catch (error) {
      if (storeFaultOf(error)) throw error;
      const problem = `its references could not be resolved (${messageOf(error)})`;
      return { head: { keys: NO_KEYS, lookups: NO_KEYS, unsettled: false, problem }, body: packSites([], () => path) };
    }
  }

  private resolve(path: string, resolver: Resolver): { head: LinksRecord; body: Uint8Array } {
    const { sources } = this;
    const file = sources.file(path)!;
    let found: Findings | undefined;
    const { sites: resolved, lookups } = resolver.resolveFile(path, (each) => (found = observe(each)));
    const sites = withImportSites(file.facts.imports, resolved, sources.modulesOf(path));
    if (sources.isLeaf(path)) this.store.facts.release(sources.record(path)!.hash);
    // Through JSON, so that a process that made the findings holds the same as one that read them.
    const findings = found && (JSON.parse(JSON.stringify(found)) as Findings);
    const head = { keys: keysOfSites(sites), lookups, unsettled: sites.some((site) => site.unsettled), findings };
    return { head, body: packSites(sites, fromIdsOf(file)) };
  }
}
