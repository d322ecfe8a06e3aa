import { parse, type ParserPlugin } from '@babel/parser';
import { VISITOR_KEYS, type File, type Node } from '@babel/types';
import type { TreeAccess } from '../forms/deciding-names.js';
import type { SyntaxProblem } from '../forms/matcher.js';
import type { Grammar } from '../grammars.js';

const EVERYWHERE: ParserPlugin[] = ['decoratorAutoAccessors', 'deprecatedImportAssert', 'exportDefaultFrom'];

/** `<T>x` is a cast without JSX and an element with it, so a file may need a second reading. */
const SYNTAXES: Partial<Record<Grammar, ParserPlugin[][]>> = {
  typescript: [['typescript'], ['typescript', 'jsx']],
  tsx: [['typescript', 'jsx']],
  javascript: [['jsx'], ['jsx', 'flow'], ['typescript', 'jsx']],
};

/** Babel goes on after these, but has had to guess. Its other recoverable errors leave the tree as written. */
const GUESSED = new Set(['MissingSemicolon', 'UnexpectedToken']);

interface BabelTree {
  file?: File;
  problem?: SyntaxProblem;
}

function parseWith(text: string, plugins: ParserPlugin[], attachComment: boolean): BabelTree {
  try {
    const file = parse(text, { sourceType: 'module', errorRecovery: true, attachComment, plugins });
    const guess = file.errors?.find((error) => GUESSED.has(error.reasonCode));
    return guess ? { file, problem: { offset: guess.pos, partly: true } } : { file };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { problem: { offset: (error as { pos?: number }).pos ?? 0, partly: false } };
  }
}

/** Attaching comments to nodes takes time, and few selectors ask about them. */
export function parseScript(text: string, grammar: Grammar, { withComments = false } = {}): BabelTree {
  let best: BabelTree | undefined;
  // Only the standard syntax allows `export @decorator class`, and only the older one `@decorator()()`.
  for (const decorators of ['decorators-legacy', 'decorators'] as const) {
    for (const syntax of SYNTAXES[grammar]!) {
      const tree = parseWith(text, [...syntax, decorators, ...EVERYWHERE], withComments);
      if (!tree.problem) return tree;
      if (!best || (tree.file && !best.file)) best = tree;
    }
  }
  return best!;
}

export function fieldOf(node: Node, name: string): unknown {
  return (node as unknown as Record<string, unknown>)[name];
}

/** Babel's own table misses the decorators of some parameters and members. */
export const CHILD_FIELDS: Record<string, readonly string[]> = {
  ...VISITOR_KEYS,
  TSParameterProperty: ['decorators', 'parameter'],
  ...Object.fromEntries(
    ['AssignmentPattern', 'ObjectPattern', 'ArrayPattern', 'RestElement', 'Identifier'].map((type) => [
      type,
      [...new Set(['decorators', ...VISITOR_KEYS[type]!])],
    ]),
  ),
};

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const name of CHILD_FIELDS[node.type] ?? []) {
    const value = fieldOf(node, name) as Node | (Node | null)[] | null | undefined;
    if (Array.isArray(value)) {
      for (const child of value) if (child) children.push(child);
    } else if (value) children.push(value);
  }
  return children;
}

export const babelAccess: TreeAccess<Node> = {
  type: (node) => node.type,
  span: (node) => ({ start: node.start!, end: node.end! }),
  field: (node, name) => fieldOf(node, name) as Node | undefined,
  children: childrenOf,
};
