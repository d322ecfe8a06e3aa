import type { Declaration } from '../../model/facts.js';
import type { DeclarationId } from '../../model/terms.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { Frame } from './scope.js';

/** What a Python expression stands for, as far as that can be told without running it. */
export type Value = Trail &
  (
    | { is: 'unknown'; lambda?: { file: string; lines: [first: number, last: number] } }
    /** `parts`: what it is put together from. */
    | { is: 'text'; text: string; parts?: Value[] }
    /** A number, `True`, `False` or `None`. */
    | { is: 'constant'; text: string }
    | { is: 'list'; items: Value[] }
    | { is: 'dictionary'; pairs: [key: Value, value: Value][] }
    /** Without `file`, a folder. */
    | { is: 'module'; path: string; file?: ResolvedFile }
    /** Something of a dependency or a builtin, by its dotted name. */
    | { is: 'external'; name: string }
    /** An attribute whose value is not in the repository. */
    | { is: 'member'; owner: Value; name: string }
    | Definition
    | Call
  );

/** How a value was come by. */
export interface Trail {
  /** The variable that holds it. */
  holder?: { name: string; symbol?: string };
  /** The call of the repository's function that returned it. */
  via?: Call;
  /** It is in its list only on some condition. */
  conditional?: boolean;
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
}

export interface Place {
  file: string;
  line: number;
  conditional?: boolean;
}

export const UNKNOWN: Value = { is: 'unknown' };

const DEEPEST_LABEL = 3;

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

export function joined(parts: Value[]): Value {
  return { is: 'text', text: parts.map(textOf).join(''), parts };
}

/** What is no list counts as one item, which stands for all that it may hold. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value?.is !== 'list') return value ? [value] : [];
  return value.conditional ? value.items.map(conditionally) : value.items;
}

export function conditionally(value: Value): Value {
  return { ...value, conditional: true };
}

export function entryOf(dictionary: Value | undefined, name: string): Value | undefined {
  return dictionary?.is === 'dictionary' ? dictionary.pairs.findLast(([key]) => textOf(key) === name)?.[1] : undefined;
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
  if (usual.is !== 'text' && other.is !== 'text') return other.is === 'unknown' ? usual : other;
  // An empty prefix that only a deployment fills in leaves the paths as they are written.
  const isOptionalPrefix = textOf(usual) === '' && other.is === 'text' && other.text.includes(UNKNOWN_TEXT);
  return isOptionalPrefix || textOf(usual) === textOf(other) ? usual : UNKNOWN;
}

function merged(usual: Value[], other: Value[]): Value[] {
  const keyOf = (item: Value): string => (item.is === 'call' ? item.id : labelOf(item));
  const [before, after] = [new Set(usual.map(keyOf)), new Set(other.map(keyOf))];
  return [
    ...usual.filter((item) => !after.has(keyOf(item))).map(conditionally),
    ...other.map((item) => (before.has(keyOf(item)) ? item : conditionally(item))),
  ];
}
