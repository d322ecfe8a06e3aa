import { UsageError } from '../model/errors.js';
import { nearest, typoDistance } from '../query/naming/nearest.js';
import { clip } from '../render/text.js';
import type { ParameterSchema } from './tool.js';

export type ParameterTable = Readonly<Record<string, ParameterSchema>>;

type ValueOf<Schema> = Schema extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Schema extends { type: 'string' }
    ? string
    : Schema extends { type: 'integer' }
      ? number
      : Schema extends { type: 'boolean' }
        ? boolean
        : string[];

type Arguments<Table extends ParameterTable, Required extends keyof Table> = {
  [Name in keyof Table]?: ValueOf<Table[Name]>;
} & { [Name in Required]: ValueOf<Table[Name]> };

export interface StrayArgument {
  name: string;
  /** The parameter, not given itself, that it seems to be a misspelling of. */
  meant?: string;
}

const LONGEST_TEXT = 2000;
/** Parameters that hold code. */
const LONGEST_CODE: Readonly<Record<string, number>> = { query: 10_000, sample: 200_000 };
const LONGEST_LIST = 100;
const LONGEST_QUOTE = 60;
/** An error may repeat an argument of this length whole. */
const LONGEST_ECHO = 200;
/** Gemini CLI adds this to the calls of every tool. By the protocol's custom, so do names that start with `_`. */
const ADDED_BY_CLIENTS = /^(?:_|wait_for_previous$)/;

/**
 * Checks arguments against their schemas. Models often send `"2"` for 2, one string for a list, and null or `""` for
 * "not given"; all of these are taken as meant.
 */
export function checkArguments<Table extends ParameterTable, Required extends keyof Table & string>(
  parameters: Table,
  required: readonly Required[],
  given: Readonly<Record<string, unknown>>,
): Arguments<Table, Required> {
  const checked: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(parameters)) {
    if (!isBlank(given[name])) checked[name] = checkValue(name, schema, given[name]);
  }
  const missing = required.find((name) => isBlank(checked[name]));
  if (missing !== undefined) {
    const [stray] = strayArguments(given, [...Object.keys(parameters), 'budget']);
    const hint = stray === undefined ? '' : ` ${describeStray(stray)}`;
    throw new UsageError(`"${missing}" is required.${hint} Parameters: ${Object.keys(parameters).join(', ')}.`);
  }
  return checked as Arguments<Table, Required>;
}

/** The arguments that a caller meant something by, and that are no parameter. */
export function strayArguments(
  given: Readonly<Record<string, unknown>>,
  parameters: readonly string[],
): StrayArgument[] {
  return Object.keys(given)
    .filter((name) => !parameters.includes(name) && !ADDED_BY_CLIENTS.test(name) && !isBlank(given[name]))
    .map((name) => ({ name, meant: parameters.find((known) => isBlank(given[known]) && isMisspelling(name, known)) }));
}

/** Strict, since the name may also be one that some client adds. */
function isMisspelling(name: string, parameter: string): boolean {
  if (name.length > parameter.length + 2) return false;
  return typoDistance(name, parameter) <= (name.length > 5 ? 2 : 1) || (name.length > 2 && parameter.startsWith(name));
}

export function describeStray({ name, meant }: StrayArgument): string {
  return `There is no parameter ${quote(name)}.${meant === undefined ? '' : ` Did you mean "${meant}"?`}`;
}

export function describeIgnored(stray: StrayArgument): string {
  return `${describeStray(stray)} It was ignored.`;
}

/** Shortens the long arguments that a message repeats, so that its cause and its advice are what remains. */
export function abbreviateArguments(message: string, given: unknown): string {
  if (typeof given === 'object' && given !== null) return Object.values(given).reduce(abbreviateArguments, message);
  if (typeof given !== 'string' || given.length <= LONGEST_ECHO) return message;
  const spellings = [given.trim(), JSON.stringify(given).slice(1, -1)].filter(Boolean);
  return spellings.reduce((text, spelling) => text.replaceAll(spelling, () => clip(spelling, LONGEST_QUOTE)), message);
}

function isBlank(value: unknown): boolean {
  return value == null || (typeof value === 'string' && value.trim() === '') || (Array.isArray(value) && !value.length);
}

function checkValue(name: string, schema: ParameterSchema, value: unknown): unknown {
  switch (schema.type) {
    case 'string':
      return schema.enum ? checkChoice(name, schema.enum, checkText(name, value)) : checkText(name, value);
    case 'integer':
      return checkInteger(name, schema, value);
    case 'boolean':
      return checkBoolean(name, value);
    case 'array':
      return checkList(name, value);
  }
}

function checkText(name: string, value: unknown): string {
  if (Array.isArray(value) && value.length === 1) return checkText(name, value[0]);
  if (typeof value !== 'string' && typeof value !== 'number') {
    throw new UsageError(`"${name}" must be a string, not ${quote(value)}.`);
  }
  const text = String(value);
  const longest = LONGEST_CODE[name] ?? LONGEST_TEXT;
  if (text.length > longest) throw new UsageError(`"${name}" has ${text.length} characters; the most is ${longest}.`);
  if (text.includes('\0')) throw new UsageError(`"${name}" must not hold a NUL character.`);
  return text;
}

/** The choice that `text` spells, in any case. */
export function checkChoice<Choice extends string>(name: string, choices: readonly Choice[], text: string): Choice {
  const choice = choices.find((known) => known.toLowerCase() === text.trim().toLowerCase());
  if (choice !== undefined) return choice;
  const [near] = nearest(text, choices, 1);
  const hint = near === undefined ? '' : ` Did you mean "${near}"?`;
  throw new UsageError(`Unknown ${name} ${quote(text)}.${hint} Choices: ${choices.join(', ')}.`);
}

function checkInteger(name: string, bounds: { minimum?: number; maximum?: number }, value: unknown): number {
  const { minimum = 0, maximum } = bounds;
  const number = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN;
  if (Number.isSafeInteger(number) && number >= minimum && number <= (maximum ?? Infinity)) return number;
  const range = maximum === undefined ? `of at least ${minimum}` : `from ${minimum} to ${maximum}`;
  throw new UsageError(`"${name}" must be a whole number ${range}, not ${quote(value)}.`);
}

function checkBoolean(name: string, value: unknown): boolean {
  const text = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
  if (text === 'true' || text === '1') return true;
  if (text === 'false' || text === '0') return false;
  throw new UsageError(`"${name}" must be true or false, not ${quote(value)}.`);
}

function checkList(name: string, value: unknown): string[] {
  const list = Array.isArray(value) ? value : (parseJsonList(value) ?? [value]);
  if (list.length > LONGEST_LIST) {
    throw new UsageError(`"${name}" has ${list.length} entries; the most is ${LONGEST_LIST}.`);
  }
  return list.filter((entry) => !isBlank(entry)).map((entry) => checkText(name, entry));
}

/** Some clients send a list as its JSON text. */
function parseJsonList(value: unknown): unknown[] | undefined {
  if (typeof value !== 'string' || !/^\s*\[\s*["\]]/.test(value)) return undefined;
  try {
    return JSON.parse(value) as unknown[];
  } catch {
    return undefined;
  }
}

export function quote(value: unknown): string {
  return clip(
    typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : String(value),
    LONGEST_QUOTE,
  );
}
