import type { OtherNames, Sketch } from '../../model/language.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { headsIn, wordsIn } from '../shared/sketching.js';
import { componentNamed, razorClassName } from './razor/files.js';

const NAMESPACE = /^[ \t]*namespace\s+([\w.]*)\s*(.?)/gm;
const TYPE_KEYWORD = /\b(?:class|struct|interface|enum|record|delegate)\b/g;
const EXTENSION_METHOD = /\bstatic\b[^;{]{0,1000}?\bthis\b/g;
const ALIAS = /\busing\s+\w+\s*=[^;]{0,1000}/g;
/** Imports for a whole project, and `extension` blocks. */
const OFFERS_MORE = /\bglobal\s+using\b|\bextension\s*[<(]/;

/** Only a file whose types all stand in one namespace is sketched. */
export function sketch(text: string, path: string): Sketch {
  const name = razorClassName(path);
  if (name !== undefined) return { implied: [name], offers: [componentNamed(name)] };
  // A file of attributes for the assembly declares nothing.
  if (!/[{;]/.test(text.replace(/^using [\w.]+;/gm, ''))) return { space: '', offers: [] };
  const [namespace, ...others] = text.matchAll(NAMESPACE);
  if (namespace === undefined || others.length > 0 || OFFERS_MORE.test(text)) return {};
  const heads = headsIn(text, TYPE_KEYWORD);
  const end = namespace[2] === ';' ? Infinity : namespace[2] === '{' ? text.indexOf('\n}', namespace.index) : -1;
  if (heads.length === 0 || heads.some(({ offset }) => offset < namespace.index || offset > end)) return {};
  // A delegate's name follows its result, and `record class` is two keywords.
  const types = heads.flatMap(({ keyword, words }) => (keyword === 'delegate' ? words : words.slice(0, 1)));
  return {
    space: namespace[1]!,
    offers: [...types, ...wordsIn(text.match(EXTENSION_METHOD)?.join(' ') ?? '')],
  };
}

export function supertypeWords(text: string): string[] {
  if (/^\s*@(?:inherits|implements)\b/m.test(text)) return wordsIn(text);
  return [...headsIn(text, TYPE_KEYWORD).flatMap(({ words }) => words), ...wordsIn(text.match(ALIAS)?.join(' ') ?? '')];
}

export function otherNames({ kind, name }: CodeSymbol): OtherNames | undefined {
  // Operators and indexers are used without any name.
  if (!/^\w+$/.test(name) || name === 'this') return undefined;
  if (kind !== 'constructor' && !isTypeKind(kind)) return {};
  const asAttribute = /^(\w+)Attribute$/.exec(name)?.slice(1) ?? [];
  const isMade = kind !== 'interface' && kind !== 'enum';
  return { nearby: ['base', 'this'], anywhere: [...asAttribute, ...(isMade ? ['new(', 'new ('] : [])] };
}
