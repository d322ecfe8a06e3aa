import fs from 'node:fs';
import v8 from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';
import type { Node, Tree } from 'web-tree-sitter';

/** A function of the runtime that works on the cursor in its transfer buffer, given the address of the tree. */
type CursorCall = (tree: number) => number;

/** Emscripten fills this object with the runtime's exports. Their names hold for the exact version that we depend on. */
const exported: Record<string, CursorCall> = {};

let runtime: Promise<void> | undefined;
const grammars = new Map<string, Promise<Language>>();

/**
 * Lets V8 optimise the runtime, and no grammar. A grammar's lexer is one huge function: optimising it takes seconds and
 * hundreds of megabytes, and holds up the loading of the next grammar. Only helper processes parse, so no host is affected.
 */
async function startRuntime(): Promise<void> {
  v8.setFlagsFromString('--no-wasm-lazy-compilation');
  await Parser.init(exported);
  v8.setFlagsFromString('--wasm-lazy-compilation --no-wasm-dynamic-tiering --no-wasm-tier-up');
}

/** Loads a grammar once, by its name in `scripts/grammars.js`: `go`, `c-sharp`, `tsx`. */
export function loadGrammar(name: string): Promise<Language> {
  let grammar = grammars.get(name);
  if (!grammar) {
    const file = new URL(`grammars/${name}.wasm.gz`, import.meta.url);
    runtime ??= startRuntime();
    grammar = runtime.then(() => Language.load(gunzipSync(fs.readFileSync(file))));
    grammars.set(name, grammar);
  }
  return grammar;
}

/**
 * A cursor at the root, for one walk during which tree-sitter is asked nothing else. The library's own cursor copies
 * its state in and out at every step, which takes twice as long as the steps.
 */
export function quickCursor(tree: Tree) {
  const address = (tree as unknown as [address: number])[0];
  const step = (name: string): (() => number) => exported[`_ts_tree_cursor_${name}_wasm`]!.bind(undefined, address);
  exported['_ts_tree_root_node_wasm']!(address);
  step('new')();
  return {
    typeId: step('current_node_type_id'),
    fieldId: step('current_field_id'),
    startIndex: step('start_index'),
    endIndex: step('end_index'),
    gotoFirstChild: step('goto_first_child'),
    gotoNextSibling: step('goto_next_sibling'),
    gotoParent: step('goto_parent'),
    close: step('delete'),
  };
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
