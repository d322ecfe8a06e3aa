import type { Comment, Decorator } from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import type { Import } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, Guard, TermId } from '../../../model/terms.js';
import { FactsBuilder } from '../../shared/facts-builder.js';
import { docsByOffset } from '../syntax/doc-comments.js';
import { Lines } from '../../../model/lines.js';
import { TextMarks } from '../../shared/text-marks.js';
import { PLACEHOLDER } from '../syntax/nodes.js';
import { Scopes } from './scopes.js';

/** What `this` is. */
export interface Receiver {
  term: TermId;
  /** The class, interface or constructor function that it belongs to. */
  owner: DeclarationId;
  isStatic: boolean;
}

export const NO_RECEIVER: Receiver = { term: NONE, owner: NONE, isStatic: false };

/** The state of the innermost function, or of the top level. */
export class Frame {
  readonly returned: TermId[] = [];
  yielded: TermId = NONE;
  expectedResult: TermId = NONE;
  /** How many branches and loops are open. */
  branches = 0;
  /** How many of those are loops. */
  loops = 0;
  /** What the innermost `if` tests, where that is whether a local has a value. */
  guard: Guard | undefined = undefined;
  /** It is a callback that is handed over in a branch. */
  isInBranch = false;

  constructor(
    readonly receiver: Receiver,
    readonly isFunction: boolean,
  ) {}
}

/** Where a condition holds, the value of `subject` is known better as `type`. */
export interface Narrowing {
  subject: TermId;
  type: TermId;
}

const ORIGINS: ReadonlySet<string> = new Set([
  'call',
  'new',
  'local',
  'declared',
  'member',
  'array',
  'object',
  'unwrap',
  'literal',
  'concat',
  'binary',
  'function',
]);

export interface Source {
  text: string;
  comments: readonly Comment[];
  /** Types come from doc comments, and assignments declare members. */
  isJavaScript: boolean;
}

/** The state of the one pass that turns a syntax tree into facts. */
export class Walk {
  readonly facts = new FactsBuilder();
  readonly scopes = new Scopes(this.facts);
  readonly text: string;
  readonly isJavaScript: boolean;
  readonly comments: readonly Comment[];
  readonly lines: Lines;
  readonly marks: TextMarks;
  readonly docs: Map<number, Comment>;
  readonly hasVar: boolean;
  readonly narrowings: Narrowing[] = [];
  /** Members that an assignment may declare or give a type, by `memberKey`. */
  readonly assignable = new Map<string, DeclarationId>();
  readonly decoratedClasses = new Map<DeclarationId, readonly Decorator[]>();
  readonly registered = new Set<string>();

  /** The innermost declaration around the code being walked. */
  owner: DeclarationId = NONE;
  frame = new Frame(NO_RECEIVER, false);
  /** Inside `declare`, or in a declaration file. */
  isAmbient = false;
  /** The `local` term for `module.exports`, once the file reads that. */
  ownExports: TermId = NONE;
  globalObject: TermId = NONE;
  /** In Vue: the type of the props, and what names in the markup may be members of. */
  props: TermId = NONE;
  implicitReceiver: TermId = NONE;
  /** In Vue's markup, a ref stands for its value. */
  unwrapsRefs = false;
  /** In Svelte, `$name` is the value of the store `name`. */
  hasStores = false;
  /** With React Router, elements are a table of routes, so frameworks must be able to read them as values. */
  keepsElements = false;

  constructor({ text, comments, isJavaScript }: Source) {
    this.text = text;
    this.comments = comments;
    this.isJavaScript = isJavaScript;
    this.lines = new Lines(text);
    this.marks = new TextMarks(text);
    this.docs = docsByOffset(text, comments);
    this.hasVar = /\bvar\s/.test(text);
  }

  refer(kind: EdgeKind, term: TermId, name: string, offset: number, flags = 0): void {
    if (name === PLACEHOLDER) return;
    const line = this.lines.lineAt(offset);
    const col = this.lines.columnAt(offset, line);
    if (this.frame.branches > 0) flags |= Use.Conditional;
    if (this.frame.isInBranch || this.frame.branches > this.frame.loops) flags |= Use.Branched;
    this.facts.references.push({ kind, term, name, line, col, offset, from: this.owner, flags });
  }

  /** Records a dependency on a module, and gives the module's term. */
  dependOn(specifier: string, offset: number, form: Import['form']): TermId {
    this.dependOnPath(specifier, offset, form);
    this.marks.mark('string', offset + 1, offset + 1 + specifier.length);
    this.keepsElements ||= specifier.startsWith('react-router');
    return this.facts.module(specifier);
  }

  /** The same for a specifier that does not stand in the text as it is. */
  dependOnPath(specifier: string, offset: number, form: Import['form']): void {
    const line = this.lines.lineAt(offset);
    this.facts.imports.push({ specifier, line, col: this.lines.columnAt(offset, line), form });
  }

  /** Offers `target` under one of the names of `registered-names.ts`. */
  register(name: string, target: TermId, offset: number): void {
    this.registered.add(name);
    this.facts.aliases.push({ name, target, scope: NONE, reach: 'inside', line: this.lines.lineAt(offset) });
  }

  offer(name: string, target: TermId, offset: number, meaning?: 'value' | 'type'): void {
    if (name === PLACEHOLDER) return;
    const line = this.lines.lineAt(offset);
    this.facts.aliases.push({ name, target, scope: NONE, reach: 'outside', line, ...(meaning && { meaning }) });
  }

  offerAll(target: TermId, offset: number): void {
    this.facts.globs.push({ target, scope: NONE, reach: 'outside', line: this.lines.lineAt(offset) });
  }

  /** Makes `id` the owner of what follows, and gives the owner to go back to. */
  enter(id: DeclarationId): DeclarationId {
    const outer = this.owner;
    this.owner = id;
    return outer;
  }

  narrowed(term: TermId): TermId {
    for (let index = this.narrowings.length - 1; index >= 0; index--) {
      const narrowing = this.narrowings[index]!;
      if (narrowing.subject === term) return narrowing.type;
    }
    return term;
  }

  /** Forgets the narrowings made since there were `count`. */
  widen(count: number): void {
    while (this.narrowings.length > count) this.narrowings.pop();
  }

  /** The term if it can say which object or function a value is, which an annotation does not. */
  origin(term: TermId): TermId {
    return term !== NONE && ORIGINS.has(this.facts.terms[term]![0]) ? term : NONE;
  }

  instanceOf(owner: DeclarationId): Receiver {
    return { term: this.facts.self(owner), owner, isStatic: false };
  }

  staticSideOf(owner: DeclarationId): Receiver {
    return { term: this.facts.declared(owner), owner, isStatic: true };
  }
}

export function memberKey(owner: DeclarationId, name: string, isStatic: boolean): string {
  return `${owner}${isStatic ? '.' : '#'}${name}`;
}
