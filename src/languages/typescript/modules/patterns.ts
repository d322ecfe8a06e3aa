// Specifiers that name many files: `glob:./pages/*.vue, !./pages/_*.vue`, and `glob:./icons/* /\.js$/i` with a filter.

const PREFIX = 'glob:';

export interface Patterns {
  globs: string[];
  /** It is tried on each path as seen from the glob's folder: `./arrow.js`. */
  filter?: { pattern: string; flags: string } | undefined;
}

export function globSpecifier(globs: readonly string[]): string {
  return PREFIX + globs.join(', ');
}

export function contextSpecifier(folder: string, isDeep: boolean, filter: Patterns['filter']): string {
  const glob = globSpecifier([`${folder.replace(/\/$/, '')}/${isDeep ? '**/' : ''}*`]);
  return filter ? `${glob} /${filter.pattern}/${filter.flags}` : glob;
}

export function patternsOf(specifier: string): Patterns | undefined {
  if (!specifier.startsWith(PREFIX)) return undefined;
  const written = specifier.slice(PREFIX.length);
  const [, glob, pattern, flags] = /^(.*?\*) \/(.*)\/(\w*)$/.exec(written) ?? [];
  return glob ? { globs: [glob], filter: { pattern: pattern!, flags: flags! } } : { globs: written.split(', ') };
}
