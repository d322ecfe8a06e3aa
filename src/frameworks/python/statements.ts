import { Use } from '../../model/facts.js';
import type { FileFacts, Reference } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';

const LIST_CHANGES = new Set(['append', 'extend', 'insert', 'remove']);

/** A call, or a change to a variable. */
export interface Statement extends Reference {
  /** The function in whose body it runs, or `NONE`. */
  body: DeclarationId;
  conditional: boolean;
  /** The function or class that it decorates. */
  decorates?: DeclarationId;
}

/** The calls and assignments of one file, each list in source order. */
export class Statements {
  private static readonly known = new WeakMap<FileFacts, Statements>();

  readonly callsByBody = new Map<DeclarationId, Statement[]>();
  readonly callsByTerm = new Map<TermId, Statement>();
  /** By the name of a module's variable or of an entry of one, or the term of a local. */
  readonly changes = new Map<string | TermId, Statement[]>();
  /** For the first call of `route('/a')(view)`, the second. */
  readonly applications = new Map<TermId, TermId>();
  private readonly namesByValue = new Map<TermId, string>();
  private readonly declared = new Map<string, DeclarationId>();

  private constructor(private readonly facts: FileFacts) {
    facts.declarations.forEach(({ parent, name, kind }, id) => {
      if (kind !== 'setter') this.declared.set(`${parent} ${name}`, id);
    });
    facts.terms.forEach((term, id) => {
      if (term[0] === 'call' && facts.terms[term[1]]?.[0] === 'call') this.applications.set(term[1], id);
    });
    for (const reference of facts.references) {
      if (reference.kind === 'call' || reference.kind === 'write') this.add(reference);
    }
  }

  static of(facts: FileFacts): Statements {
    if (!Statements.known.has(facts)) Statements.known.set(facts, new Statements(facts));
    return Statements.known.get(facts)!;
  }

  /** The last declaration of a name in a class, or with `NONE`, in the module. */
  declarationIn(parent: DeclarationId, name: string): DeclarationId | undefined {
    return this.declared.get(`${parent} ${name}`);
  }

  private add(reference: Reference): void {
    const { terms, declarations } = this.facts;
    const term = terms[reference.term];
    if (term?.[0] !== 'call' && term?.[0] !== 'binary') return;
    const owner = declarations[reference.from];
    const isInHead = owner?.markers !== undefined && reference.offset < owner.offset;
    const statement: Statement = {
      ...reference,
      body: this.bodyAround(isInHead ? owner.parent : reference.from),
      conditional: (reference.flags & Use.Conditional) !== 0,
    };
    if (term[0] === 'binary') return this.addChange(term[2], statement);
    if (isInHead && (owner.markers!.includes(reference.term) || owner.markers!.includes(term[1])))
      statement.decorates = reference.from;
    this.callsByTerm.set(reference.term, statement);
    append(this.callsByBody, statement.body, statement);
    const callee = terms[term[1]];
    if (callee?.[0] === 'member' && LIST_CHANGES.has(callee[2])) this.addChange(callee[1], statement);
  }

  private addChange(variable: TermId, statement: Statement): void {
    const target = this.facts.terms[variable];
    if (statement.body !== NONE) {
      if (target?.[0] === 'local') append(this.changes, variable, statement);
      return;
    }
    const entry = this.entryNamedBy(variable);
    if (entry !== undefined) return append(this.changes, entry, statement);
    // After its second assignment, a module's variable is a `local` term where a method is called on it.
    const name = target?.[0] === 'local' ? this.namesByValue.get(target[1]) : target?.[0] === 'name' && target[1];
    if (!name) return;
    append(this.changes, name, statement);
    const term = this.facts.terms[statement.term];
    if (term?.[0] === 'binary') this.namesByValue.set(term[3], name);
  }

  /** For `TABLE['key']`, the name under which changes to that entry are kept. */
  private entryNamedBy(subscript: TermId): string | undefined {
    const { terms } = this.facts;
    const options = terms[subscript];
    const call = options?.[0] === 'first' ? terms[options[1][0]!] : undefined;
    const [method, key] = call?.[0] === 'call' ? [terms[call[1]], terms[call[2][0]!]] : [];
    const table = method?.[0] === 'member' && method[2] === '__getitem__' ? terms[method[1]] : undefined;
    return table?.[0] === 'name' && key?.[0] === 'literal' ? entryName(table[1], key[2]) : undefined;
  }

  private bodyAround(id: DeclarationId): DeclarationId {
    const declaration = this.facts.declarations[id];
    return !declaration || declaration.signatures || declaration.kind === 'getter'
      ? id
      : this.bodyAround(declaration.parent);
  }
}

export function entryName(variable: string, key: string): string {
  return `${variable}[${key}]`;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
