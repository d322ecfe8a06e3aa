import type { OtherNames, Sketch } from '../../model/language.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { headsIn, wordsIn } from '../shared/sketching.js';
import { implicitName } from './eloquent-names.js';

const NAMESPACE = /(?:^|<\?php|[;}])[ \t]*namespace\b\s*([^\s;{]*)\s*(.?)/gim;
const TYPE_KEYWORD = /(?<![\w$>:])(?:class|interface|trait|enum)\b/gi;
const FUNCTION_OR_CONSTANT = /\bfunction[\s&]+[^\s(]+|\bconst\b[^;]{0,4000}|\bdefine\s*\([^,]{0,200}/gi;
/** An import, which may give another name, or a list of traits. */
const USE = /\buse\s+[^(;][^;]{0,4000}/gi;

export function sketch(text: string): Sketch {
  const [namespace, ...others] = text.matchAll(NAMESPACE);
  const heads = headsIn(text, TYPE_KEYWORD);
  const isDoubtful = namespace && (namespace[2] !== ';' || heads.some(({ offset }) => offset < namespace.index));
  if (others.length > 0 || isDoubtful) return {};
  const wordsOf = (pattern: RegExp): string[] => wordsIn(text.match(pattern)?.join(' ') ?? '');
  return {
    space: namespace?.[1]!.replaceAll('\\', '.') ?? '',
    offers: [...heads.flatMap(({ words }) => words.slice(0, 1)), ...wordsOf(FUNCTION_OR_CONSTANT)],
  };
}

export function supertypeWords(text: string): string[] {
  const heads = headsIn(text, TYPE_KEYWORD);
  const body = heads[0]?.offset ?? text.length;
  const uses = [...text.matchAll(USE)].filter(({ 0: use, index }) => index > body || /\sas\s/i.test(use));
  return [...heads.flatMap(({ words }) => words), ...wordsIn(uses.join(' '))];
}

export function otherNames({ kind, name, qualifiedName, signature = '' }: CodeSymbol): OtherNames {
  const isMade = isTypeKind(kind) || kind === 'constructor';
  if (!isMade && !isCallableKind(kind)) return {};
  const word = /^\w*/.exec(kind === 'constructor' ? qualifiedName.split('.').at(-2)! : name)![0];
  // Variables and keys are often called like a class.
  const pattern = isMade ? String.raw`(?<![\w$>'".-])${word}\b` : String.raw`(?<![\w$])${word}(?=\s*\(|['"])`;
  const implicit = implicitName(name, signature);
  return {
    nearby: isMade ? ['self', 'static', 'parent'] : [],
    anywhere: implicit ? [`${implicit.name}${implicit.kind === 'method' ? '(' : ''}`] : [],
    inAnyCase: new RegExp(pattern, 'gi'),
  };
}
