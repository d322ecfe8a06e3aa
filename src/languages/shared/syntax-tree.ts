import type { Language, Tree } from 'web-tree-sitter';
import { interned } from '../../model/interned.js';
import type { TermId } from '../../model/terms.js';
import { Lines } from '../../model/lines.js';
import { quickCursor } from './tree-sitter.js';

/** Cut from a list of objects, so that V8 takes it for the same kind of array as those with nodes. */
const NO_NODES: readonly Node[] = [{} as Node].slice(1);

/** What all nodes of one type have in common. */
interface NodeKind {
  type: string;
  isNamed: boolean;
  isExtra: boolean;
}

const UNREADABLE: NodeKind = { type: 'ERROR', isNamed: true, isExtra: true };

/** The text that was parsed, which may have parts hidden. */
interface Parsed {
  text: string;
  lines: Lines;
}

/**
 * A node of a tree-sitter tree. It is a copy: every question to the original is a call into
 * WebAssembly that makes a new object, and a node's parent is searched for from the root.
 */
export class Node {
  declare readonly type: string;
  declare readonly isNamed: boolean;
  declare readonly isExtra: boolean;
  declare startIndex: number;
  declare endIndex: number;
  /** The field of its parent that it fills. */
  declare readonly field: string | null;
  declare readonly parent: Node | null;
  /** Its place in the order in which nodes start. */
  declare readonly id: number;
  declare children: readonly Node[];
  /** What an extraction has made of it. */
  declare term: TermId | undefined;
  declare private readonly index: number;
  declare private readonly parsed: Parsed;

  // Declared fields would each be defined first and assigned then, which takes several times as long.
  constructor(kind: NodeKind, field: string | null, parsed: Parsed, parent: Node | null, id: number, index: number) {
    this.type = kind.type;
    this.isNamed = kind.isNamed;
    this.isExtra = kind.isExtra;
    this.startIndex = 0;
    this.endIndex = 0;
    this.field = field;
    this.parent = parent;
    this.id = id;
    this.children = NO_NODES;
    this.index = index;
    this.term = undefined;
    this.parsed = parsed;
  }

  get text(): string {
    return this.parsed.text.slice(this.startIndex, this.endIndex);
  }

  /** Lines and columns are counted from 1. */
  get line(): number {
    return this.parsed.lines.lineAt(this.startIndex);
  }

  get col(): number {
    return this.parsed.lines.columnAt(this.startIndex, this.line);
  }

  /** The line of its last character. */
  get endLine(): number {
    return this.parsed.lines.lineAt(Math.max(this.startIndex, this.endIndex - 1));
  }

  get namedChildren(): Node[] {
    return this.children.filter((child) => child.isNamed);
  }

  get firstChild(): Node | null {
    return this.children[0] ?? null;
  }

  get lastChild(): Node | null {
    return this.children.at(-1) ?? null;
  }

  get firstNamedChild(): Node | null {
    return namedFrom(this.children, 0, 1);
  }

  get lastNamedChild(): Node | null {
    return namedFrom(this.children, this.children.length - 1, -1);
  }

  get previousSibling(): Node | null {
    return this.parent?.children[this.index - 1] ?? null;
  }

  get nextSibling(): Node | null {
    return this.parent?.children[this.index + 1] ?? null;
  }

  get previousNamedSibling(): Node | null {
    return this.parent && namedFrom(this.parent.children, this.index - 1, -1);
  }

  get nextNamedSibling(): Node | null {
    return this.parent && namedFrom(this.parent.children, this.index + 1, 1);
  }

  childForFieldName(field: string): Node | null {
    const { children } = this;
    for (let index = 0; index < children.length; index++) {
      if (children[index]!.field === field) return children[index]!;
    }
    return null;
  }

  childrenForFieldName(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  /** In source order, itself included. */
  descendantsOfType(types: string | readonly string[]): Node[] {
    const wanted = typeof types === 'string' ? [types] : types;
    const found: Node[] = [];
    const pending: Node[] = [this];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (wanted.includes(node.type)) found.push(node);
      for (let index = node.children.length - 1; index >= 0; index--) pending.push(node.children[index]!);
    }
    return found;
  }

  /** The comments in it that start between two offsets, in source order. */
  commentsBetween(start: number, end: number): Node[] {
    const found: Node[] = [];
    const pending: Node[] = [this];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.startIndex >= end || node.endIndex <= start) continue;
      if (node.type.endsWith('comment')) found.push(node);
      else for (let index = node.children.length - 1; index >= 0; index--) pending.push(node.children[index]!);
    }
    return found;
  }
}

function namedFrom(nodes: readonly Node[], start: number, step: 1 | -1): Node | null {
  for (let index = start; index >= 0 && index < nodes.length; index += step) {
    if (nodes[index]!.isNamed) return nodes[index]!;
  }
  return null;
}

/** Copies the trees of one grammar. */
export class TreeCopier {
  private readonly kinds: NodeKind[];
  private readonly fields: (string | null)[];

  constructor(grammar: Language) {
    this.fields = grammar.fields.map((name) => name && interned(name));
    this.kinds = Array.from(grammar.types, (type = '', id) => {
      const isNamed = grammar.nodeTypeIsNamed(id);
      return { type: interned(type), isNamed, isExtra: isNamed && /^line_continuation$|comment$/.test(type) };
    });
  }

  /** All nodes in the order in which they start, so the root is the first. */
  copy(tree: Tree, text: string): Node[] {
    const cursor = quickCursor(tree);
    const parsed = { text, lines: new Lines(text) };
    const nodes: Node[] = [];
    // The children of all unfinished nodes. A list that grows by itself would take several times the room.
    const open: Node[] = [];
    const starts: number[] = [];
    let start = 0;
    let parent: Node | null = null;
    do {
      const kind = this.kinds[cursor.typeId()] ?? UNREADABLE;
      const field = this.fields[cursor.fieldId()] ?? null;
      const node: Node = new Node(kind, field, parsed, parent, nodes.length, open.length - start);
      node.startIndex = cursor.startIndex();
      node.endIndex = cursor.endIndex();
      nodes.push(node);
      open.push(node);
      if (kind.isNamed && cursor.gotoFirstChild()) {
        starts.push(start);
        start = open.length;
        parent = node;
        continue;
      }
      while (parent && !cursor.gotoNextSibling()) {
        cursor.gotoParent();
        parent.children = open.slice(start);
        while (open.length > start) open.pop();
        start = starts.pop()!;
        parent = parent.parent;
      }
    } while (parent);
    cursor.close();
    return nodes;
  }
}

/** The named children, without comments. */
export function childrenOf(node: Node | null | undefined): Node[] {
  return node ? node.children.filter((child) => child.isNamed && !child.isExtra) : [];
}

export function childOfType(node: Node | null | undefined, ...types: string[]): Node | undefined {
  return node?.children.find((child) => child.isNamed && types.includes(child.type));
}
