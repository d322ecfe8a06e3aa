import { Use } from '../../model/facts.js';
import type { Import } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Meaning, TermId } from '../../model/terms.js';
import { FactsBuilder } from './facts-builder.js';
import type { NewDeclaration } from './facts-builder.js';
import { Lines } from '../../model/lines.js';
import { Regions } from './regions.js';
import type { LocalBinding, Region, RegionTraits } from './regions.js';
import type { Node } from './syntax-tree.js';
import { TextMarks } from './text-marks.js';
import { commentText, LONGEST_HEAD, LONGEST_SIGNATURE, oneLine } from './text.js';

/** Deeper expressions have no type, which keeps generated code from overflowing the stack. */
const DEEPEST_TERM = 300;
const MAY_HOLD_COMMENT = /#|\/[/*]/;

/** What is known of a name that needs no further report. */
const CLAIMED = 1;
const LOCAL = 2;

type MaybeNode = Node | null | undefined;

/** For each type of node, the term that it makes. Other nodes make `NONE`. */
export type TermMakers = Readonly<Record<string, (node: Node, file: Extraction) => TermId>>;

export type DeclarationDetails = Pick<NewDeclaration, 'kind'> & Partial<NewDeclaration>;

/** The state of turning one syntax tree into facts, with all that tree-sitter languages have in common. */
export class Extraction {
  readonly facts = new FactsBuilder();
  readonly regions = new Regions();
  readonly lines: Lines;
  readonly marks: TextMarks;
  /** See `perFile`. */
  readonly states: unknown[] = [];

  private readonly deferred: (() => void)[] = [];
  /** By offset. */
  private readonly claimed: Uint8Array;
  private readonly implied = new Set<string>();
  private depth = 0;

  constructor(
    readonly text: string,
    readonly dialect: string,
    private readonly makers: TermMakers,
  ) {
    this.lines = new Lines(text);
    this.marks = new TextMarks(text);
    this.claimed = new Uint8Array(text.length + 1);
  }

  textOf(node: Node): string {
    return this.text.slice(node.startIndex, node.endIndex);
  }

  /** The text of a declaration up to its body, on one line and without comments. */
  headOf(node: Node, body?: MaybeNode): string {
    const longest = body ? LONGEST_SIGNATURE : LONGEST_HEAD;
    const end = Math.min(body?.startIndex ?? node.endIndex, node.startIndex + longest * 8);
    return oneLine(this.textWithoutComments(node, node.startIndex, end), longest);
  }

  /** A stretch of the text that lies within the node. */
  textWithoutComments(node: Node, start: number, end: number): string {
    const whole = this.text.slice(start, end);
    if (!MAY_HOLD_COMMENT.test(whole)) return whole;
    let text = '';
    let from = start;
    for (const comment of node.commentsBetween(start, end)) {
      text += this.text.slice(from, comment.startIndex);
      from = comment.endIndex;
    }
    return text + this.text.slice(from, end);
  }

  /** The comment that ends on the line above the node, if `isDoc` accepts it; `skip` passes over attributes. */
  commentAbove(node: Node, isDoc: (comment: string) => boolean = () => true, skip?: string): string | undefined {
    const comments: string[] = [];
    let { line } = node;
    for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
      if (above.endLine < line - 1) break;
      line = above.line;
      if (above.type === skip) continue;
      if (!above.type.endsWith('comment') || !this.startsItsLine(above)) break;
      const comment = this.textOf(above).trimEnd();
      if (isDoc(comment)) comments.unshift(comment);
      if (comment.startsWith('/*')) break;
    }
    return commentText(comments.join('\n'));
  }

  /**
   * Declares what `node` spans, under the declaration around it, and makes it the owner of all inside it. With
   * `scope`, it is a scope for locals too. `name` is the identifier, or any node that stands where the name would.
   */
  declare(node: Node, name: Node, details: DeclarationDetails, { scope = false } = {}): DeclarationId {
    const id = this.declareOnly(node, name, details);
    this.regions.open(node.startIndex, node.endIndex, { owner: id, scope });
    return id;
  }

  /** Declares something that owns no text: a type parameter, one of several names in a statement. */
  declareOnly(node: Node, name: Node, details: DeclarationDetails): DeclarationId {
    if (details.name === undefined) this.claim(name);
    return this.facts.declare({
      name: details.name ?? this.textOf(name),
      parent: details.parent ?? this.ownerAt(node),
      flags: 0,
      line: name.line,
      col: name.col,
      offset: name.startIndex,
      startLine: node.line,
      endLine: node.endLine,
      ...details,
    });
  }

  open(node: Node, traits: RegionTraits): Region {
    return this.regions.open(node.startIndex, node.endIndex, traits);
  }

  ownerAt(node: Node): DeclarationId {
    return this.regions.at(node.startIndex).owner;
  }

  /** The nearest declaration around the node that passes the test. */
  enclosing(node: Node, test: (declaration: NewDeclaration) => boolean): DeclarationId {
    let id = this.ownerAt(node);
    while (id !== NONE && !test(this.facts.declaration(id))) id = this.facts.declaration(id).parent;
    return id;
  }

  /** Terms can be made only when all declarations and locals are known, so the first pass leaves them to this. */
  later(work: () => void): void {
    this.deferred.push(work);
  }

  /** Gives a declaration its terms, once they can be made. */
  complete(id: DeclarationId, terms: () => Partial<NewDeclaration>): void {
    this.later(() => Object.assign(this.facts.declaration(id), terms()));
  }

  runDeferred(): void {
    for (const work of this.deferred) work();
    this.deferred.length = 0;
  }

  /**
   * Binds a local, in the scope around its name unless another is given. It is visible from the offset `from`, which
   * for `x = x.next()` must be the end of the statement. A plain term makes the name stand for that term itself.
   */
  bind(
    name: Node,
    value: LocalBinding['term'],
    from = name.startIndex,
    scope = this.regions.scopeAt(name.startIndex),
  ): void {
    this.claimed[name.startIndex] = LOCAL;
    this.bindName(this.textOf(name), value, from, scope);
  }

  bindName(name: string, value: LocalBinding['term'], from: number, scope: Region | undefined): void {
    if (!scope?.locals) return;
    const bindings = scope.locals.get(name) ?? [];
    bindings.splice(bindings.findLastIndex((binding) => binding.from <= from) + 1, 0, { from, term: value });
    scope.locals.set(name, bindings);
  }

  /** The `local` term of the name at an offset, if it is a local there. */
  localAt(name: string, offset: number): TermId | undefined {
    const binding = this.regions.bindingAt(name, offset);
    if (!binding) return undefined;
    if (typeof binding.term === 'function') {
      const value = binding.term;
      const local = this.facts.local();
      binding.term = local;
      this.facts.fillLocal(local, value());
      return local;
    }
    return binding.term;
  }

  /** The term of an identifier: a local, or a name for the resolver to find. */
  lookUp(identifier: Node, meaning: Meaning = 'any'): TermId {
    const name = this.textOf(identifier);
    const local = meaning === 'type' ? undefined : this.localAt(name, identifier.startIndex);
    return local ?? this.facts.name(name, this.ownerAt(identifier), meaning);
  }

  /** The term of an expression or a type, made once. */
  term(node: MaybeNode): TermId {
    if (!node || this.depth > DEEPEST_TERM) return NONE;
    if (node.term === undefined) {
      this.depth++;
      node.term = this.makers[node.type]?.(node, this) ?? NONE;
      this.depth--;
    }
    return node.term;
  }

  /** The term of the child in a field. */
  fieldTerm(node: Node, field: string): TermId {
    return this.term(node.childForFieldName(field));
  }

  /** Keeps an identifier from being reported as a use by a later, more general capture. */
  claim(identifier: Node): void {
    this.claimed[identifier.startIndex] ||= CLAIMED;
  }

  /** The same for the name of a local, where the language binds those by itself. */
  claimLocal(identifier: Node): void {
    this.claimed[identifier.startIndex] = LOCAL;
  }

  isClaimed(identifier: Node): boolean {
    return this.claimed[identifier.startIndex] !== 0;
  }

  /** Whether the identifier binds a local, or was found to use one. */
  isLocal(identifier: Node): boolean {
    return this.claimed[identifier.startIndex] === LOCAL;
  }

  /** Reports a use of an identifier, unless it is claimed or only reads a local. */
  refer(kind: EdgeKind, identifier: Node, term: TermId, flags = 0): void {
    if (!this.isClaimed(identifier)) this.referWithin(identifier, 0, this.textOf(identifier), kind, term, flags);
  }

  /** The same for a name that stands `distance` characters into a node, such as a string. */
  referWithin(node: Node, distance: number, name: string, kind: EdgeKind, term: TermId, flags = 0): void {
    const offset = node.startIndex + distance;
    if (this.claimed[offset] !== 0) return;
    const isLocal = this.facts.terms[term]?.[0] === 'local';
    this.claimed[offset] = isLocal ? LOCAL : CLAIMED;
    if (term === NONE || isLocal) return;
    const line = this.lines.lineAt(offset);
    const region = this.regions.at(offset);
    this.facts.references.push({
      kind,
      term,
      name,
      line,
      col: this.lines.columnAt(offset, line),
      offset,
      from: region.owner,
      flags: region.conditional ? flags | Use.Conditional : flags,
    });
  }

  /** Records an import, and gives the term of its module. */
  importModule(specifier: string, at: Node, form: Import['form'] = 'static'): TermId {
    this.facts.imports.push({ specifier, line: at.line, col: at.col, form });
    return this.facts.module(specifier);
  }

  /** A module that the file depends on without importing it by name: a Python stub, the root of a Rust crate. */
  impliedModule(specifier: string): TermId {
    if (!this.implied.has(specifier)) this.facts.imports.push({ specifier, line: 1, col: 1, form: 'implied' });
    this.implied.add(specifier);
    return this.facts.module(specifier);
  }

  private startsItsLine(node: Node): boolean {
    return this.text.slice(node.startIndex - node.col + 1, node.startIndex).trim() === '';
  }
}

let stateSlots = 0;

/** A way to get at what the handlers of one language tell each other about a file. */
export function perFile<State>(create: (file: Extraction) => State): (file: Extraction) => State {
  // Not a `WeakMap`: its values outlive the quick collections, and would keep every file's tree until a full one.
  const slot = stateSlots++;
  return (file) => (file.states[slot] ??= create(file)) as State;
}
