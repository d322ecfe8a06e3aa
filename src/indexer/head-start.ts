import type { Site } from '../model/links.js';
import type { WorkOptions } from '../model/project.js';
import { needsCompiler } from './settle.js';
import type { Settling, Wanted } from './settling.js';
import type { CompilerWork } from './view.js';

const FILES_PER_REQUEST = 200;

/**
 * Lets the compiler settle the first files of a new index while the resolver is still linking the later ones. Whatever
 * it misses, or fails on, is met again by the work that follows.
 */
export class HeadStart {
  private readonly loaded: ReadonlySet<string>;
  private readonly requests: Promise<number>[] = [];
  private readonly end = new AbortController();
  private wanted: Wanted = new Map();
  private total = 0;

  constructor(
    private readonly settling: Settling,
    private readonly compiler: Pick<CompilerWork, 'source' | 'book'>,
    private readonly isDeclared: (name: string) => boolean,
  ) {
    this.loaded = new Set(settling.settler.preload(compiler.source));
  }

  add(path: string, sites: readonly Site[]): void {
    const waiting = this.loaded.has(path) ? sites.filter((site) => needsCompiler(site, this.isDeclared)) : [];
    if (waiting.length > 0) this.wanted.set(path, waiting);
    if (this.wanted.size >= FILES_PER_REQUEST) this.send();
  }

  /** Waits until the answers are stored. Not inside an update. */
  async finish({ signal, onProgress }: WorkOptions): Promise<void> {
    this.send();
    let done = 0;
    for (const request of this.requests) {
      if (signal?.aborted) this.end.abort();
      done += await request;
      onProgress?.({ phase: 'checking', done, total: this.total });
    }
  }

  private send(): void {
    const { wanted, compiler, end } = this;
    this.wanted = new Map();
    this.total += wanted.size;
    const count = (): number => wanted.size;
    this.requests.push(this.settling.settle(compiler, wanted, { signal: end.signal }).then(count, count));
  }
}
