import type { FileFacts } from '../model/facts.js';
import type { Site } from '../model/links.js';
import type { TermId } from '../model/terms.js';
import { typeOf } from './evaluate.js';
import type { FileView } from './file-view.js';
import { isTarget, meantBy } from './targets.js';

/** Where in a dependency a value comes from: members, and `()` for each call or instantiation. */
export interface Origin {
  package: string | undefined;
  path: readonly string[];
}

/**
 * A resolved file, for frameworks. All that is asked through it is recorded with the file's look-ups, so findings stay
 * fresh as long as they hold no position of another file.
 */
export class ResolvedFile {
  constructor(
    private readonly file: FileView,
    readonly sites: readonly Site[],
  ) {}

  get path(): string {
    return this.file.path;
  }

  get facts(): FileFacts {
    return this.file.facts;
  }

  /** The ids of the symbols that a term names, or that it calls. */
  symbolsOf(term: TermId): string[] {
    return meantBy(this.file, term, 'call')
      .targets.filter(isTarget)
      .map((target) => target.symbolId);
  }

  originOf(term: TermId): Origin | undefined {
    const value = typeOf(this.file, term);
    return value?.kind === 'external' ? value : undefined;
  }
}
