import { parse, type ParseError } from 'jsonc-parser';
import type { ModuleHost } from '../../../model/language.js';
import { memoize } from '../../../model/memoize.js';

export type JsonObject = Record<string, unknown>;
export type ConfigHost = Pick<ModuleHost, 'files' | 'read' | 'probe'>;

/** Reads JSON configuration as far as it makes sense, and keeps a note of each fault. */
export class ConfigReader {
  readonly notes = new Set<string>();

  constructor(private readonly host: ConfigHost) {}

  /** Nothing if there is no such file. */
  readonly json = memoize((file: string): JsonObject | undefined => {
    const text = this.host.read(file);
    return text === undefined ? undefined : this.parse(file, text);
  });

  private parse(file: string, text: string): JsonObject {
    const errors: ParseError[] = [];
    let value: unknown;
    try {
      value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    } catch {
      this.notes.add(`${file} is nested too deeply to be read; imports that rely on it may be unresolved.`);
      return {};
    }
    if (errors[0]) {
      const line = text.slice(0, errors[0].offset).split('\n').length;
      this.notes.add(`${file} has a syntax error at line ${line}; imports that rely on it may be unresolved.`);
    } else if (value !== undefined && !isObject(value)) {
      this.notes.add(`${file} holds no JSON object; imports that rely on it may be unresolved.`);
    }
    return objectOf(value);
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The strings of a value that should be a string or a list of them. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
