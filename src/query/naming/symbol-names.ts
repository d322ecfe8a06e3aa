import type { CodeSymbol } from '../../model/symbols.js';

/** A name as a person or an agent wrote it, taken apart. */
export interface WrittenName {
  /** `Store::save` gives `Store` and `save`. */
  parts: string[];
  /** Without spaces; absent when the name has no brackets. */
  parameterTypes?: string;
  /** `~2` */
  twin?: string;
}

const PART = /\[("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\]|(?:^#|(?<=\.)#)?[^.:#[]+/g;

export function parseName(text: string): WrittenName {
  // Go writes a method as `(*Server).Start`, and PHP a property as `\App\Store::$items`.
  const plain = text.replace(/\(\*?(\w+)\)\./, '$1.').replace(/(?<=\w)(?:->|\\)(?=\w)|^\\|::\$|\.prototype\./g, '.');
  const [, path = '', parameterTypes, twin] = /^(.*?)(?:(?<!operator)\((.*)\))?(~\d+)?$/s.exec(plain) ?? [];
  const withoutGenerics = path.includes('operator') ? path : path.replace(/<[^<>]*>/g, '');
  const parts = Array.from(withoutGenerics.matchAll(PART), ([part, quoted]) =>
    quoted ? unquote(quoted) : part.trim(),
  );
  return { parts, parameterTypes: parameterTypes?.replace(/\s/g, ''), twin };
}

/** Parameter types without their arguments and packages, so that `java.util.List<String>` compares equal to `List`. */
export function erased(parameterTypes: string): string {
  const simpler = parameterTypes.replace(/<[^<>]*>|\w+(?:\.|::)(?=\w)/g, '');
  return simpler === parameterTypes ? simpler : erased(simpler);
}

function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(.)/g, '$1');
}

/** The part of the id after the file: `Store.save(String)`. A file's key is empty. */
export function keyOf(symbol: CodeSymbol): string {
  return symbol.id.startsWith(`${symbol.file}#`) ? symbol.id.slice(symbol.file.length + 1) : '';
}

/** The names around a symbol, outermost first. */
export function containersOf(symbol: CodeSymbol): string[] {
  const { name, qualifiedName } = symbol;
  // The name itself may hold a dot, or be empty.
  if (qualifiedName.endsWith(name)) return parseName(qualifiedName.slice(0, qualifiedName.length - name.length)).parts;
  return parseName(qualifiedName).parts.slice(0, -1);
}

/** `parseHTTPHeader2` and `parse_http_header2` both give `parse`, `http`, `header`, `2`. */
export function wordsOf(text: string): string[] {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}
