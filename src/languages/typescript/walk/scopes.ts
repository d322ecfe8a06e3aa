import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, Meaning, TermId } from '../../../model/terms.js';
import type { FactsBuilder } from '../../shared/facts-builder.js';

type Table = Map<string, Binding | undefined>;

/** What a name stands for in one scope. It exists from the start of the scope, and learns its content later. */
export class Binding {
  /** Its uses are worth a reference: it is a declaration or an import, and no mere local. */
  isLinked = false;
  declarations: DeclarationId[] | undefined = undefined;
  /** Its function declaration and the place of that, known before the walk reaches it. */
  hoisted: { node: ast.Function; owner: DeclarationId; isLocal: boolean } | undefined = undefined;
  /** What a local holds. */
  value: TermId = NONE;
  /** What an annotated local starts out as. */
  initializer: TermId = NONE;
  /** Made at the first use, and rewritten in place when the content becomes known. */
  term: TermId = NONE;
  /** For an import by name, whose term depends on the meaning that is wanted. */
  imported: { module: TermId; name: string } | undefined = undefined;

  constructor(
    readonly name: string,
    readonly depth: number,
    readonly table: Table,
    readonly shadowed: Binding | undefined,
  ) {}
}

/** The names in reach. One table for all scopes makes a look-up cost the same at any depth. */
export class Scopes {
  private readonly values: Table = new Map();
  private readonly types: Table = new Map();
  private readonly bound: Binding[] = [];
  depth = 0;

  constructor(private readonly facts: FactsBuilder) {}

  open(): void {
    this.depth++;
  }

  close(): void {
    const { bound } = this;
    while (bound.length > 0 && bound[bound.length - 1]!.depth === this.depth) {
      const binding = bound.pop()!;
      binding.table.set(binding.name, binding.shadowed);
    }
    this.depth--;
  }

  value(name: string): Binding | undefined {
    return this.values.get(name);
  }

  type(name: string): Binding | undefined {
    return this.types.get(name);
  }

  /** The binding of this name in the innermost scope, which is made if there is none. */
  bindValue(name: string): Binding {
    return this.bind(this.values, name);
  }

  bindType(name: string): Binding {
    return this.bind(this.types, name);
  }

  termOf(binding: Binding, meaning: Meaning): TermId {
    if (binding.term !== NONE) return binding.term;
    const { imported } = binding;
    if (!imported) {
      binding.term = this.facts.local(binding.value);
      if (binding.initializer !== NONE) this.hold(binding, binding.value);
      return binding.term;
    }
    const term = this.facts.member(imported.module, imported.name, meaning);
    if (meaning !== 'any') binding.term = term;
    return term;
  }

  /** Makes the binding a local that holds `value`. */
  hold(binding: Binding, value: TermId): void {
    if (binding.declarations) return;
    binding.value = value;
    if (binding.term !== NONE) this.facts.fillLocal(binding.term, value, binding.initializer);
  }

  /** Makes the binding another name for `target`. */
  alias(binding: Binding, target: TermId): void {
    binding.isLinked = true;
    if (binding.term === NONE) binding.term = target;
    else if (this.facts.terms[binding.term]![0] === 'local') this.facts.fillLocal(binding.term, target);
  }

  /** Adds a declaration to those that the binding names. */
  attach(binding: Binding, id: DeclarationId): void {
    binding.isLinked = true;
    if (binding.declarations) {
      binding.declarations.push(id);
      return;
    }
    binding.declarations = [id];
    const isPlaceholder = binding.term !== NONE && this.facts.terms[binding.term]![0] === 'local';
    if (isPlaceholder) this.facts.terms[binding.term] = ['declared', binding.declarations];
    else binding.term = this.facts.term(['declared', binding.declarations]);
  }

  private bind(table: Table, name: string): Binding {
    const outer = table.get(name);
    if (outer?.depth === this.depth) return outer;
    const binding = new Binding(name, this.depth, table, outer);
    table.set(name, binding);
    this.bound.push(binding);
    return binding;
  }
}
