import { entryOf, truthOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import type { PatternOptions } from './pattern.js';

/** How Fastify's router compares paths, from the options of its server. Nest can run on it too. */
export function fastifyMatching(options: Value | undefined): PatternOptions {
  const option = (name: string): boolean | undefined =>
    truthOf(entryOf(options, name) ?? entryOf(options, 'routerOptions', name));
  return {
    ignoreCase: option('caseSensitive') === false,
    ...(option('ignoreTrailingSlash') ? { strictSlash: false } : { emptyParameters: true }),
  };
}
