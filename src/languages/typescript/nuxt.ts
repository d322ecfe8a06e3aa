import type { Profile } from '../../model/profile.js';

const SCRIPT = /(?:^|\/)(?:composables|utils|stores|shared\/types)\/.*\.[cm]?[jt]sx?$/;
const COMPONENT = /(?:^|\/)components\/(.*?)(?:\/index)?(?:\.(?:client|server|global))?\.vue$/;
const NONE: readonly string[] = [];

/** Nuxt imports what its conventional folders export into every file. */
export const nuxtAutoImports: NonNullable<Profile['autoImports']> = {
  markers: ['nuxt.config.ts', 'nuxt.config.js', 'nuxt.config.mjs'],
  namesOf(path, exported) {
    if (exported !== 'default') return SCRIPT.test(path) ? [exported] : NONE;
    const component = COMPONENT.exec(path)?.[1];
    return component === undefined ? NONE : componentNames(component.split('/').map(wordsOf));
  },
};

function wordsOf(name: string): string[] {
  const words = name.split(/[-_.]|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean);
  return words.map((word) => word[0]!.toUpperCase() + word.slice(1));
}

/** `base/form/FormInput.vue` is `BaseFormInput`: its folders, less the words that its own name repeats. */
function componentNames(parts: string[][]): string[] {
  const own = parts.at(-1)!;
  const folders = parts.slice(0, -1).flat();
  const repeated = folders.findIndex((_word, start) =>
    folders.slice(start).every((word, index) => word === own[index]),
  );
  const name = [...(repeated < 0 ? folders : folders.slice(0, repeated)), ...own].join('');
  return [name, `Lazy${name}`];
}
