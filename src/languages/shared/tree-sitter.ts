import { createRequire } from 'node:module';
import { Language, Parser } from 'web-tree-sitter';
import type { Node } from 'web-tree-sitter';

let runtime: Promise<void> | undefined;
const grammars = new Map<string, Promise<Language>>();

/** Loads a grammar once, by its name in `@vscode/tree-sitter-wasm`: `go`, `c-sharp`, `tsx`. */
export function loadGrammar(name: string): Promise<Language> {
  let grammar = grammars.get(name);
  if (!grammar) {
    const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
    runtime ??= Parser.init();
    grammar = runtime.then(() => Language.load(file));
    grammars.set(name, grammar);
  }
  return grammar;
}

/** The named children, without comments. */
export function childrenOf(node: Node | null | undefined): Node[] {
  return node ? node.namedChildren.filter((child) => !child.isExtra) : [];
}

export function childOfType(node: Node | null | undefined, ...types: string[]): Node | undefined {
  return node?.namedChildren.find((child) => types.includes(child.type));
}

/** The first place that the parser could not read. A token that it only had to assume loses nothing. */
export function firstErrorIn(node: Node): Node | undefined {
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.isError || (next.isMissing && !next.isNamed)) return next;
    if (next.hasError) pending.push(...next.children.filter((child) => child.hasError).toReversed());
  }
  return undefined;
}
