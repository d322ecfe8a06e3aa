import type { OtherNames, Sketch } from '../../model/language.js';
import { folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { wordsIn } from '../shared/sketching.js';
import { LIBRARY_METHODS } from './library-methods.js';
import { packageSpace } from './modules.js';
import { EMBEDDING } from './rules/interfaces.js';

const NOT_CODE = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g;
const PACKAGE = /^\s*package\s+(\w+)/;
const BRACE = /\binterface\s*\{|[{}]/g;
/** Of a method only the receiver counts, and of a function its name. */
const FUNCTION_HEAD = /^func\s*(\([^)]*\)|[\p{L}\p{N}_]+)[^\n;]*/gmu;
const METHOD = /^([\p{L}\p{N}_]+)\s*\(/u;

/** A file offers what it declares outside all braces, the types that it adds methods to, and its interfaces' methods. */
export function sketch(text: string, path: string): Sketch {
  const code = text.replace(NOT_CODE, (skipped) => (skipped.includes('\n') ? '\n' : ' '));
  const name = PACKAGE.exec(code)?.[1];
  if (name === undefined) return {};
  const space = packageSpace(folderOf(path), name);
  const parts = partsOf(code);
  if (parts === undefined) return { space };
  const members = parts.interfaces.flatMap((body) => body.match(/[^\s;][^\n;]*/g) ?? []);
  const methods = members.map((member) => METHOD.exec(member)?.[1] ?? EMBEDDING);
  return { space, offers: [...new Set([...wordsIn(parts.top.replace(FUNCTION_HEAD, '$1')), ...methods])] };
}

/** The code outside all braces, and the bodies of interfaces. Nothing where braces do not pair up. */
function partsOf(code: string): { top: string; interfaces: string[] } | undefined {
  const open: (number | undefined)[] = [];
  const interfaces: string[] = [];
  let top = '';
  let resume = 0;
  for (const { 0: brace, index } of code.matchAll(BRACE)) {
    if (brace !== '}') {
      if (open.length === 0) top += `${code.slice(resume, index)} `;
      open.push(brace === '{' ? undefined : index + brace.length);
      continue;
    }
    if (open.length === 0) return undefined;
    const start = open.pop();
    if (start !== undefined) interfaces.push(code.slice(start, index));
    resume = index + 1;
  }
  return open.length === 0 ? { top: top + code.slice(resume), interfaces } : undefined;
}

/** A method that an embedded type of a library may lend tells nothing of where the implementations are. */
export function otherNames(symbol: CodeSymbol): OtherNames {
  return symbol.kind === 'interface' ? { isFittedBy: (method) => !LIBRARY_METHODS.has(method) } : {};
}
