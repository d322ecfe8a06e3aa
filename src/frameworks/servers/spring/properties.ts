import { createRequire } from 'node:module';
import path from 'node:path';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { RepositoryState } from '../../framework.js';

/** The properties of a Spring Boot project, with those of the profiles that its files make active. */
export class Properties {
  private readonly values = new Map<string, string>();

  constructor(folder: string, repository: RepositoryState) {
    const load = (profile: string): void => {
      for (const place of ['', 'config/']) {
        for (const extension of ['yaml', 'yml', 'properties']) {
          const file = path.posix.join(folder, `src/main/resources/${place}application${profile}.${extension}`);
          // What git ignores is one machine's own, and may be secret.
          const text = repository.files.includes(file) ? (repository.read(file) ?? '') : '';
          const entries = text === '' ? [] : extension === 'properties' ? entriesOfLines(text) : entriesOfYaml(text);
          for (const [key, value] of entries) this.values.set(canonical(key), value);
        }
      }
    };
    load('');
    for (const profile of this.get('spring.profiles.active')?.match(/[\w-]+/g) ?? []) load(`-${profile}`);
  }

  get(key: string, above: readonly string[] = []): string | undefined {
    const value = above.includes(key) ? undefined : this.values.get(canonical(key));
    return value && this.filled(value, [...above, key]);
  }

  /** A text with its `${key}` and `${key:default}` put in. */
  filled(text: string, above: readonly string[] = []): string {
    const next = text.replace(
      /\$\{([^{}:]*)(?::([^{}]*))?\}/g,
      (_all, key: string, fallback?: string) => this.get(key, above) ?? fallback ?? UNKNOWN_TEXT,
    );
    return next === text ? text : this.filled(next, above);
  }
}

/** `context-path`, `contextPath` and `context_path` are one key. */
function canonical(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, '');
}

function entriesOfLines(text: string): [string, string][] {
  const lines = text.matchAll(/^[ \t\uFEFF]*([\w.-]+)[ \t]*[=:](.*)/gm);
  return [...lines].map(([, key, value]) => [key!, value!.trim()]);
}

/** Without the documents that are for one profile. */
function entriesOfYaml(text: string): [string, string][] {
  const yaml = createRequire(import.meta.url)('yaml') as typeof import('yaml');
  const entriesOf = (node: unknown, keys: readonly string[]): [string, string][] => {
    if (yaml.isMap(node)) return node.items.flatMap(({ key, value }) => entriesOf(value, [...keys, String(key)]));
    return yaml.isScalar(node) ? [[keys.join('.'), String(node.value ?? '')]] : [];
  };
  return yaml
    .parseAllDocuments(text)
    .map(({ contents }) => entriesOf(contents, []))
    .filter((entries) => !entries.some(([key]) => /^spring\.(profiles|config\.activate\.on-profile)$/.test(key)))
    .flat();
}
