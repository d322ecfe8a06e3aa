import { WHOLE_MODULE } from '../../model/facts.js';
import type { FileFacts, Reference } from '../../model/facts.js';
import { familyOf } from '../../model/language.js';
import type { ModuleTarget, Site } from '../../model/links.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { FileView } from '../core/file-view.js';
import { CONTENT } from '../core/keys.js';
import { symbolAround } from '../links/sites.js';
import { Expression, OWN_MODULE } from './expression.js';
import { Iteration } from './loops.js';

/** A resolved file, for frameworks. All that is asked through it is recorded with the file's look-ups. */
export class ResolvedFile {
  private knownCalls: readonly Reference[] | undefined;

  constructor(
    private readonly file: FileView,
    private readonly resolve: () => readonly Site[],
  ) {}

  /** Reading them may resolve the whole file. */
  get sites(): readonly Site[] {
    return this.resolve();
  }

  get path(): string {
    return this.file.path;
  }

  /** The family of its language. */
  get family(): string {
    return familyOf(this.file.language);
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

  /** Reads a call once, or once for each turn if it stands in a loop over a literal table. */
  eachTurn<Result>({ term }: Reference, read: (call: Expression, isUnrolled: boolean) => Result): Result[] {
    return Iteration.each((iteration, isUnrolled) => read(new Expression(this.file, term, iteration), isUnrolled));
  }
}
