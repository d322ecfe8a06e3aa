import type { OtherNames, Sketch } from '../../model/language.js';
import { baseName } from '../../model/paths.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { wordsIn } from '../shared/sketching.js';
import {
  addedMember,
  EXTENSION_POINTS,
  holderOfAdded,
  inScript,
  namesOfSelector,
  onWindow,
  pipeNamed,
  templateOwner,
} from './registered-names.js';
import { importedNamesOf } from './rules/auto-imports.js';

/** Also a component that is registered with a Vue app. */
const MAY_DECLARE_GLOBALS = /\bdeclare\s+(?:global|module|namespace)\b|\.\s*component\s*\(/;
const MODULE_SYNTAX = /^(?:import|export)\b/m;

export const MODULE_OR_COMMONJS = /^\s*(?:import|export)\b|\brequire\(|\bexports\b/m;
const ON_WINDOW = /\b(?:window|globalThis)\s*(?:\.\s*|\[\s*["'])([\p{L}\p{N}_$]+)/gu;
const ADDED = new RegExp(`\\.(?:${EXTENSION_POINTS.join('|')})\\s*\\.\\s*([\\w$]+)\\s*=[^=]`, 'g');
const SCRIPT_FUNCTION = /\b(?:function|class)[\s*]+([\p{L}\p{N}_$]+)/gu;
const ANGULAR_OPTION = /\b(selector|templateUrl|name)["']?\s*:\s*["'`]((?:\[[^\]\n]*\]|[^"'`[])*)/g;

/** Heads of types, and the ways to rename one: `A as B`, `{ A: B } = require()`, `const B = A`, `{ A }` as an export. */
const DERIVING =
  /\b(?:extends|implements|augments)\b[^;]{0,300}|^.*(?:\bas\b|\bexports\b|\.prototype\b).*|(?:=|\bdefault\b)\s*[\w$.]+\s*$|=\s*[\w$.]+\s*[;,]|\{[^{}]{0,2000}\}\s*=/gm;

export function sketch(text: string, path: string): Sketch {
  // What a constructor or an export is called may not be written.
  const implied = ['default', 'constructor'];
  const mayBeScript = /\.[cm]?tsx?$/.test(path) && !MODULE_SYNTAX.test(text);
  if (mayBeScript || MAY_DECLARE_GLOBALS.test(text)) return { implied };
  const isAutoImported = importedNamesOf(path, 'name').length > 0;
  return { implied, offers: [...(isAutoImported ? wordsIn(text) : ['default']), ...registeredNames(text, path)] };
}

function registeredNames(text: string, path: string): string[] {
  const found = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), (match) => match[1]!);
  const names = /\.[cm]?tsx?$/.test(path) ? [] : found(ON_WINDOW).map(onWindow);
  for (const name of found(ADDED)) names.push(addedMember(name), holderOfAdded(name));
  const isScript = /\.[cm]?js$/.test(path) && !MODULE_OR_COMMONJS.test(text);
  for (const name of isScript ? found(SCRIPT_FUNCTION) : []) names.push(inScript(name));
  for (const [, option, value] of text.includes('@angular/') ? text.matchAll(ANGULAR_OPTION) : []) {
    if (option === 'selector') names.push(...namesOfSelector(value!));
    else names.push(option === 'name' ? pipeNamed(value!) : templateOwner(value!));
  }
  return names;
}

export function supertypeWords(text: string): string[] {
  // An augmentation adds members to a type, which counts as deriving from it.
  return wordsIn(MAY_DECLARE_GLOBALS.test(text) ? text : (text.match(DERIVING)?.join(' ') ?? ''));
}

export function importWord(path: string): string | undefined {
  const word = /\w+/.exec(baseName(path))?.[0];
  return word === 'index' ? undefined : word;
}

export function otherNames({ kind, name }: CodeSymbol): OtherNames | undefined {
  // Markup spells a component in several ways, and `[Symbol.iterator]` is no word.
  if (kind === 'component' || name.startsWith('[')) return undefined;
  return kind === 'constructor' || isTypeKind(kind) ? { nearby: ['super', 'this', 'constructor'] } : {};
}
