import { assemble, observe } from '../frameworks/index.js';
import type { Derived, Findings, RepositoryState } from '../frameworks/index.js';
import type { FileLinks } from '../model/links.js';
import type { Resolver, SourceFile } from '../resolve/index.js';

export type { Derived };

export interface DerivedSource extends RepositoryState {
  /** What `linkFile` found, for the files where it found anything, sorted by path. */
  findings: ReadonlyMap<string, unknown>;
}

/** Resolves a file, and lets the frameworks look at it. Their findings are stored with the links. */
export function linkFile(resolver: Resolver, file: SourceFile): { links: FileLinks; findings?: unknown } {
  let findings: Findings | undefined;
  const links = resolver.resolveFile(file.path, (resolved) => (findings = observe(resolved)));
  // Through JSON, so that a process that made the findings holds the same as one that read them.
  return { links, findings: findings && JSON.parse(JSON.stringify(findings)) };
}

/** Runs when a question first needs its result, and again after any change. */
export function derive(source: DerivedSource): Derived {
  return assemble(source.findings as ReadonlyMap<string, Findings>, source);
}
