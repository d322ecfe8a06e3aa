import { dialectOf, languageOfDialect } from '../languages/index.js';
import { UsageError } from '../model/errors.js';

/** The syntaxes that can be searched. */
export const GRAMMARS = [
  'typescript',
  'tsx',
  'javascript',
  'python',
  'go',
  'rust',
  'java',
  'kotlin',
  'csharp',
  'cpp',
  'php',
  'ruby',
] as const;

export type Grammar = (typeof GRAMMARS)[number];

/** Every other dialect is read with the grammar that bears its language's id. */
const GRAMMAR_OF_DIALECT: Readonly<Record<string, Grammar>> = { tsx: 'tsx', js: 'javascript', jsx: 'javascript' };

/** What a `lang` argument selects. */
interface LanguageChoice {
  /** The first is that of a sample. */
  grammars: readonly Grammar[];
  /** Where it is narrower than its grammars. */
  endings?: readonly string[];
}

const JAVASCRIPT_FAMILY: LanguageChoice = { grammars: ['typescript', 'tsx', 'javascript'] };

const CHOICES: readonly [names: readonly string[], choice: LanguageChoice][] = [
  [['js', 'javascript'], JAVASCRIPT_FAMILY],
  [['ts', 'typescript'], { grammars: ['typescript', 'tsx'] }],
  [['jsx'], { grammars: ['javascript'] }],
  [['tsx'], { grammars: ['tsx'] }],
  [['vue'], { grammars: ['typescript'], endings: ['.vue'] }],
  [['svelte'], { grammars: ['typescript'], endings: ['.svelte'] }],
  [['astro'], { grammars: ['typescript'], endings: ['.astro'] }],
  [['mdx'], { grammars: ['typescript'], endings: ['.mdx'] }],
  [['python', 'py'], { grammars: ['python'] }],
  [['go', 'golang'], { grammars: ['go'] }],
  [['rust', 'rs'], { grammars: ['rust'] }],
  [['java'], { grammars: ['java'] }],
  [['kotlin', 'kt'], { grammars: ['kotlin'] }],
  [['csharp', 'c#', 'cs'], { grammars: ['csharp'] }],
  [['c'], { grammars: ['cpp'], endings: ['.c', '.h'] }],
  [['cpp', 'c++'], { grammars: ['cpp'] }],
  [['php'], { grammars: ['php'] }],
  [['ruby', 'rb'], { grammars: ['ruby'] }],
];

export function chooseLanguage(lang: string): LanguageChoice {
  const found = CHOICES.find(([names]) => names.includes(lang.trim().toLowerCase()));
  if (found) return found[1];
  throw new UsageError(`Unknown lang "${lang}". Use one of: ${CHOICES.map(([names]) => names[0]).join(', ')}.`);
}

export function grammarOf(file: string): Grammar | undefined {
  const dialect = dialectOf(file);
  return dialect === undefined || !isSearchable(dialect) ? undefined : grammarOfDialect(dialect);
}

export function grammarOfDialect(dialect: string): Grammar | undefined {
  const { id } = languageOfDialect(dialect);
  return GRAMMAR_OF_DIALECT[dialect] ?? GRAMMARS.find((grammar) => grammar === id);
}

/** Some templates hold code that no grammar reads as it stands. */
export function isSearchable(dialect: string): boolean {
  return languageOfDialect(dialect).embeddings?.[dialect] !== null;
}

export function isJavaScriptFamily(grammar: Grammar): boolean {
  return JAVASCRIPT_FAMILY.grammars.includes(grammar);
}
