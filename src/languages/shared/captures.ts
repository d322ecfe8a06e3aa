import type { Language } from 'web-tree-sitter';
import { interned } from '../../model/interned.js';
import { addTo } from '../../model/lazy.js';
import type { Node } from './syntax-tree.js';

const ANY_NAMED = '_';

/** One way for a node to match. A list in square brackets gives several. */
interface Pattern {
  type: string;
  isNamed: boolean;
  captures: string[];
  /** What a `#match?` asks of its text. */
  text: RegExp | undefined;
  /** Each must be met by some child; after an anchor, by the first named one. */
  children: { field: string | undefined; isAnchored: boolean; options: Pattern[] }[];
}

/** The nodes of each capture name. */
export type Captures = Map<string, Node[]>;

/**
 * Runs a tree-sitter query on a copied tree. It reads node types, tokens, `(_)`, fields, children, alternatives,
 * captures, an anchor before the first named child, and `#match?`. Tree-sitter's own engine knows only the original tree, and makes a new object for every capture.
 */
export class CaptureQuery {
  private readonly byType = new Map<string, Pattern[]>();

  constructor(grammar: Language, source: string) {
    const reader = new QueryReader(grammar, source);
    while (!reader.isAtEnd) {
      for (const pattern of reader.options()) {
        addTo(this.byType, pattern.type, pattern);
      }
    }
  }

  /** The nodes of each capture, outer ones first and then in source order. */
  run(nodes: readonly Node[]): Captures {
    const captured: Captures = new Map();
    for (const node of nodes) {
      const patterns = node.isNamed ? this.byType.get(node.type) : undefined;
      if (!patterns) continue;
      for (const pattern of patterns) if (matches(pattern, node)) capture(pattern, node, captured);
    }
    for (const list of captured.values()) list.sort((a, b) => a.id - b.id);
    return captured;
  }

  /** The captures of each match apart: outer nodes first, and for one node in the order of the query. */
  matches(nodes: readonly Node[]): Captures[] {
    return nodes.flatMap((node) =>
      (this.byType.get(node.type) ?? []).flatMap((pattern) => {
        if (!matches(pattern, node)) return [];
        const captured: Captures = new Map();
        capture(pattern, node, captured);
        return [captured];
      }),
    );
  }
}

function matches({ type, isNamed, text, children }: Pattern, node: Node): boolean {
  if (node.isNamed !== isNamed || (type === ANY_NAMED ? node.type === 'ERROR' : type !== node.type)) return false;
  for (let index = 0; index < children.length; index++) if (!hasChild(node, children[index]!)) return false;
  return text === undefined || text.test(node.text);
}

function hasChild({ children }: Node, wanted: Pattern['children'][number]): boolean {
  for (let index = 0; index < children.length; index++) if (optionFor(wanted, children[index]!)) return true;
  return false;
}

function optionFor({ field, isAnchored, options }: Pattern['children'][number], child: Node): Pattern | undefined {
  if (isAnchored && child !== child.parent!.firstNamedChild) return undefined;
  if (field !== undefined && field !== child.field) return undefined;
  for (let index = 0; index < options.length; index++) if (matches(options[index]!, child)) return options[index];
  return undefined;
}

function capture(pattern: Pattern, node: Node, captured: Captures): void {
  for (const name of pattern.captures) {
    const list = captured.get(name);
    if (list) list.push(node);
    else captured.set(name, [node]);
  }
  for (const wanted of pattern.children) {
    for (const child of node.children) {
      const option = optionFor(wanted, child);
      if (option) capture(option, child, captured);
    }
  }
}

function restrict(pattern: Pattern, name: string, text: RegExp): void {
  if (pattern.captures.includes(name)) pattern.text = text;
  for (const option of pattern.children.flatMap(({ options }) => options)) restrict(option, name, text);
}

class QueryReader {
  private readonly tokens: string[];
  private position = 0;

  constructor(
    private readonly grammar: Language,
    source: string,
  ) {
    this.tokens = (source.match(/;.*|"[^"]*"|#match\?|@?\w+:?|\S/g) ?? []).filter((token) => !token.startsWith(';'));
  }

  get isAtEnd(): boolean {
    return this.position >= this.tokens.length;
  }

  /** One pattern or a list of them, with the captures that follow. */
  options(): Pattern[] {
    const options: Pattern[] = [];
    if (this.take('[')) while (!this.take(']')) options.push(...this.options());
    else options.push(this.pattern());
    while (this.tokens[this.position]?.startsWith('@')) {
      const name = interned(this.next().slice(1));
      for (const option of options) option.captures.push(name);
    }
    return options;
  }

  private pattern(): Pattern {
    const isNamed = this.take('(');
    const token = this.next();
    const type = interned(isNamed ? token : token.slice(1, -1));
    if (type !== ANY_NAMED && !this.grammar.idForNodeType(type, isNamed)) throw this.refusal(token);
    const pattern: Pattern = { type, isNamed, captures: [], text: undefined, children: [] };
    if (!isNamed) return pattern;
    while (!this.take(')')) {
      if (this.tokens[this.position + 1] === '#match?') {
        const [, , name, source] = Array.from({ length: 5 }, () => this.next()) as [string, string, string, string];
        restrict(pattern, name.slice(1), new RegExp(source.slice(1, -1)));
        continue;
      }
      const isAnchored = this.take('.');
      const field = this.tokens[this.position]?.endsWith(':') ? interned(this.next().slice(0, -1)) : undefined;
      if (field !== undefined && this.grammar.fieldIdForName(field) === null) throw this.refusal(field);
      pattern.children.push({ field, isAnchored, options: this.options() });
    }
    return pattern;
  }

  private next(): string {
    return this.tokens[this.position++] ?? '';
  }

  private take(token: string): boolean {
    const isNext = this.tokens[this.position] === token;
    if (isNext) this.position++;
    return isNext;
  }

  private refusal(token: string): Error {
    return new Error(`the query has '${token}' where a node type or field of its grammar must stand`);
  }
}
