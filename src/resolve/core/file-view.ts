import { Flag } from '../../model/facts.js';
import type { Alias, Declaration, FileFacts, Glob } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { containerSeed, keyWithin } from '../../model/keys.js';
import { memoize } from '../../model/memoize.js';
import { isTypeKind, symbolId } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature, Term, TermId } from '../../model/terms.js';
import { CHILD_GROUPS, GLOBS, groupName } from './keys.js';
import type { ChildGroup } from './keys.js';
import { LONG_LIST } from './memo.js';
import type { Cell } from './memo.js';
import type { Profile, ProfiledLanguage } from './profile.js';
import type { Repository } from './repository.js';
import type { SourceFile } from './source.js';
import type { Found, Known, Overload, Value } from './values.js';

const NOTHING: readonly never[] = [];

/** What names have been found to mean in one place, by what was wanted of them. */
export function nameTables(): (wanted: string) => Map<string, Cell<Value>> {
  return memoize((_wanted: string) => new Map());
}

/** One declaration. There is one object for each, so they can be compared and used as keys. */
export class Declared {
  /** Memoised results. */
  held: Cell<Value> | undefined = undefined;
  parts: Cell<readonly Declared[]> | undefined = undefined;
  blocks: Cell<readonly Declared[]> | undefined = undefined;
  ancestors: Cell<readonly Known[]> | undefined = undefined;
  members: Map<string, Cell<readonly Found[]>>[] | undefined = undefined;
  private groups: Map<ChildGroup, { key: number; children: readonly Declared[] }> | undefined = undefined;
  private cachedSymbolId: string | undefined = undefined;

  constructor(
    readonly file: FileView,
    readonly id: DeclarationId,
    readonly data: Declaration,
  ) {}

  get parent(): Declared | undefined {
    return this.data.parent === NONE ? undefined : this.file.declared(this.data.parent);
  }

  get symbolId(): string {
    return (this.cachedSymbolId ??= symbolId(this.file.path, this.data.key));
  }

  get isType(): boolean {
    return isTypeKind(this.data.kind);
  }

  /** A function, method or constructor, as opposed to a type or variable that can be called. */
  get isFunction(): boolean {
    return (
      this.data.signatures !== undefined && !this.isType && this.data.kind !== 'getter' && this.data.kind !== 'setter'
    );
  }

  has(flag: number): boolean {
    return (this.data.flags & flag) !== 0;
  }

  /** Notes that the result at hand rests on this declaration. Finding it by name does that already. */
  touch(): this {
    this.file.record(this.data.name);
    return this;
  }

  childrenNamed(name: string): readonly Declared[] {
    return this.file.childrenNamed(this.id, name);
  }

  children(group: ChildGroup): readonly Declared[] {
    let known = (this.groups ??= new Map()).get(group);
    if (!known) {
      const children = this.file.childrenOf(this.id).filter((child) => CHILD_GROUPS[group](child.data));
      this.groups.set(group, (known = { key: this.file.keyOf(groupName(group, this.data)), children }));
    }
    if (!this.file.isPrelude) this.file.repository.memo.record(known.key);
    return known.children;
  }
}

/** The facts of one file, indexed for look-ups. Each look-up is recorded, whether or not it finds anything. */
export class FileView implements SourceFile {
  readonly path: string;
  readonly language: ProfiledLanguage;
  readonly facts: FileFacts;
  readonly space: string | undefined;
  readonly profile: Profile;

  /** Memoised results, by term and by exported name. */
  readonly values: (Cell<Value> | undefined)[];
  readonly choices = new Map<TermId, Cell<Overload>>();
  readonly exported = new Map<string, Cell<Value>>();
  readonly outerNames = memoize((_scope: Declared | undefined) => nameTables());
  importHeads: ReadonlySet<TermId> | undefined = undefined;

  private readonly seed: number;
  private readonly declarations: readonly Declared[];
  private parameters: Map<TermId, { owner: string; index: number }> | undefined;
  private byName: Map<string, Declared[]> | undefined;
  private byParent: Map<DeclarationId, Declared[]> | undefined;
  private topLevel: Map<string, Declared[]> | undefined;
  private aliasesByName: Map<string, Alias[]> | undefined;
  private globsByScope: Map<DeclarationId, Glob[]> | undefined;
  private publicNames: ReadonlySet<string> | undefined;
  private cells: Map<string, Cell<unknown>> | undefined;
  private readonly namesakesByParent = memoize((namesakes: readonly Declared[]) =>
    groupBy(namesakes, ({ data }) => data.parent),
  );

  constructor(
    readonly repository: Repository,
    source: SourceFile,
    readonly isPrelude = false,
  ) {
    this.path = source.path;
    this.language = source.language;
    this.facts = source.facts;
    this.space = source.space;
    this.profile = source.language.profile;
    this.seed = containerSeed(source.path);
    this.values = source.facts.terms.map(() => undefined);
    this.declarations = source.facts.declarations.map((data, id) => new Declared(this, id, data));
  }

  record(name: string): void {
    if (!this.isPrelude) this.repository.memo.record(this.keyOf(name));
  }

  keyOf(name: string): number {
    return keyWithin(this.seed, name);
  }

  term(id: TermId): Term | undefined {
    return id === NONE ? undefined : this.facts.terms[id];
  }

  declared(id: DeclarationId): Declared {
    return this.declarations[id]!;
  }

  /** All declarations, for work that concerns this file alone. */
  allDeclared(): readonly Declared[] {
    return this.declarations;
  }

  /** The declarations of a name at any depth. `quietly` is for callers that record a key of their own. */
  named(name: string, quietly = false): readonly Declared[] {
    if (!quietly) this.record(name);
    this.byName ??= groupBy(activeFirst(this.declarations), (declared) => declared.data.name);
    return this.byName.get(name) ?? NOTHING;
  }

  /** Blocks and constructors bear their type's name without being what that name means. */
  childrenNamed(parent: DeclarationId, name: string, quietly = false): readonly Declared[] {
    let all = this.named(name, quietly);
    if (all.length === 0) return all;
    if (all.length >= LONG_LIST) all = this.namesakesByParent(all).get(parent) ?? NOTHING;
    return all.filter(({ data }) => {
      if (data.parent !== parent || data.kind === 'block') return false;
      return data.kind !== 'constructor' || this.facts.declarations[parent]?.name !== name;
    });
  }

  childrenOf(parent: DeclarationId): readonly Declared[] {
    this.byParent ??= groupBy(this.declarations, (declared) => declared.data.parent);
    return this.byParent.get(parent) ?? NOTHING;
  }

  aliasesNamed(name: string, quietly = false): readonly Alias[] {
    if (!quietly) this.record(name);
    this.aliasesByName ??= groupBy(this.facts.aliases, (alias) => alias.name);
    return this.aliasesByName.get(name) ?? NOTHING;
  }

  globs(): readonly Glob[] {
    this.record(GLOBS);
    return this.facts.globs;
  }

  /** The globs of a scope through which other modules see. */
  outwardGlobs(scope: DeclarationId): readonly Glob[] {
    const globs = this.globs();
    this.globsByScope ??= groupBy(
      globs.filter(({ reach }) => reach === 'outside' || reach === 'both'),
      (glob) => glob.scope,
    );
    return this.globsByScope.get(scope) ?? NOTHING;
  }

  /** Whether the file lists the name as one that globs take. Nothing if it has no such list. */
  listsAsPublic(name: string): boolean | undefined {
    this.record(GLOBS);
    return this.facts.publicNames && (this.publicNames ??= new Set(this.facts.publicNames)).has(name);
  }

  /** Memoises a result that belongs to this file. The key must say what kind of result it is. */
  memoised<Result>(key: string, compute: () => Result | undefined): Result | undefined {
    return this.repository.memo.getIn((this.cells ??= new Map()) as Map<string, Cell<Result>>, key, compute);
  }

  /** The function that a `local` term is a parameter of, by its symbol's id or else by its term. */
  parameterAt(local: TermId): { owner: string; index: number } | undefined {
    this.parameters ??= parametersByLocal(this);
    return this.parameters.get(local);
  }

  /** The prelude's declarations of a name, in whatever namespace it puts them. */
  topLevelNamed(name: string): readonly Declared[] {
    const isContainer = (declared: Declared | undefined): boolean =>
      declared?.data.kind === 'namespace' || declared?.data.kind === 'module';
    const isTopLevel = (declared: Declared): boolean =>
      declared.data.kind !== 'block' &&
      !declared.has(Flag.Local) &&
      declared.data.space === undefined &&
      (!declared.parent || isContainer(declared.parent));
    this.record(name);
    this.topLevel ??= groupBy(activeFirst(this.declarations).filter(isTopLevel), (declared) => declared.data.name);
    return this.topLevel.get(name) ?? NOTHING;
  }
}

function parametersByLocal(file: FileView): Map<TermId, { owner: string; index: number }> {
  const found = new Map<TermId, { owner: string; index: number }>();
  const add = (owner: string, signature: Signature | undefined): void =>
    signature?.parameters.forEach(({ local }, index) => local !== undefined && found.set(local, { owner, index }));
  for (const declared of file.allDeclared()) add(declared.symbolId, declared.data.signatures?.[0]);
  file.facts.terms.forEach((term, id) => term[0] === 'function' && add(`${file.path}@${id}`, term[1]));
  return found;
}

function activeFirst(declarations: readonly Declared[]): readonly Declared[] {
  const inactive = declarations.filter((declared) => declared.has(Flag.Inactive));
  return inactive.length === 0
    ? declarations
    : [...declarations.filter((declared) => !declared.has(Flag.Inactive)), ...inactive];
}
