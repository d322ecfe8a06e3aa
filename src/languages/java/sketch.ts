import type { OtherNames, Sketch } from '../../model/language.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { headsIn } from '../shared/sketching.js';

const PACKAGE = /^[ \t]*package\s+([\w.]+);/gm;
const TYPE_KEYWORD = /(?<![\w.])(?:class|interface|enum|record)\b/g;

export function sketch(text: string): Sketch {
  const [home, ...others] = text.matchAll(PACKAGE);
  if (home === undefined || others.length > 0) return {};
  const heads = headsIn(text, TYPE_KEYWORD);
  return {
    space: home[1]!,
    offers: heads.flatMap(({ words }) => words.slice(0, 1)),
    supertypes: [...new Set(heads.flatMap(({ words }) => words))],
  };
}

export function otherNames({ kind }: CodeSymbol): OtherNames {
  return kind === 'constructor' || isTypeKind(kind) ? { nearby: ['super', 'this', 'new'] } : {};
}
