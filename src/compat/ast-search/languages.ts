import type { QueryForm } from '../../model/api.js';
import { UsageError } from '../../model/errors.js';

export interface Dialect {
  lang: 'js' | 'python';
  form: QueryForm;
}

export const JS: Dialect = { lang: 'js', form: 'selector' };
export const PYTHON: Dialect = { lang: 'python', form: 'tree-sitter' };

const NAMES = new Map([
  ...['js', 'javascript', 'ts', 'typescript'].map((name) => [name, JS] as const),
  ...['python', 'py'].map((name) => [name, PYTHON] as const),
]);

export const PYTHON_PLUGIN = 'ast-search-python';

export function dialectNamed(lang: string): Dialect {
  const dialect = NAMES.get(lang.toLowerCase());
  if (!dialect) throw new UsageError(`Unknown language "${lang}". Available: js, python`);
  return dialect;
}
