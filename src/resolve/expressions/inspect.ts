import { WHOLE_MODULE } from '../../model/facts.js';
import type { FileFacts, Reference } from '../../model/facts.js';
import { familyOf } from '../../model/language.js';
import type { ModuleTarget, Site } from '../../model/links.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { CONTENT } from '../core/keys.js';
import type { Trait } from '../core/keys.js';
import { instance, named } from '../core/values.js';
import type { Known } from '../core/values.js';
import { symbolAround } from '../links/sites.js';
import { moduleMember } from '../names/modules.js';
import { extensionsNamed } from '../overloads/extensions.js';
import { declaredMember } from '../types/declared-members.js';
import { boundOf, typeOf } from '../types/declared-values.js';
import { ancestorsOf } from '../types/hierarchy.js';
import { describedOrigin, Expression, OWN_MODULE } from './expression.js';
import { isStringType } from './labels.js';

/** What a name means by its language's rules. */
export type Referent =
  | { is: 'declaration'; file: ResolvedFile; id: DeclarationId }
  | { is: 'module'; file: ResolvedFile }
  /** A package or namespace of the repository. */
  | { is: 'space' }
  /** By its dotted name, with `()` for each call on the way. */
  | { is: 'external'; name: string; package?: string };

/** A resolved file, for frameworks. All that is asked through it is recorded with the file's look-ups. */
export class ResolvedFile {
  /** The family of its language. */
  readonly family: string;
  private knownCalls: readonly Reference[] | undefined;

  constructor(
    private readonly file: FileView,
    private readonly resolve: () => readonly Site[],
  ) {
    this.family = familyOf(file.language);
  }

  /** Reading them may resolve the whole file. */
  get sites(): readonly Site[] {
    return this.resolve();
  }

  get path(): string {
    return this.file.path;
  }

  get facts(): FileFacts {
    return this.file.facts;
  }

  /** The references that are calls, in source order. */
  get calls(): readonly Reference[] {
    return (this.knownCalls ??= this.facts.references.filter(({ kind }) => kind === 'call'));
  }

  expression(term: TermId = NONE): Expression {
    return new Expression(this.file, term);
  }

  /** What a specifier of this file names. */
  moduleTarget(specifier: string): ModuleTarget {
    return this.file.repository.moduleTarget(this.file, specifier);
  }

  /** Any file of the repository, without its sites. What is made of it holds until that file is edited. */
  other(path: string): ResolvedFile | undefined {
    const file = this.file.repository.probe(path);
    file?.record(CONTENT);
    return file && new ResolvedFile(file, () => []);
  }

  /** The source files below a folder, sorted. */
  pathsUnder(folder: string): readonly string[] {
    return this.file.repository.pathsUnder(folder);
  }

  get packageName(): string | undefined {
    return this.file.repository.packageNameOf(this.file);
  }

  /** Whether a specifier names the main entry of the repository's package with a name, or the module that this passes on. */
  isEntryOf(name: string, specifier: string): boolean {
    return this.file.repository.mainEntriesOf(name, this.file.language).some((path) => {
      const target = this.moduleTarget(specifier);
      if (target.kind !== 'file') return false;
      const entry = this.other(path);
      const whole = entry?.exported(WHOLE_MODULE)?.term;
      const passed = whole?.[0] === 'module' ? entry!.moduleTarget(whole[1]) : undefined;
      return target.path === path || (passed?.kind === 'file' && passed.path === target.path);
    });
  }

  referentOf(term: TermId): Referent | undefined {
    return this.referent(evaluate(this.file, term));
  }

  /** What other files get when they ask this one for a name. */
  exportReferent(name: string): Referent | undefined {
    return this.referent(moduleMember({ file: this.file, scope: NONE }, name, 'value'));
  }

  /** A member of one of its types, wherever that is declared. */
  memberReferent(type: DeclarationId, name: string): Referent | undefined {
    return this.referent(declaredMember(instance(this.file.declared(type)), name, 'any'));
  }

  /** The extension method with a name, if there is just one. */
  extensionReferent(name: string): Referent | undefined {
    const [only, other] = extensionsNamed(this.file, name);
    return only && !other ? this.referent(named([only.declared])) : undefined;
  }

  /** The class of a value, or the thing of a dependency that it comes from. */
  typeReferent(term: TermId): Referent | undefined {
    const origin = this.expression(term).origin();
    if (origin)
      return externalReferent(origin.package, origin.path.at(-1) === '()' ? origin.path.slice(0, -1) : origin.path);
    const type = boundOf(typeOf(this.file, term));
    return type?.kind === 'instance' && !type.type.file.isPrelude ? this.referent(named([type.type])) : undefined;
  }

  /** Like `typeReferent` for a dependency's values. It does not make the result depend on all of another file. */
  libraryTypeOf(term: TermId): string {
    const origin = this.expression(term).origin();
    return origin ? externalReferent(origin.package, origin.path).name.replace(/\.\(\)$/, '') : '';
  }

  /** The dotted names of the dependencies' types that one of its types extends, however indirectly. */
  libraryBasesOf(type: DeclarationId): string[] {
    return ancestorsOf(this.file.declared(type)).flatMap((base) =>
      base?.kind === 'external' ? [externalReferent(base.package, base.path.slice(0, -1)).name] : [],
    );
  }

  /** Whether the file of a value's class has a trait, or that of one of its supertypes. */
  typeHasTrait(term: TermId, trait: Trait): boolean {
    const type = boundOf(typeOf(this.file, term));
    if (type?.kind !== 'instance' || type.type.file.isPrelude) return false;
    return [type, ...ancestorsOf(type.type)].some(
      (each) => each?.kind === 'instance' && this.file.repository.hasTrait(each.type.file, trait),
    );
  }

  /** Whether this is what its language calls the type of a string. */
  isStringType(name: string): boolean {
    return isStringType(this.file, name);
  }

  /** What the file exports under a name, by its own export statements. */
  exported(name: string): Expression | undefined {
    const alias = this.facts.aliases.find((each) => each.name === name && each.reach !== 'inside');
    return alias && this.expression(alias.target);
  }

  /** What a tool gets that loads the file: its default export or its `module.exports`. */
  mainExport(): Expression | undefined {
    const mayBeCommonJs = /\.c?js$/.test(this.path);
    return (
      this.exported('default') ??
      this.exported(WHOLE_MODULE) ??
      (mayBeCommonJs ? this.expression(OWN_MODULE) : undefined)
    );
  }

  /** The id of a declaration, or of the nearest symbol around it. */
  symbolAt(declaration: DeclarationId): string {
    const id = symbolAround(this.file, declaration);
    return id === NONE ? this.path : this.file.declared(id).symbolId;
  }

  private referent(value: Known): Referent | undefined {
    if (value?.kind === 'external') return externalReferent(value.package, value.path);
    if (value?.kind === 'unbound') return { is: 'external', name: value.name };
    if (value?.kind === 'space' || value?.kind === 'folder') return { is: 'space' };
    if (value?.kind === 'module') return { is: 'module', file: this.reading(value.file) };
    if (value?.kind !== 'named') return undefined;
    const { declared } = value.found.find((each) => each.declared.data.kind !== 'interface') ?? value.found[0]!;
    if (declared.file.isPrelude) return { is: 'external', name: declared.data.name };
    const described = describedOrigin(declared);
    if (described) return externalReferent(described.package, described.path);
    return { is: 'declaration', file: this.reading(declared.file), id: declared.id };
  }

  private reading(file: FileView): ResolvedFile {
    file.record(CONTENT);
    return file === this.file ? this : new ResolvedFile(file, () => []);
  }
}

function externalReferent(from: string | undefined, path: readonly string[]): Referent & { is: 'external' } {
  const steps = [...(from === undefined ? [] : [from]), ...path.filter((step) => step !== 'default')];
  return { is: 'external', name: steps.join('.'), package: from };
}
