import { childOf } from './paths.js';

/**
 * What an importer sees of a script that has a declaration file beside it. TypeScript code is written against the
 * declarations, JavaScript code against the script.
 */
export type Preference = 'types' | 'runtime';

const ENDINGS: Record<Preference, readonly string[]> = {
  types: ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.vue', '.svelte'],
  runtime: ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts', '.vue', '.svelte'],
};

/** The endings that a written one can stand for. */
const SUBSTITUTES: Record<string, Record<Preference, readonly string[]>> = {
  '.js': { types: ['.ts', '.tsx', '.d.ts', '.js', '.jsx'], runtime: ['.ts', '.tsx', '.js', '.jsx', '.d.ts'] },
  '.jsx': { types: ['.tsx', '.ts', '.d.ts', '.jsx'], runtime: ['.tsx', '.ts', '.jsx', '.d.ts'] },
  '.mjs': { types: ['.mts', '.d.mts', '.mjs'], runtime: ['.mts', '.mjs', '.d.mts'] },
  '.cjs': { types: ['.cts', '.d.cts', '.cjs'], runtime: ['.cts', '.cjs', '.d.cts'] },
};

const CODE_ENDING = /(\.d)?\.([cm]?[jt]s|[jt]sx)$/;

export function preferenceOf(importer: string): Preference {
  return /\.([cm]?js|jsx)$/.test(importer) ? 'runtime' : 'types';
}

export function isDeclarationFile(file: string): boolean {
  return /\.d\.[cm]?ts$/.test(file);
}

export function isTypeScriptSource(file: string): boolean {
  return /\.([cm]?ts|tsx)$/.test(file) && !isDeclarationFile(file);
}

export function isCode(file: string): boolean {
  return CODE_ENDING.test(file) || /\.(vue|svelte|astro|mdx|html)$/.test(file);
}

export function withoutCodeEnding(file: string): string {
  return file.replace(CODE_ENDING, '');
}

type Exists = (file: string) => boolean;

/** The file that a path names, with its ending left out or written as that of the output. */
export function findFile(written: string, preference: Preference, exists: Exists): string | undefined {
  const dot = written.lastIndexOf('.');
  const substitutes = dot < 0 ? undefined : SUBSTITUTES[written.slice(dot)];
  if (substitutes) return withEnding(written.slice(0, dot), substitutes[preference], exists);
  if (isCode(written) && exists(written)) return written;
  // TypeScript describes `styles.css` in `styles.d.css.ts`.
  const described = written.replace(/\.\w+$/, '.d$&.ts');
  return (
    withEnding(written, ENDINGS[preference], exists) ??
    (described !== written && exists(described) ? described : undefined)
  );
}

export function findIndex(folder: string, preference: Preference, exists: Exists): string | undefined {
  return withEnding(childOf(folder, 'index'), ENDINGS[preference], exists);
}

export function findFileOrIndex(written: string, preference: Preference, exists: Exists): string | undefined {
  return findFile(written, preference, exists) ?? findIndex(written, preference, exists);
}

function withEnding(stem: string, endings: readonly string[], exists: Exists): string | undefined {
  const ending = endings.find((candidate) => exists(stem + candidate));
  return ending && stem + ending;
}
