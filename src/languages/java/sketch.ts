import type { OtherNames, Sketch } from '../../model/language.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { accessorNames } from '../shared/jvm/accessors.js';
import { headsIn } from '../shared/sketching.js';

const PACKAGE = /^[ \t]*package\s+([\w.]+);/gm;
const TYPE_KEYWORD = /(?<![\w.])(?:class|interface|enum|record)\b/g;

export function sketch(text: string): Sketch {
  const [home, ...others] = text.matchAll(PACKAGE);
  if (home === undefined || others.length > 0) return {};
  return { space: home[1]!, offers: headsIn(text, TYPE_KEYWORD).flatMap(({ words }) => words.slice(0, 1)) };
}

export function supertypeWords(text: string): string[] {
  // An anonymous class names its supertype after `new`.
  return headsIn(text, /(?<![\w.])(?:class|interface|enum|record|new)\b/g).flatMap(({ words }) => words);
}

/** Lombok and Kotlin's compiler add methods that stand for what is written. */
export function otherNames({ kind, name, decorators = [] }: CodeSymbol): OtherNames | undefined {
  if (decorators.some((written) => /\b(?:JvmName|Singular|Accessors)\b/.test(written))) return undefined;
  if (kind === 'constructor' || isTypeKind(kind)) return { nearby: ['super', 'this', 'new'] };
  return isCallableKind(kind) ? {} : { anywhere: accessorNames(name) };
}
