import type { Manifest } from './manifests.js';
import { childOf, follow } from './paths.js';

/** Modules that a framework makes up at build time, by the package that stands behind them. */
const VIRTUAL_MODULES: [pattern: RegExp, owner: string][] = [
  [/^\$(app|env)\/|^\$service-worker$|(^|\/)\$types(\.js)?$/, '@sveltejs/kit'],
  [/^#(app|imports|components|build|head|vue-router)(\/|$)/, 'nuxt'],
];

export function ownerOfVirtualModule(specifier: string): string | undefined {
  return VIRTUAL_MODULES.find(([pattern]) => pattern.test(specifier))?.[1];
}

/**
 * Where an alias leads that is set in a generated configuration, or by a bundler in a way that cannot be read. None of
 * these is a valid package name, so none can hide a dependency.
 */
export function conventionalPlaces(specifier: string, around: readonly Manifest[]): string[] {
  const [alias = '', ...rest] = specifier.split('/');
  const manifest = around.find(({ name, dependencies }) => name !== undefined || dependencies.size > 0);
  const isNuxt = around.some(({ dependencies }) => dependencies.has('nuxt'));
  return foldersOf(alias, isNuxt)
    .map((folder) => follow(manifest?.folder ?? '', childOf(folder, rest.join('/'))))
    .filter((place) => place !== undefined);
}

function foldersOf(alias: string, isNuxt: boolean): string[] {
  switch (alias) {
    case '$lib':
      return ['src/lib'];
    case '~':
    case '@':
      return isNuxt ? ['app', '', 'src'] : ['src', 'app', ''];
    // To Vite, `/src/main.js` starts at the project's folder.
    case '':
    case '~~':
    case '@@':
      return [''];
    case '#shared':
    case '#server':
      return isNuxt ? [alias.slice(1)] : [];
    default:
      return [];
  }
}
