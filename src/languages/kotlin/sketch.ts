import type { OtherNames, Sketch } from '../../model/language.js';
import { baseName } from '../../model/paths.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { capitalized, propertyNames } from '../shared/jvm/accessors.js';
import { wordsIn } from '../shared/sketching.js';

const PACKAGE = /^package[ \t]+([\w.]+);?[ \t\r]*$/gm;

/** A declaration's head up to its name, and the name that a file gives to its class. */
const HEAD = /\b(?:class|interface|object|typealias)\s+\w+|\b(?:fun|va[lr])\b[^=\n]*|JvmName\(.*/g;

/** What a head on one line of plain words does not show. */
const UNUSUAL =
  /\b(?:class|interface|object|typealias|fun|va[lr])\s+(?:`|\w*[^\0-\x7f])|^(?:\w+ )*(?:fun|va[lr])\b[^(=:\n]*[<>,.]\s*$/m;

/** The class in which Java finds the functions and properties at a file's top level. */
export function fileClassOf(path: string): string | undefined {
  return path.endsWith('.kt')
    ? `${capitalized(
        baseName(path)
          .slice(0, -3)
          .replace(/[^\p{L}\p{N}]/gu, '_'),
      )}Kt`
    : undefined;
}

export function sketch(text: string, path: string): Sketch {
  const [home, ...others] = text.matchAll(PACKAGE);
  const implied = [
    ...(text.includes('companion') ? ['Companion'] : []),
    ...[...text.matchAll(/`([^`\n]+)`/g)].map(([, name]) => name!),
  ];
  if (home === undefined || others.length > 0) return { implied };
  const heads = UNUSUAL.test(text) ? text : (text.match(HEAD) ?? []).join(' ');
  return { space: home[1]!, offers: [...wordsIn(heads), ...implied, fileClassOf(path) ?? ''], implied };
}

/** A call of any value may run `invoke`. Java's getters and setters are used as properties. */
export function otherNames({ kind, name }: CodeSymbol): OtherNames | undefined {
  if (name === 'invoke') return undefined;
  return kind === 'constructor' || isTypeKind(kind) ? { nearby: ['super', 'this'] } : { anywhere: propertyNames(name) };
}
