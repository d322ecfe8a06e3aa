/** Divides a version of a file among its declarations, so that two versions can be compared by declaration. */
import { Flag, isSymbol } from '../../model/facts.js';
import type { Declaration } from '../../model/facts.js';
import { isCallableKind } from '../../model/symbols.js';
import type { SymbolKind } from '../../model/symbols.js';
import { bindingLinesOf } from './bindings.js';
import type { FileVersion } from './diff.js';

/** A declaration with the lines that are its own and not a member's. The file's top level has the empty key. */
export interface Unit {
  key: string;
  parentKey: string;
  name: string;
  kind: SymbolKind;
  line: number;
  signature?: string;
  /** Its own lines, and all of its lines. */
  text: string;
  wholeText: string;
  /** A top level that holds no code, and at most names its package. */
  isBare?: boolean;
}

export function unitsOf(version: FileVersion): Map<string, Unit> {
  const { lines, outline } = version;
  const { declarations } = outline;
  const isUnit = (one: Declaration): one is Declaration & { kind: SymbolKind } =>
    isSymbol(one) && (one.kind === 'test' || !(one.flags & Flag.Local));
  const parentOf = (one: Declaration): Declaration | undefined => {
    const parent = declarations[one.parent];
    return parent && !isUnit(parent) ? parentOf(parent) : parent;
  };
  const members = declarations.filter(isUnit);
  const taken = new Map<string, Set<number>>([['', bindingLinesOf(version)]]);
  for (const member of members) {
    const parent = parentOf(member);
    const lineNumbers = taken.get(parent?.key ?? '') ?? new Set();
    taken.set(parent?.key ?? '', lineNumbers);
    for (let line = member.startLine; line <= member.endLine; line++) if (line !== parent?.line) lineNumbers.add(line);
  }
  const textOf = (key: string, first: number, last: number, isCode: boolean) => {
    const all = lines.slice(first - 1, last);
    const own = all.filter((_, index) => !taken.get(key)?.has(first + index));
    return { text: normalized(isCode ? own : withoutComments(own)), wholeText: normalized(all) };
  };
  const top: Unit = { key: '', parentKey: '', name: '', kind: 'file', line: 1, ...textOf('', 1, lines.length, false) };
  top.isBare = top.text === '' || /^\w+ ([\w.]+);?$/.exec(top.text)?.[1] === (outline.space ?? '');
  const units = members.map((member): Unit => {
    const { key, name, kind, line, signature, startLine, endLine } = member;
    const isCode = isCallableKind(kind) || !taken.has(key);
    return {
      key,
      parentKey: parentOf(member)?.key ?? '',
      name,
      kind,
      line,
      signature,
      ...textOf(key, startLine, endLine, isCode),
    };
  });
  return new Map([top, ...units].map((unit) => [unit.key, unit]));
}

export function normalized(lines: readonly string[]): string {
  return lines
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}

/** Between members stand their doc comments, which must not count as a change of the type or file around them. */
function withoutComments(lines: readonly string[]): string[] {
  const text = lines.join('\n').replace(/^[ \t]*\/\*[^]*?\*\//gm, '');
  return text.split('\n').filter((line) => !/^\s*(?:\/\/|#(?:\s|$))/.test(line));
}
