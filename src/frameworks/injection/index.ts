import type { Edge } from '../../model/symbols.js';
import type { Framework } from '../framework.js';
import { packageFolderOf } from '../shared/packages.js';
import { injections } from './observer.js';
import type { Injections } from './observer.js';

/** Links each place that asks for a token to what provides it: NestJS, Angular, Inversify. */
export const injection: Framework<Injections> = {
  observer: injections,
  assemble(findings, { graph }) {
    const providers = new Map<string, { file: string; target: string }[]>();
    for (const [file, found] of findings) {
      for (const { token, target } of found.providers)
        providers.set(token, [...(providers.get(token) ?? []), { file, target }]);
    }
    const edges = [...findings.values()]
      .flatMap((found) => found.injected)
      .flatMap(({ token, at }) => {
        // A test's doubles serve that test alone, and a package's own providers come before those of others.
        const inReach = (providers.get(token) ?? []).filter(({ file }) => file === at.file || !graph.file(file)?.test);
        const own =
          inReach.length > 1
            ? inReach.filter(({ file }) => packageFolderOf(file, graph) === packageFolderOf(at.file, graph))
            : [];
        const targets = new Set((own.length > 0 ? own : inReach).map(({ target }) => target));
        return [...targets].map((to): Edge => ({ kind: 'call', ...at, to, confidence: 'inferred' }));
      });
    return { edges };
  },
};
