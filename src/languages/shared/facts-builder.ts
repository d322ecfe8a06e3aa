import { Flag } from '../../model/facts.js';
import type { Alias, Declaration, FileFacts, Glob, Import, Reference } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Meaning, Protocol, Term, TermId } from '../../model/terms.js';

/** Longer texts and lists are data. Their value is not kept, so answers show it as unknown. */
const LONGEST_LITERAL = 20_000;
export const MOST_ELEMENTS = 10_000;

const PLAIN_NAME = /^[\p{L}\p{N}_$#~]+[?!]?$/u;

const MEANINGS: Record<Meaning, number> = { value: 0, type: 1, data: 2, any: 3, generic: 4, onValue: 5 };

export type NewDeclaration = Omit<Declaration, 'key'> & {
  /** The parameter types, as in `String,int`. They become part of the id if the name turns out to be overloaded. */
  parameterTypes?: string;
};

/** Gathers the facts of one file. Equal terms are stored once, and a term built on `NONE` is `NONE` where it can be. */
export class FactsBuilder {
  readonly declarations: NewDeclaration[] = [];
  readonly aliases: Alias[] = [];
  readonly globs: Glob[] = [];
  readonly imports: Import[] = [];
  readonly references: Reference[] = [];
  readonly terms: Term[] = [];
  readonly file: Pick<
    FileFacts,
    'space' | 'publicNames' | 'condition' | 'hasTopLevelEffects' | 'generated' | 'problem' | 'stretches'
  > = {};

  private readonly shared = new Map<string, TermId>();
  private readonly named = new Map<number | string, Map<string, TermId>>();

  /** A parent must be declared before its children. */
  declare(declaration: NewDeclaration): DeclarationId {
    return this.declarations.push(declaration) - 1;
  }

  declaration(id: DeclarationId): NewDeclaration {
    return this.declarations[id]!;
  }

  term(term: Term): TermId {
    return this.terms.push(term) - 1;
  }

  declared(...ids: DeclarationId[]): TermId {
    return this.sharedTerm(`d${ids.join()}`, ['declared', ids]);
  }

  name(name: string, scope: DeclarationId, meaning: Meaning = 'any'): TermId {
    return this.namedTerm(['name', name, scope, meaning], name, scope * 16 + MEANINGS[meaning]);
  }

  /** A member of an unknown receiver is still a term: it is a possible use of every member of that name. */
  member(of: TermId, name: string, meaning: Meaning = 'any'): TermId {
    return this.namedTerm(['member', of, name, meaning], name, of * 16 + 8 + MEANINGS[meaning]);
  }

  module(specifier: string): TermId {
    return this.sharedTerm(`i${specifier}`, ['module', specifier]);
  }

  space(key: string): TermId {
    return this.sharedTerm(`k${key}`, ['space', key]);
  }

  prelude(name: string): TermId {
    return this.sharedTerm(`p${name}`, ['prelude', name]);
  }

  self(owner: DeclarationId): TermId {
    return this.sharedTerm(`s${owner}`, ['self', owner]);
  }

  instance(of: TermId, typeArgs: TermId[] = []): TermId {
    return of === NONE ? NONE : this.sharedTerm(`t${of}<${typeArgs.join()}`, ['instance', of, typeArgs]);
  }

  /** An instance of a type of the prelude. */
  builtin(name: string, typeArgs: TermId[] = []): TermId {
    return this.instance(this.prelude(name), typeArgs);
  }

  unwrap(of: TermId, protocol: Protocol): TermId {
    return of === NONE ? NONE : this.sharedTerm(`u${of}${protocol}`, ['unwrap', of, protocol]);
  }

  position(of: TermId, index: number): TermId {
    return of === NONE ? NONE : this.sharedTerm(`x${of} ${index}`, ['position', of, index]);
  }

  literal(type: string, text = ''): TermId {
    if (text.length > LONGEST_LITERAL) return this.builtin(type);
    return this.namedTerm(['literal', type, text], text, type);
  }

  /** A `union`, `intersection` or `first` of the known terms among these. */
  combine(tag: 'union' | 'intersection' | 'first', terms: readonly TermId[]): TermId {
    const known = [...new Set(terms)].filter((term) => term !== NONE);
    return known.length > 1 ? this.sharedTerm(`c${tag}${known.join()}`, [tag, known]) : (known[0] ?? NONE);
  }

  /** A `local` term, whose value `fillLocal` can give later. */
  local(value: TermId = NONE): TermId {
    return this.term(['local', value]);
  }

  fillLocal(local: TermId, value: TermId, initializer: TermId = NONE): void {
    this.terms[local] = initializer === NONE ? ['local', value] : ['local', value, initializer];
  }

  finish(): FileFacts {
    return {
      ...this.file,
      declarations: withKeys(this.declarations),
      aliases: this.aliases,
      globs: this.globs,
      imports: this.imports,
      terms: this.terms,
      references: this.references.sort((a, b) => a.offset - b.offset),
    };
  }

  /** For the commonest terms, whose identity would otherwise be a new string to join and hash each time. */
  private namedTerm(term: Term, name: string, rest: number | string): TermId {
    let known = this.named.get(rest);
    if (known === undefined) this.named.set(rest, (known = new Map()));
    let id = known.get(name);
    if (id === undefined) known.set(name, (id = this.term(term)));
    return id;
  }

  private sharedTerm(identity: string, term: Term): TermId {
    let id = this.shared.get(identity);
    if (id === undefined) this.shared.set(identity, (id = this.term(term)));
    return id;
  }
}

/** Gives each declaration a key that holds no position: its path, then parameter types or a number for twins. */
function withKeys(declarations: readonly NewDeclaration[]): Declaration[] {
  const overloaded = overloadedNames(declarations);
  const taken = new Map<string, number>();
  const prefixes: string[] = [];
  return declarations.map((declaration) => {
    const { parameterTypes } = declaration;
    if ('parameterTypes' in declaration) delete declaration.parameterTypes;
    const prefix = prefixes[declaration.parent] ?? '';
    let path = appendName(prefix, declaration);
    if (parameterTypes !== undefined && overloaded.has(siblingName(declarations, declaration))) {
      path += `(${parameterTypes})`;
    }
    // What is no symbol must not take a symbol's key.
    const isSymbol =
      declaration.kind !== 'block' && declaration.kind !== 'typeParameter' && !(declaration.flags & Flag.Hidden);
    const base = isSymbol ? path : `${path}!`;
    const twins = (taken.get(base) ?? 0) + 1;
    taken.set(base, twins);
    const key = twins === 1 ? base : `${base}~${twins}`;
    prefixes.push(declaration.flags & Flag.Silent ? prefix : isSymbol ? key : path);
    return Object.assign(declaration, { key });
  });
}

function appendName(prefix: string, { name, kind, space }: Omit<Declaration, 'key'>): string {
  const isKey = kind === 'property' || kind === 'method' || kind === 'function' || kind === 'getter';
  const needsQuotes =
    prefix !== '' && isKey && space === undefined && !PLAIN_NAME.test(name) && !name.startsWith('operator');
  if (needsQuotes) return `${prefix}[${JSON.stringify(name)}]`;
  return prefix === '' ? name : `${prefix}.${name}`;
}

/** Blocks of one type share their members' names, so siblings are told by the parent's name. */
function siblingName(declarations: readonly NewDeclaration[], declaration: Omit<Declaration, 'key'>): string {
  const parent = declarations[declaration.parent];
  return `${parent?.kind === 'block' ? parent.name : declaration.parent} ${declaration.name}`;
}

function overloadedNames(declarations: readonly NewDeclaration[]): Set<string> {
  const firstTypes = new Map<string, string>();
  const overloaded = new Set<string>();
  for (const declaration of declarations) {
    if (declaration.parameterTypes === undefined) continue;
    const name = siblingName(declarations, declaration);
    const first = firstTypes.get(name);
    if (first === undefined) firstTypes.set(name, declaration.parameterTypes);
    else if (first !== declaration.parameterTypes) overloaded.add(name);
  }
  return overloaded;
}
