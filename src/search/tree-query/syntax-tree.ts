import { Parser, type Language, type Node } from 'web-tree-sitter';
import { firstErrorIn, loadGrammar } from '../../languages/shared/tree-sitter.js';
import { Failure } from '../../model/errors.js';
import type { TreeAccess } from '../forms/deciding-names.js';
import type { SyntaxProblem } from '../forms/matcher.js';
import type { Grammar } from '../grammars.js';

export async function languageFor(grammar: Grammar): Promise<Language> {
  return loadGrammar(grammar === 'csharp' ? 'c-sharp' : grammar);
}

/** The tree lives outside the garbage collector, and only for the time of the call. */
export function withTree<Result>(language: Language, text: string, use: (root: Node) => Result): Result {
  const parser = new Parser().setLanguage(language);
  const tree = parser.parse(text);
  try {
    if (!tree) throw new Failure('the parser gave no tree');
    return use(tree.rootNode);
  } finally {
    tree?.delete();
    parser.delete();
  }
}

export function problemIn(root: Node): SyntaxProblem | undefined {
  const error = firstErrorIn(root);
  return error && { offset: error.startIndex, partly: true };
}

export const treeSitterAccess: TreeAccess<Node> = {
  type: (node) => node.type,
  span: (node) => ({ start: node.startIndex, end: node.endIndex }),
  field: (node, name) => node.childForFieldName(name),
  children: (node) => node.namedChildren,
};
