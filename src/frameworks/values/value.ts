import path from 'node:path';
import type { Declaration } from '../../model/facts.js';
import type { DeclarationId, Signature, TermId, TermOf } from '../../model/terms.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Remembering } from './reading.js';
import type { Frame, Scope } from './scope.js';
import type { Statement } from './statements.js';
import { currentReading } from './reading.js';

/** What an expression of any language stands for, as far as that can be told without running it. */
export type Value = Trail &
  (
    | { is: 'unknown' }
    /** `parts`: what it is put together from. */
    | { is: 'text'; text: string; parts?: Value[] }
    /** A number, a truth value, a regular expression or nothing, as it is written. */
    | { is: 'constant'; text: string }
    | { is: 'list'; items: Value[] }
    | Dictionary
    /** Without `file`, a folder. */
    | { is: 'module'; path: string; file?: ResolvedFile }
    /** Something of a dependency or a builtin, by its dotted name. */
    | { is: 'external'; name: string }
    /** A member whose value is not in the repository. */
    | { is: 'member'; owner: Value; name: string }
    | Definition
    | Lambda
    | Call
  );

/** How a value was come by. */
export interface Trail {
  /** The variable that holds it, where names are bound as the code runs. */
  holder?: { name: string; symbol?: string };
  /** The name or call that it was written as, in the other languages. */
  written?: Expression;
  /** The call of the repository's function that returned it. */
  via?: Call;
  /** It is in its list only on some condition. */
  conditional?: boolean;
  /** All that it may be, where a condition chooses. */
  choices?: Value[];
  /** It is a parameter of the function with this id, and no call is known. */
  parameterOf?: string;
}

/** An object literal, a map or a hash. Most are large and mostly data, so each value is worked out when asked for. */
export interface Dictionary extends Trail {
  is: 'dictionary';
  pairs: [key: Value, value: () => Value][];
  /** Where it is written. */
  file?: string;
  line?: number;
  /** It may have further entries, which cannot be seen. */
  isOpen?: boolean;
}

export interface Definition extends Trail {
  is: 'function' | 'class';
  file: ResolvedFile;
  id: DeclarationId;
  /** The run of the function that it is defined in. */
  closure?: Frame;
  /** The object or class that a method is taken from. */
  self?: Value;
}

/** An anonymous function or a block. */
export interface Lambda extends Trail {
  is: 'lambda';
  file: ResolvedFile;
  term: TermId;
  closure?: Frame;
  self?: Value;
}

/** What has a body to run. */
export type Code = Definition | Lambda;

/** An object, or the result of a call that cannot be followed. */
export interface Call extends Trail {
  is: 'call';
  /** The same wherever the one call is reached from. It starts with the path of the file that leads to the call. */
  id: string;
  callee: Value;
  args: Value[];
  keywords: Map<string, Value>;
  /** It has arguments that cannot be seen, such as `**options`. */
  isOpen?: boolean;
  file: string;
  line: number;
  /** Where it is made. Absent for an object of which only the type, its `callee`, is known. */
  made?: Remembering & { scope: Scope; statement: Statement | undefined };
}

export interface Place {
  file: string;
  line: number;
  conditional?: boolean;
}

export const UNKNOWN: Value = { is: 'unknown' };

/** What a dictionary has under a name that it lacks. */
export const NOTHING: Value = { is: 'constant', text: 'None' };

const DEEPEST_LABEL = 3;
/** Variables that are assigned from each other double their choices at every step, and texts their variants. */
const MOST_CHOICES = 256;

export function text(content: string): Value {
  return { is: 'text', text: content };
}

export function isCode(value: Value | undefined): value is Code {
  return value?.is === 'function' || value?.is === 'lambda';
}

export function signatureOf(code: Code): Signature | undefined {
  return code.is === 'lambda' ? lambdaTermOf(code)[1] : declarationOf(code).signatures?.at(-1);
}

export function lambdaTermOf({ file, term }: Lambda): TermOf<'function'> {
  return file.facts.terms[term] as TermOf<'function'>;
}

export function declarationOf({ file, id }: Definition): Declaration {
  return file.facts.declarations[id]!;
}

export function isNone(value: Value): boolean {
  return value.is === 'constant' && value.text === 'None';
}

/** With `UNKNOWN_TEXT` for what cannot be known. */
export function textOf(value: Value): string {
  return value.is === 'text' || value.is === 'constant' ? value.text : UNKNOWN_TEXT;
}

/** The same for a text that may be left out. */
export function givenText(value: Value | undefined): string | undefined {
  return value && !isNone(value) ? textOf(value) : undefined;
}

/** The texts among a list or its like. Whatever else it holds is left out. */
export function textsIn(list: Value | undefined): string[] {
  return flattened([list]).flatMap((item) => (item.is === 'text' ? [item.text] : []));
}

export function joined(parts: Value[]): Value {
  return { is: 'text', text: parts.map(textOf).join(''), parts };
}

/** `join(a, b)` of a library for paths. A computed start, like `__dirname`, stays unknown. */
export function joinedPath(parts: readonly Value[]): Value {
  const whole = parts.map(textOf).join('/');
  return text(whole.startsWith(UNKNOWN_TEXT) ? whole.replace(/\/+/g, '/') : path.posix.normalize(whole));
}

/** What is no list counts as one item, which stands for all that it may hold. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value?.is !== 'list') return value ? [value] : [];
  return value.conditional ? value.items.map(conditionally) : value.items;
}

export function conditionally(value: Value): Value {
  return { ...value, conditional: true };
}

/** With further names, an entry of that entry. */
export function entryOf(dictionary: Value | undefined, name: string, ...below: string[]): Value | undefined {
  const pair = dictionary?.is === 'dictionary' ? dictionary.pairs.findLast(([key]) => textOf(key) === name) : undefined;
  const [next, ...rest] = below;
  return next === undefined ? pair?.[1]() : entryOf(pair?.[1](), next, ...rest);
}

/** Nothing, for what is no dictionary. The last of a name wins. */
export function entriesIn(dictionary: Value | undefined): Map<string, Value> {
  return new Map(dictionary?.is === 'dictionary' ? dictionary.pairs.map(([key, value]) => [textOf(key), value()]) : []);
}

/** The keys and values of a dictionary, as a list of pairs. */
export function pairsOf({ pairs }: Dictionary): Value[] {
  return pairs.map(([key, value]) => ({ is: 'list', items: [key, value()] }));
}

export function dictionaryOf(pairs: readonly Value[]): Dictionary {
  return {
    is: 'dictionary',
    pairs: pairs.map(itemsOf).map(([key = UNKNOWN, value = UNKNOWN]) => [key, () => value]),
  };
}

/** The items of lists within lists, and every value that a condition may choose. */
export function flattened(values: readonly (Value | undefined)[]): Value[] {
  return values.flatMap((value) => {
    if (!value || isNone(value)) return [];
    if (value.is === 'list') return flattened(itemsOf(value));
    return value.choices && value.is !== 'text' ? flattened(value.choices).map(conditionally) : [value];
  });
}

/** Whether it is `true` or `false`, if it is one of them. */
export function truthOf(value: Value | undefined): boolean | undefined {
  return value?.is === 'constant' && /^(true|false)$/i.test(value.text) ? /^t/i.test(value.text) : undefined;
}

/** The source of a regular expression literal. */
export function expressionOf(value: Value | undefined): string | undefined {
  return value?.is === 'constant' ? /^\/(.*)\/\w*$/s.exec(value.text)?.[1] : undefined;
}

/** An argument by its name or its position. `None` counts as left out. */
export function argumentOf(call: Call, name: string, position = -1): Value | undefined {
  const value = call.keywords.get(name) ?? call.args[position];
  return value && isNone(value) ? undefined : value;
}

/** The text of an argument, which is unknown if `**options` may hold it. */
export function textArgument(call: Call, name: string, position = -1): string | undefined {
  const value = argumentOf(call, name, position);
  return value ? textOf(value) : call.isOpen ? UNKNOWN_TEXT : undefined;
}

/** The dotted name of what a call calls, if that is a dependency's; else the empty string. */
export function calledName(value: Value | undefined): string {
  return value?.is === 'call' && value.callee.is === 'external' ? value.callee.name : '';
}

/** The dotted name of a dependency's value, with `()` for each call on the way; else the empty string. */
export function libraryNameOf(value: Value): string {
  if (value.is === 'external') return value.name;
  if (value.is !== 'call' && value.is !== 'member') return '';
  const start = libraryNameOf(value.is === 'call' ? value.callee : value.owner);
  return start && `${start}.${value.is === 'call' ? '()' : value.name}`;
}

/** For `owner.name(…)`, unless the owner is a module of the repository. */
export function calledMethod({ callee }: Call): { owner: Value; name: string } | undefined {
  if (callee.is === 'member') return callee;
  if (callee.is === 'external')
    return { owner: { is: 'external', name: callee.name.replace(/\.\w+$/, '') }, name: lastName(callee.name) };
  return callee.is === 'function' && callee.self ? { owner: callee.self, name: declarationOf(callee).name } : undefined;
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf('.') + 1);
}

/** A short form of it as code, such as `require_role('admin')`. */
export function labelOf(value: Value, depth = 0): string {
  if (value.written && value.is !== 'text') return value.written.label();
  if (value.holder) return value.holder.name;
  if (depth > DEEPEST_LABEL) return '…';
  const inner = (part: Value): string => labelOf(part, depth + 1);
  const shown = value.is === 'text' ? value : (value.via ?? value);
  switch (shown.is) {
    case 'text':
      return `'${shown.text.replaceAll(UNKNOWN_TEXT, '…')}'`;
    case 'constant':
      return shown.text;
    case 'list':
      return `[${shown.items.map(inner).join(', ')}]`;
    case 'external':
      return lastName(shown.name);
    case 'member':
      return `${labelOf(shown.owner, depth)}.${shown.name}`;
    case 'function':
    case 'class':
      return `${shown.self?.is === 'class' ? `${inner(shown.self)}.` : ''}${declarationOf(shown).name}`;
    case 'call': {
      const keywords = [...shown.keywords].map(([name, each]) => `${name}=${inner(each)}`);
      return `${labelOf(shown.callee, depth)}(${[...shown.args.map(inner), ...keywords].join(', ')})`;
    }
    default:
      return '…';
  }
}

/** What is left of a value that a condition may have replaced by another. */
export function either(usual: Value, other: Value): Value {
  if (isNone(usual) || isNone(other)) return isNone(usual) ? other : usual;
  if (usual.is === 'list' || other.is === 'list') return { is: 'list', items: merged(itemsOf(usual), itemsOf(other)) };
  const choices = capped([...new Set([other, usual].flatMap((value) => value.choices ?? [value]))]);
  if (usual.is !== 'text' && other.is !== 'text') return { ...(other.is === 'unknown' ? usual : other), choices };
  // An empty prefix that only a deployment fills in leaves the paths as they are written.
  const isOptionalPrefix = textOf(usual) === '' && textOf(other).includes(UNKNOWN_TEXT);
  const common = textOf(usual) === textOf(other) ? textOf(usual) : UNKNOWN_TEXT;
  return isOptionalPrefix || !common.includes(UNKNOWN_TEXT) ? usual : { is: 'text', text: common, choices };
}

/**
 * Each text that conditions may make of a value, as its parts. Where a text is among the choices, those of which
 * nothing is known are left out, so a setting counts as its default.
 */
export function variantsOf(value: Value): Value[][] {
  if (value.is !== 'text') return [[value]];
  const texts = value.choices?.filter((choice) => choice.is === 'text');
  const extended = (starts: Value[][], part: Value): Value[][] =>
    capped(variantsOf(part).flatMap((end) => starts.map((start) => [...start, ...end])));
  return texts ? capped(texts.flatMap(variantsOf)) : (value.parts?.reduce(extended, [[]]) ?? [[value]]);
}

/** Answers name a file in which any were dropped. */
function capped<Choice>(choices: Choice[]): Choice[] {
  if (choices.length > MOST_CHOICES) currentReading().isCutShort = true;
  return choices.slice(0, MOST_CHOICES);
}

function merged(usual: Value[], other: Value[]): Value[] {
  const keyOf = (item: Value): string => (item.is === 'call' ? item.id : labelOf(item));
  const [before, after] = [new Set(usual.map(keyOf)), new Set(other.map(keyOf))];
  return [
    ...usual.filter((item) => !after.has(keyOf(item))).map(conditionally),
    ...other.map((item) => (before.has(keyOf(item)) ? item : conditionally(item))),
  ];
}
