import { perRevision } from '../collections.js';
import { dependenciesOf } from './dependencies.js';

/** Up to the end of the first folder or file that is named for tests. */
const NAMED_FOR_TESTS = /^(?:.*?\/)??(?:tests?\/|testing\/|[^/]*test[-_]?(?:util|helper|support)[^/]*)/i;

/**
 * The files that hold no test and are there for tests alone. A name is not enough: the `test` folder of a framework is
 * part of the product, which shows in that other code imports from it.
 */
export const testHelpersOf = perRevision((graph): ReadonlySet<string> => {
  const homeOf = (file: string): string | undefined => NAMED_FOR_TESTS.exec(file)?.[0];
  const files = graph.files().flatMap(({ path, test }) => (test ? [] : [path]));
  const named = files.filter(homeOf);
  const product = named.length > 0 ? files.filter((file) => !homeOf(file)) : [];
  const used = product.flatMap((file) => dependenciesOf(graph, file)).filter(({ by }) => by === 'import');
  const usedHomes = new Set(used.map(({ to }) => homeOf(to)));
  return new Set(named.filter((file) => !usedHomes.has(homeOf(file))));
});
