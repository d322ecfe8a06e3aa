import type { Node, Parser } from 'web-tree-sitter';
import { countBefore } from '../shared/masking.js';
import { firstErrorIn } from '../shared/tree-sitter.js';
import { blankSpans } from '../shared/blank.js';

import type { Span } from '../shared/blank.js';
import type { Source } from './source.js';

/** After this many statements of one function, its whole body is given up. */
const MOST_HIDDEN_STATEMENTS = 12;

/** Some declarations parse only in a class. */
const [BEFORE, AFTER] = ['struct s {', '};'];

/**
 * The parser often recovers from one unknown macro by misreading all that follows. If an error has spread beyond its
 * declaration, each declaration is parsed alone, and what cannot be read is hidden.
 */
export function repair(root: Node, source: Source, parser: Parser): string | undefined {
  if (!hasSpread(root, source.declarations)) return undefined;
  const hidden = source.declarations.flatMap(({ start, end }) =>
    unreadableParts(source.masked.slice(start, end), parser).map((part) => ({
      start: start + part.start,
      end: start + part.end,
    })),
  );
  if (hidden.length === 0) return undefined;
  return (source.masked = blankSpans(source.masked, hidden));
}

/** Whether some node with an error is neither within one declaration nor a whole container of them. */
function hasSpread(node: Node, declarations: readonly Span[]): boolean {
  const around = declarations[countBefore(declarations, 'start', node.startIndex + 1) - 1];
  if (around && node.startIndex < around.end && node.type !== 'translation_unit' && !node.type.endsWith('_list')) {
    return (
      node.endIndex > around.end || node.isError || (node.endIndex < around.end && node.type === 'function_definition')
    );
  }
  if (node.isError || node.isMissing || node.type === 'function_definition') return true;
  return node.children.some((child) => child.hasError && hasSpread(child, declarations));
}

function unreadableParts(declaration: string, parser: Parser): Span[] {
  const body = { start: declaration.indexOf('{') + 1, end: declaration.lastIndexOf('}') };
  const hidden: Span[] = [];
  for (;;) {
    const error = errorOffset(blankSpans(declaration, hidden), parser);
    if (error === undefined) return hidden;
    const statement = statementAround(declaration, error);
    const isNew = !hidden.some(({ start }) => start === statement.start);
    if (body.start === 0 || error < body.start || !isNew || hidden.length === MOST_HIDDEN_STATEMENTS) break;
    hidden.push(statement);
  }
  const hasReadableHead = body.start > 0 && errorOffset(blankSpans(declaration, [body]), parser) === undefined;
  return [hasReadableHead ? body : { start: 0, end: declaration.length }];
}

function errorOffset(declaration: string, parser: Parser): number | undefined {
  const offset = errorIn(declaration, parser);
  return offset === undefined || errorIn(BEFORE + declaration + AFTER, parser) === undefined ? undefined : offset;
}

function errorIn(code: string, parser: Parser): number | undefined {
  const tree = parser.parse(code);
  const offset = tree ? firstErrorIn(tree.rootNode)?.startIndex : 0;
  tree?.delete();
  return offset;
}

/** From the semicolon or brace before the offset up to the next. */
function statementAround(code: string, offset: number): Span {
  const start = Math.max(...[';', '{', '}'].map((mark) => code.lastIndexOf(mark, offset - 1))) + 1;
  const length = code.slice(offset).search(/[;{}]/);
  return { start, end: length < 0 ? code.length : offset + length };
}
