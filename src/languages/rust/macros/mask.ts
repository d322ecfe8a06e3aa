import { blank } from '../../shared/blank.js';
import { isQuoting, scanMacros } from './scan.js';
import type { MacroCall } from './scan.js';

/** Rewrites a macro call, from its path to its closing bracket, into plain code of the same length. */
type Rewrite = (call: CallText) => string | undefined;

interface CallText {
  name: string;
  /** The path, the `!` and the opening bracket. */
  head: string;
  inside: string;
  /** It is a whole statement or item, and needs no semicolon. */
  endsStatement: boolean;
}

const ITEM_START =
  /^\s*(?:#!?\[[^]*?\]\s*)*(?:(?:pub|fn|struct|enum|impl|mod|use|static|trait|type|extern)\b|(?:const|unsafe|async)\s+(?!move\b)\w)/;
const PLAIN_ARGUMENTS = /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|panic|unreachable)$/;

/**
 * The parser reads a macro's arguments as mere tokens. This turns each call into the ordinary code that it resembles,
 * keeping every offset, and leaves it alone if the result would not parse.
 */
export function unwrapMacros(text: string, parses: (code: string) => boolean): string {
  const { code, calls } = scanMacros(text);
  const rewritten: { start: number; code: string }[] = [];
  for (const call of calls) {
    const inner = rewritten.splice(rewritten.findLastIndex(({ start }) => start < call.open) + 1);
    const inside = patch(code, call.open + 1, call.close, inner);
    const replacement = isQuoting(call) ? undefined : rewrite(call, inside, code, parses);
    if (replacement !== undefined) rewritten.push({ start: call.start, code: replacement });
  }
  const restored = rewritten.map(({ start, code: changed }) => ({ start, code: withComments(changed, start, text) }));
  return patch(text, 0, text.length, restored);
}

function rewrite(call: MacroCall, inside: string, code: string, parses: (code: string) => boolean): string | undefined {
  const head = code.slice(call.start, call.open + 1);
  const endsStatement = head.endsWith('{') && /^\s*[\w#}]/.test(code.slice(call.close + 1, call.close + 400));
  const parts = { name: call.name, head, inside, endsStatement };
  if (call.amongItems || ITEM_START.test(inside) || call.name === 'cfg_if') {
    const items = asItems(parts);
    if (parses(call.amongItems ? `mod m {${items}}` : items)) return items;
    // The grammar takes a statement at the top of a file, which suits a test that is given as a closure.
    if (call.amongItems && !(call.isTopLevel && /\w\(/.test(inside))) return undefined;
  }
  if (PLAIN_ARGUMENTS.test(call.name) && !endsStatement) return asCall(parts);
  for (const attempt of [asCall, asLooseCall, asBlock] satisfies Rewrite[]) {
    const result = attempt(parts);
    if (result !== undefined && parses(`_ = ${result};`)) return result;
  }
  return undefined;
}

/** `cfg_unix! { fn a() {} }`, `thread_local!(static A: u8 = 0)`, `lazy_static!`, `cfg_if!`. */
function asItems({ name, head, inside }: CallText): string {
  const items = name === 'cfg_if' ? withoutBranches(inside) : inside.replace(/\bstatic ref\b/g, 'static    ');
  return `${blank(head)}${items};`;
}

/** Leaves `#[cfg(…)] ; items ; #[cfg(…)] ; items`. */
function withoutBranches(inside: string): string {
  return mapTopLevel(inside, (between) => between.replace(/\b(?:if|else)\b/g, blank).replace(/[{}]/g, ';'));
}

function asCall({ head, inside, endsStatement }: CallText): string | undefined {
  return endsStatement ? undefined : `${head.slice(0, -1).replace('!', ' ')}(${inside})`;
}

/** For lists with other separators and sigils: `vec![a; n]`, `info!(target: "t", id = %id)`, `json!`, `matches!`. */
function asLooseCall(call: CallText): string | undefined {
  const inside = call.name === 'json' ? call.inside.replaceAll('{', '(').replaceAll('}', ')') : call.inside;
  const separate = (code: string): string =>
    code
      .replace(/=>|(?<=\S\s+)if\b/g, ', ')
      .replace(/;|(?<!:):(?!:)/g, ',')
      .replace(/(?<=(?:^|[,=])\s*)[%?](?=\w)/g, ' ');
  const separated = call.name === 'json' ? separate(inside) : mapTopLevel(inside, separate);
  const isPattern = call.name.endsWith('matches');
  return asCall({
    ...call,
    inside: isPattern ? separated.replace(/\.\.(?=\s*\})|\bref\b|\bmut\b/g, blank) : separated,
  });
}

/** For statements, and for the arms of `select!`, which become assignments and blocks. */
function asBlock({ name, head, inside }: CallText): string {
  const arms = (code: string): string =>
    code
      .replace(/=>|,\s*if\b|,/g, (mark) => `;${blank(mark.slice(1))}`)
      .replace(/\belse(?=\s*;)|(?<!&)\bmut\b/g, blank);
  return `${blank(head.slice(0, -1))}{${name.startsWith('select') ? mapTopLevel(inside, arms) : inside}}`;
}

/** Changes the stretches that lie in no bracket. A stretch that follows a bracket begins with the closing one. */
function mapTopLevel(code: string, change: (stretch: string) => string): string {
  let result = '';
  let depth = 0;
  for (const { 0: bracket, index } of code.matchAll(/[()[\]{}]/g)) {
    if ('([{'.includes(bracket)) {
      if (depth++ === 0) result += change(code.slice(result.length, index + 1));
    } else if (--depth === 0) {
      result += code.slice(result.length, index);
    }
  }
  return result + change(code.slice(result.length));
}

function patch(text: string, start: number, end: number, changes: readonly { start: number; code: string }[]): string {
  let result = '';
  for (const change of changes) result += text.slice(start + result.length, change.start) + change.code;
  return result + text.slice(start + result.length, end);
}

/** Puts back the comments and literals that the rewriting did not have to see. */
function withComments(changed: string, start: number, text: string): string {
  const { code } = scanMacros(text);
  let result = '';
  for (let index = 0; index < changed.length; index++) {
    if (changed[index] === code[start + index]) continue;
    result += text.slice(start + result.length, start + index) + changed[index];
  }
  return result + text.slice(start + result.length, start + changed.length);
}
