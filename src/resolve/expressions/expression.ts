import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Signature, Term, TermId } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { CONTENT } from '../core/keys.js';
import { isTarget } from '../core/meaning.js';
import { meantBy } from '../links/targets.js';
import { typeOf } from '../types/declared-values.js';
import { declaredBy, stepFrom } from './following.js';
import { isStringType, labelOf } from './labels.js';

/** Stands in a text for a part that cannot be known without running the code. */
export const UNKNOWN_TEXT = '\0';

/** The id of an expression for its own file's exports, for which there is no term. */
export const OWN_MODULE: TermId = -2;

const MOST_STEPS = 40;
const DEEPEST_LITERAL = 8;

/** Where in a dependency a value comes from: members, and `()` for each call or instantiation. */
export interface Origin {
  package: string | undefined;
  path: readonly string[];
}

/**
 * An expression as it is written, with what the resolver knows of it. It follows names to their literals, which is enough
 * to show a configuration as its code. What calls, parameters and loops make of a value is for `frameworks/values`.
 */
export class Expression {
  constructor(
    /** For the resolver only, like `holder`: frameworks ask through the methods. */
    readonly file: FileView,
    readonly id: TermId,
    /** The last variable or field on the way here. */
    readonly holder?: Declared,
  ) {}

  get path(): string {
    return this.file.path;
  }

  get term(): Term | undefined {
    return this.file.term(this.id);
  }

  /** Another term of the same file. */
  at(id: TermId = NONE): Expression {
    return new Expression(this.file, id);
  }

  /** A term of any file, reached through `holder`. */
  movedTo(file: FileView, id: TermId, holder?: Declared): Expression {
    return new Expression(file, id, holder);
  }

  /** What this stands for: through variables, imports, members of literals and positions in lists. */
  followed(steps = { left: MOST_STEPS }): Expression {
    const next = steps.left-- > 0 ? stepFrom(this, steps) : undefined;
    return next ? next.followed(steps) : this;
  }

  /** The same for two expressions that stand for the same object. */
  identity(): string {
    const { file, id, holder, term } = this.followed();
    // A field that has only a type is the one thing that tells its value from others of that type.
    if (holder && (!term || term[0] === 'instance')) return holder.symbolId;
    const declared = declaredBy(this.followed());
    if (declared) return declared.symbolId;
    file.record(CONTENT);
    return `${file.path}@${id}`;
  }

  /** The line of the variable through which it was reached. */
  holderLine(): number | undefined {
    this.holder?.file.record(CONTENT);
    return this.holder?.file === this.file ? this.holder.data.line : undefined;
  }

  /** The string that it is, with `UNKNOWN_TEXT` for computed parts. Nothing if it is no string at all. */
  text(depth = 0, isPart = false): string | undefined {
    const end = this.followed();
    const { term } = end;
    if (depth > DEEPEST_LITERAL) return undefined;
    // Which of several strings it is, nobody can tell. Only an empty default is taken as it is: `env.BASE ?? ''`.
    const choices = new Set(this.choices()?.map((choice) => choice.text(depth + 1, isPart)));
    if (choices.size > 1 && [...choices].some(Boolean)) return UNKNOWN_TEXT;
    if (term?.[0] === 'literal') return isPart || isStringType(end.file, term[1]) ? term[2] : undefined;
    const sum = term?.[0] === 'binary' && term[1] === '+' ? [term[2], term[3]] : [];
    const isJoined = sum.some((part) => end.at(part).text(depth + 1) !== undefined);
    const parts = term?.[0] === 'concat' ? term[1] : isJoined ? sum : undefined;
    return parts?.map((part) => end.at(part).text(depth + 1, true) ?? UNKNOWN_TEXT).join('');
  }

  /** All that it may be, where that depends on a condition: `a ? b : c`, `a ?? b`. */
  choices(steps = { left: MOST_STEPS }): Expression[] | undefined {
    if (this.term?.[0] === 'union') return this.term[1].map((id) => this.at(id));
    return steps.left-- > 0 ? stepFrom(this, steps)?.choices(steps) : undefined;
  }

  /** The items of a list, with those of the lists that it spreads. */
  items(depth = 0): Expression[] | undefined {
    const end = this.followed();
    const { term } = end;
    if ((term?.[0] !== 'array' && term?.[0] !== 'tuple') || depth > DEEPEST_LITERAL) return undefined;
    return end.spreadOut(term[1], depth + 1);
  }

  /** Its properties as they are written. A spread has the empty name. */
  properties(): [name: string, value: Expression][] | undefined {
    const end = this.followed();
    const { term } = end;
    if (term?.[0] !== 'object') return exportedProperties(end);
    return term[1].map((name, index) => {
      const value = end.at(term[2][index]);
      return [name, value.term?.[0] === 'spread' ? end.at(value.term[1]) : value];
    });
  }

  /** The properties of an object literal, with those of the objects that it spreads. The last of a name wins. */
  entries(above: readonly string[] = []): Map<string, Expression> | undefined {
    const properties = this.properties();
    const spread = (value: Expression): [string, Expression][] => {
      const { path, id } = value.followed();
      const isTooDeep = above.length >= DEEPEST_LITERAL || above.includes(`${path}@${id}`);
      return isTooDeep ? [] : [...(value.entries([...above, `${path}@${id}`]) ?? [])];
    };
    return properties && new Map(properties.flatMap((each) => (each[0] === '' ? spread(each[1]) : [each])));
  }

  /** If this very term is a call: what it calls, and with what. */
  asCall(): { callee: Expression; args: Expression[]; keywords: Map<string, Expression> } | undefined {
    const { term } = this;
    if (term?.[0] !== 'call' && term?.[0] !== 'new') return undefined;
    const all = this.spreadOut(term[2], 0);
    const keywords = all.flatMap(({ term: each }): [string, Expression][] =>
      each?.[0] === 'keyword' ? [[each[1], this.at(each[2])]] : [],
    );
    return {
      callee: this.at(term[1]),
      args: all.filter((each) => each.term?.[0] !== 'keyword'),
      keywords: new Map(keywords),
    };
  }

  /** If this very term is `owner.name`. */
  asMember(): { owner: Expression; name: string } | undefined {
    const { term } = this;
    return term?.[0] === 'member' ? { owner: this.at(term[1]), name: term[2] } : undefined;
  }

  isFunction(): boolean {
    return signatureOf(this.followed()) !== undefined;
  }

  /** What the function that it stands for returns. */
  returned(): Expression | undefined {
    const end = this.followed();
    const signature = signatureOf(end);
    const file = declaredBy(end)?.file ?? end.file;
    if (!signature || file.isPrelude) return undefined;
    file.record(CONTENT);
    return new Expression(file, signature.returned ?? signature.returns);
  }

  /** The symbol that it names, or that it calls. */
  symbol(): string | undefined {
    return meantBy(this.file, this.id, 'call').targets.find(isTarget)?.symbolId;
  }

  origin(): Origin | undefined {
    const value = typeOf(this.file, this.id);
    // A member that is assigned, as in `app.locals.format = …`, gives a variable a second type.
    const parts = value?.kind === 'intersection' && value.parts[0]!.kind === 'static' ? value.parts : undefined;
    const main = parts ? parts[1] : value;
    if (main?.kind !== 'instance') return main?.kind === 'external' ? main : undefined;
    const described = describedOrigin(main.type);
    return described && { ...described, path: [...described.path, '()'] };
  }

  /** The value of an object's property as it is written, where the property is a symbol itself. */
  written(): Expression {
    const declared = this.term?.[0] === 'declared' ? declaredBy(this) : undefined;
    return declared?.data.kind === 'property' ? this.at(declared.data.type) : this;
  }

  /** Whether the resolver knows a type for it that is no dependency's. */
  hasOwnType(): boolean {
    const value = typeOf(this.file, this.id);
    return value !== undefined && value.kind !== 'unbound' && !this.origin();
  }

  /** A short form of it as code, such as `auth('admin')`. */
  label(): string {
    return labelOf(this.file, this.id);
  }

  private spreadOut(ids: readonly TermId[], depth: number): Expression[] {
    return ids.flatMap((id) => {
      const term = this.file.term(id);
      return (term?.[0] === 'spread' && this.at(term[1]).items(depth)) || [this.at(id)];
    });
  }
}

/** A module without a default export is the object of its exports. `module.exports = { … }` leaves no other. */
function exportedProperties(end: Expression): [string, Expression][] | undefined {
  const module = end.term?.[0] === 'module' ? evaluate(end.file, end.id) : undefined;
  const file = end.id === OWN_MODULE ? end.file : module?.kind === 'module' ? module.file : undefined;
  if (!file || file.aliasesNamed('default').length > 0) return undefined;
  file.record(CONTENT);
  const { aliases, globs } = file.facts;
  return [...globs.map((glob) => ({ ...glob, name: '' })), ...aliases.filter(({ meaning }) => meaning !== 'type')]
    .filter(({ reach }) => reach !== 'inside')
    .sort((a, b) => a.line - b.line)
    .map(({ name, target }) => [name, end.movedTo(file, target)]);
}

function signatureOf(expression: Expression): Signature | undefined {
  const { term } = expression;
  const declared = declaredBy(expression);
  return term?.[0] === 'function' ? term[1] : declared?.isFunction ? declared.data.signatures![0] : undefined;
}

/** What the repository only describes, for want of better types, is still a dependency's. */
export function describedOrigin({ data, parent }: Declared): Origin | undefined {
  if (data.flags & Flag.Foreign) return { package: data.name, path: [] };
  const around = parent && describedOrigin(parent);
  return around && { ...around, path: [...around.path, data.name] };
}
