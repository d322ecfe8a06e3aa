import { isHierarchy } from '../model/links.js';
import type { Site } from '../model/links.js';

/** What the checker made of one place. */
export interface Answer {
  offset: number;
  /**
   * - `unknown`: the resolver's result stands.
   * - `none`: the standard library, or something that is no symbol.
   * - `local`: a call of something that is no symbol, and may hold one that the resolver has followed it to.
   */
  verdict: 'unknown' | 'none' | 'local' | 'exact' | 'inferred';
  targets: string[];
  package?: string;
}

/**
 * A name that no symbol bears cannot become an edge to one. A call of it is still worth asking about unless it is known
 * to go to the standard library: it may turn out to, or to lead into a dependency.
 */
export function needsCompiler(site: Site, isDeclared: (name: string) => boolean): boolean {
  if (!site.unsettled || isHierarchy(site.kind)) return false;
  const isStandard = site.outcome === 'inferred' && site.targets.length === 0;
  return (site.kind === 'call' && !isStandard) || site.targets.length > 0 || isDeclared(site.name);
}

/** The site as settled; nothing where it makes no edge. */
export function applyAnswer(site: Site, answer: Answer): Site | undefined {
  if (answer.verdict === 'none') return undefined;
  if (answer.verdict === 'local') return site.targets.length > 0 ? { ...site, unsettled: false } : undefined;
  if (answer.verdict === 'unknown') return { ...site, unsettled: false };
  // The resolver knows under which name a package was imported, the checker only where its declarations lie.
  if (answer.package !== undefined && site.package !== undefined)
    return { ...site, outcome: 'exact', unsettled: false };
  return { ...site, outcome: answer.verdict, targets: answer.targets, package: answer.package, unsettled: false };
}
