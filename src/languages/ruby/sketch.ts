import type { OtherNames, Sketch } from '../../model/language.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { wordsIn } from '../shared/sketching.js';

const CLASS_HEAD = /\b(?:class|module)\s+[^\s;<]+/g;
/** The targets of an assignment, from the first constant among them. */
const ASSIGNED =
  /(?<![\p{L}\p{N}_])\p{Lu}[\p{L}\p{N}_:,*() \t]{0,400}(?:\|\||&&|[-+*|&])?=(?![=~>])|=>[ \t]*\p{Lu}\w*/gu;
const METHOD_NAME = /(?<=\b(?:def|alias)\s+:?)[^\s(;]+/g;

export function sketch(text: string): Sketch {
  const constants = wordsIn([...(text.match(CLASS_HEAD) ?? []), ...(text.match(ASSIGNED) ?? [])].join(' '));
  return { offers: [...constants, ...(text.match(METHOD_NAME) ?? [])] };
}

export function otherNames({ kind }: CodeSymbol): OtherNames {
  return { nearby: isTypeKind(kind) || kind === 'constructor' ? ['new', 'super', 'described_class'] : ['super'] };
}
