import { extname } from 'node:path';
import type { ProfiledLanguage } from '../resolve/index.js';
import { cpp } from './cpp/index.js';
import { csharp } from './csharp/index.js';
import { go } from './go/index.js';
import { java } from './java/index.js';
import { kotlin } from './kotlin/index.js';
import { outlinedLanguages } from './outlined/index.js';
import { php } from './php/index.js';
import { python } from './python/index.js';
import { ruby } from './ruby/index.js';
import { rust } from './rust/index.js';
import { typescript } from './typescript/index.js';

export const languages: readonly ProfiledLanguage[] = [
  typescript,
  python,
  go,
  rust,
  java,
  { ...kotlin, joins: java },
  csharp,
  cpp,
  php,
  ruby,
  ...outlinedLanguages,
];

/** The id of the language whose places a compiler settles. */
export const COMPILED_FAMILY = typescript.id;

const BY_ENDING = new Map(
  languages.flatMap((language) =>
    Object.entries(language.dialects).map(([ending, dialect]) => [ending, { language, dialect, ending }] as const),
  ),
);

const BY_DIALECT = new Map([...BY_ENDING.values()].map(({ language, dialect }) => [dialect, language]));

/** No two languages share the name of a dialect. */
export function languageOfDialect(dialect: string): ProfiledLanguage {
  const language = BY_DIALECT.get(dialect);
  if (language === undefined) throw new Error(`There is no dialect ${dialect}.`);
  return language;
}

export function languageOf(path: string): ProfiledLanguage | undefined {
  return entryFor(path)?.language;
}

export function dialectOf(path: string): string | undefined {
  return entryFor(path)?.dialect;
}

/** The dialect that a file's ending gives, or its text where other formats share the ending. */
export function dialectOfFile(path: string, text: () => string): string | undefined {
  const entry = entryFor(path);
  const byText = (entry?.language ?? languageSharingEnding(path))?.sharedEndings?.[entry?.ending ?? extname(path)];
  return byText ? byText(text()) : entry?.dialect;
}

/** The language that a file of no known dialect is written in if its text says so. */
export function languageSharingEnding(path: string): ProfiledLanguage | undefined {
  return entryFor(path) ? undefined : languages.find(({ sharedEndings }) => sharedEndings?.[extname(path)]);
}

export function languageById(id: string): ProfiledLanguage {
  const language = languages.find((it) => it.id === id);
  if (language === undefined) throw new Error(`There is no language ${id}.`);
  return language;
}

/** The longest ending that fits decides. */
function entryFor(path: string): { language: ProfiledLanguage; dialect: string; ending: string } | undefined {
  for (let dot = path.indexOf('.', path.lastIndexOf('/') + 1); dot !== -1; dot = path.indexOf('.', dot + 1)) {
    const ending = path.slice(dot);
    const entry = BY_ENDING.get(ending) ?? BY_ENDING.get(ending.toLowerCase());
    // Old Windows tools write `MAIN.C` and `Form.CS`. TypeScript's checker takes no such file.
    if (entry && (entry.ending === ending || entry.language !== typescript)) return entry;
  }
  return undefined;
}
