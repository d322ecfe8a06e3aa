import { isBuiltin } from 'node:module';

/**
 * What a file outside the index belongs to: the standard library, a package, or nothing that can be named. Only its
 * path is used, so nothing of its content is shown.
 */
export function originOf(file: string): 'standard' | { package: string } | undefined {
  if (isLibraryFile(file)) return 'standard';
  const match = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\/([^/]*)/.exec(file);
  if (!match) return undefined;
  const [, name = '', first = ''] = match;
  if (name === '@types/node') {
    const module = first.replace(/\..*/, '');
    // Its globals stand in for what browsers have built in.
    const isGlobal = module === 'console' || module === 'timers' || !isBuiltin(`node:${module}`);
    return isGlobal ? 'standard' : { package: `node:${module}` };
  }
  return { package: name.replace(/^@types\/(.+)__(.+)$/, '@$1/$2').replace(/^@types\//, '') };
}

/** The checker's own declarations of the standard library. */
export function isLibraryFile(file: string): boolean {
  return /^bundled:|\/(@typescript\/[^/]+|typescript)\/lib\/lib\.[^/]*d\.ts$/.test(file);
}
