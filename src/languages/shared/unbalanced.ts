import { blank, blankSpans } from './blank.js';

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/g;
const BRACKET = /[()[\]{}]/g;

interface Line {
  start: number;
  code: string;
  indent: number;
  /** How many round, square and curly brackets are open before it. */
  open: number[];
}

/**
 * A bracket that is missing or too many makes the parser misread the rest of the file. Indentation tells which block
 * it is in. This hides that block from the unfinished statement to its end.
 */
export function hideUnbalanced(text: string): { text: string; line: number } | undefined {
  const lines = linesOf(`${text.replace(COMMENT_OR_LITERAL, blank)}\n`);
  const surplus = lines.at(-1)!.open;
  if (surplus.every((count) => count === 0)) return undefined;
  const holdsSurplus = (first: number, end: number): boolean =>
    surplus.every((count, kind) => lines[end]!.open[kind]! - lines[first]!.open[kind]! === count);

  for (const [end, { code }] of lines.entries()) {
    const first = code.startsWith('}') ? startOfBlock(lines, end) : end;
    if (first === end || !holdsSurplus(first, end)) continue;
    // The statements above the broken one leave no bracket open.
    let broken = end - 1;
    while (!holdsSurplus(broken, end) || (broken > first && !/[;{}]$|^$|\)$/.test(lines[broken - 1]!.code))) broken--;
    return { text: blankSpans(text, [{ start: lines[broken]!.start, end: lines[end]!.start }]), line: broken + 1 };
  }
  return undefined;
}

/** The first line inside the block that a line closes. */
function startOfBlock(lines: readonly Line[], closing: number): number {
  let head = closing - 1;
  while (head > 0 && (lines[head]!.code === '' || lines[head]!.indent > lines[closing]!.indent)) head--;
  while (head >= 0 && head < closing - 1 && !lines[head]!.code.endsWith('{')) head++;
  return head + 1;
}

function linesOf(code: string): Line[] {
  const open = [0, 0, 0];
  let start = 0;
  return code.split('\n').map((text) => {
    const line = { start, code: text.trim(), indent: text.search(/\S/), open: [...open] };
    for (const [bracket] of text.matchAll(BRACKET)) {
      const place = '()[]{}'.indexOf(bracket);
      open[place >> 1]! += place % 2 === 0 ? 1 : -1;
    }
    start += text.length + 1;
    return line;
  });
}
