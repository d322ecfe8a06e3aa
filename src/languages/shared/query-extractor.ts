import { Parser } from 'web-tree-sitter';
import type { Node as OriginalNode, Tree } from 'web-tree-sitter';
import type { Extractor } from '../../model/language.js';
import { CaptureQuery } from './captures.js';
import { Extraction } from './extraction.js';
import type { TermMakers } from './extraction.js';
import { markTree } from './mark-tree.js';
import { TreeCopier } from './syntax-tree.js';
import type { Node } from './syntax-tree.js';
import { saysGenerated } from './text.js';
import { firstErrorIn, loadGrammar } from './tree-sitter.js';
import { hideUnbalanced } from './unbalanced.js';

/** For each capture name of the query, what to do with a captured node. */
export type Handlers = Readonly<Record<string, (node: Node, file: Extraction) => void>>;

export interface QueryLanguage {
  grammar: string;
  query: string;
  /** Hides what the grammar cannot read. It must keep every offset and line end. */
  mask?(text: string, dialect: string): string;
  /** The grammar fails on some valid code, as on macros and `#if`, so a failure proves no fault of the file. */
  mayMisread?: boolean;
  /** Given a tree with errors, may hide more of the masked text for a second parse. */
  repair?(root: OriginalNode, text: string, dialect: string, parser: Parser): string | undefined;
  /**
   * The first pass, from outer nodes to inner ones in source order: declarations, imports and locals. The captures
   * `scope` and `branch` need no handler.
   */
  structure: Handlers;
  /** The second pass, one capture name after the other in this order, so that `call` can claim a name before `read`. */
  uses: Handlers;
  terms: TermMakers;
  /** Runs last, for what the whole file decides. */
  finish?(root: Node, file: Extraction): void;
}

const COMMON_STRUCTURE: Handlers = {
  branch: (node, file) => void file.open(node, { conditional: true }),
  scope: (node, file) => void file.open(node, { scope: true }),
};

/** Makes the extractor of a language from its query and the handlers of its captures. */
export async function createQueryExtractor(language: QueryLanguage): Promise<Extractor> {
  const grammar = await loadGrammar(language.grammar);
  const parser = new Parser().setLanguage(grammar);
  const copier = new TreeCopier(grammar);
  const query = new CaptureQuery(grammar, language.query);
  const structure = { ...COMMON_STRUCTURE, ...language.structure };

  return (text, dialect) => {
    const { tree, parsed, problem } = parse(language, parser, text, dialect);
    const nodes = copier.copy(tree, parsed);
    tree.delete();

    const file = new Extraction(text, dialect, language.terms);
    const captured = query.run(nodes);
    runOutsideIn(structure, captured, file);
    file.runDeferred();
    for (const [name, handle] of Object.entries(language.uses)) {
      for (const node of captured.get(name) ?? []) handle(node, file);
    }
    markTree(nodes, file);
    language.finish?.(nodes[0]!, file);
    file.runDeferred();
    file.marks.finish(file.facts, () => 'unread');

    if (problem !== undefined) file.facts.file.problem = problem;
    if (saysGenerated(text)) file.facts.file.generated = true;
    return file.facts.finish();
  };
}

function parse(
  language: QueryLanguage,
  parser: Parser,
  text: string,
  dialect: string,
): { tree: Tree; parsed: string; problem?: string } {
  const masked = language.mask?.(text, dialect) ?? text;
  const tree = parser.parse(masked);
  if (!tree) throw new Error('the parser gave no tree');
  const error = firstErrorIn(tree.rootNode);
  if (!error) return { tree, parsed: masked };
  // A token that the parser could assume in its place loses nothing. A brace is assumed far from where it belongs.
  const balanced = error.isMissing && error.type !== '}' ? undefined : hideUnbalanced(masked);
  const whole = balanced && parser.parse(balanced.text);
  if (balanced && whole?.rootNode.hasError === false) {
    tree.delete();
    // A macro or another branch may hold the bracket that seems to be missing.
    const isSure = !language.mayMisread || !/^[ \t]*#[ \t]*(?:define|if)/m.test(text);
    return { tree: whole, parsed: balanced.text, problem: problemAt(balanced.line, isSure) };
  }
  whole?.delete();
  const problem = problemAt(error.startPosition.row + 1, !language.mayMisread);
  const repaired = language.repair?.(tree.rootNode, text, dialect, parser);
  const second = repaired === undefined ? null : parser.parse(repaired);
  if (!second) return { tree, parsed: masked, problem };
  tree.delete();
  return { tree: second, parsed: repaired!, problem };
}

function problemAt(line: number, isSurelyWrong: boolean): string {
  return `${isSurelyWrong ? 'syntax error' : 'code that the parser cannot read'} at line ${line}`;
}

function runOutsideIn(handlers: Handlers, captured: ReadonlyMap<string, Node[]>, file: Extraction): void {
  const steps = Object.entries(handlers).flatMap(([name, handle]) =>
    (captured.get(name) ?? []).map((node) => ({ node, handle })),
  );
  steps.sort((a, b) => a.node.startIndex - b.node.startIndex || b.node.endIndex - a.node.endIndex);
  for (const { node, handle } of steps) handle(node, file);
}
