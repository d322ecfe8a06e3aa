/** Divides a version of a file among its declarations, so that two versions can be compared by declaration. */
import { Flag, isSymbol } from '../../model/facts.js';
import type { Alias, Declaration, FileOutline } from '../../model/facts.js';
import { isCallableKind } from '../../model/symbols.js';
import type { SymbolKind } from '../../model/symbols.js';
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
}

/** What is left of an import statement on the lines that name nothing. */
const IMPORT_FRAME = /^\s*(?:(?:import|export)\s*(?:type\s*)?[({]|(?:pub\s+)?use\s.*\{|[)}]+[;,]?)\s*$/;

export function unitsOf({ lines, outline }: FileVersion): Map<string, Unit> {
  const { declarations } = outline;
  const isUnit = (one: Declaration): one is Declaration & { kind: SymbolKind } =>
    isSymbol(one) && (one.kind === 'test' || !(one.flags & Flag.Local));
  const parentOf = (one: Declaration): Declaration | undefined => {
    const parent = declarations[one.parent];
    return parent && !isUnit(parent) ? parentOf(parent) : parent;
  };
  const members = declarations.filter(isUnit);
  const taken = new Map<string, Set<number>>([['', importLinesOf(outline, lines)]]);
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

function normalized(lines: readonly string[]): string {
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

function importLinesOf({ aliases, globs, imports }: FileOutline, lines: readonly string[]): Set<number> {
  const binding = imports.filter(({ form }) => form === 'static' || form === 'reexport');
  // `export default run()` and `module.exports = …` are aliases, and code as well.
  const plainAliases = aliases.filter(
    ({ line }) =>
      !/[=(]/.test(lines[line - 1]?.replace(/require\(.*|import \(/, '') ?? '') || /require\(/.test(lines[line - 1]!),
  );
  const numbers = new Set([...plainAliases, ...globs, ...binding].map(({ line }) => line));
  lines.forEach((line, index) => {
    if (IMPORT_FRAME.test(line)) numbers.add(index + 1);
  });
  return numbers;
}

export interface Binding {
  line: number;
  /** Other files can import it. */
  isOffered: boolean;
  /** The specifier, and the name there. */
  origin: string;
}

/** Where each imported or re-exported name comes from. */
export function bindingsOf({ lines, outline }: FileVersion): Map<string, Binding> {
  const originOf = ({ name, line }: Alias) => {
    const text = lines[line - 1] ?? '';
    // In a statement of several lines the specifier comes last in JavaScript, and first elsewhere.
    const next = outline.imports.find((one) => one.line >= line);
    const isNext = next && (next.line === line || /^\s*\}\s*from\b/.test(lines[next.line - 1] ?? ''));
    const specifier = (
      isNext ? next : outline.imports.findLast((one) => one.line < line && /[({]\s*$/.test(lines[one.line - 1] ?? ''))
    )?.specifier;
    const original = [...text.matchAll(/([\w$*]+) as ([\w$]+)/g)].find((match) => match[2] === name)?.[1];
    return `${specifier} ${original ?? name}`;
  };
  const declared = new Set(outline.declarations.map(({ name }) => name));
  const aliases = outline.aliases.filter(({ name }) => name !== '' && !declared.has(name));
  return new Map(
    aliases.map((alias) => [
      alias.name,
      { line: alias.line, isOffered: alias.reach === 'outside', origin: originOf(alias) },
    ]),
  );
}
