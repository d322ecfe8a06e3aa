/** Rust's grammar leaves what a macro is given as tokens. Without the macro's name, most of it parses as code. */
import { parse, type SgNode } from '@ast-grep/napi';
import type { Span } from '../types.js';

const MOST_NESTING = 4;

interface Invocation extends Span {
  /** Where its opening bracket is. */
  bracket: number;
}

function invocationsIn(root: SgNode): Invocation[] {
  return root.findAll({ rule: { kind: 'macro_invocation' } }).map((node) => {
    const { start, end } = node.range();
    return { start: start.index, end: end.index, bracket: node.children().at(-1)!.range().start.index };
  });
}

/** Every offset stays as it is. */
function withoutNames(text: string, invocations: readonly Invocation[]): string {
  const pieces = invocations.map(
    ({ start, bracket }, index) =>
      text.slice(invocations[index - 1]?.bracket ?? 0, start) + ' '.repeat(bracket - start),
  );
  return pieces.join('') + text.slice(invocations.at(-1)!.bracket);
}

/** What `find` finds in the arguments of macros. Only those that pass `mayMatch` are parsed. */
export function findInMacros(
  root: SgNode,
  text: string,
  mayMatch: (text: string) => boolean,
  find: (root: SgNode) => SgNode[],
  depth = 0,
): SgNode[] {
  const opened = invocationsIn(root).filter(({ bracket, end }) => mayMatch(text.slice(bracket, end)));
  if (opened.length === 0 || depth === MOST_NESTING) return [];
  const code = withoutNames(text, opened);
  const tree = parse('rust', code).root();
  const isInside = (node: SgNode): boolean => {
    const { start, end } = node.range();
    return node.kind() !== 'ERROR' && opened.some((macro) => macro.bracket < start.index && end.index < macro.end);
  };
  return [...find(tree).filter(isInside), ...findInMacros(tree, code, mayMatch, find, depth + 1)];
}
