import type { Declared } from './file-view.js';
import { combined, withPointers } from './values.js';
import type { Instance, Known, Substitution, Value } from './values.js';

const NO_TYPES: ReadonlyMap<Declared, Value> = new Map();

/** Pairs the type parameters of a declaration with arguments. Those without one stay open, and act as their bounds. */
export function pairTypes(parameters: readonly Declared[], args: readonly Known[]): ReadonlyMap<Declared, Value> {
  if (args.length === 0) return NO_TYPES;
  const types = new Map<Declared, Value>();
  parameters.forEach((parameter, index) => {
    const argument = args[index];
    if (argument) types.set(parameter, argument);
  });
  return types;
}

/** What an instance's arguments make of the type parameters of `owner`, which is its type or a part of it. */
export function substitutionOf(owner: Declared, args: readonly Known[], receiver?: Known): Substitution | undefined {
  if (args.length === 0) return receiver && { types: NO_TYPES, receiver };
  return { types: pairTypes(owner.children('typeParameters'), args), receiver };
}

/** Types that feed on themselves, as those of a fluent builder do, would double at each step. */
const DEEPEST_ARGUMENT = 6;

export function substitute(value: Known, substitution: Substitution | undefined, depth = 0): Known {
  if (!value || !substitution) return value;
  if (depth > DEEPEST_ARGUMENT) return undefined;
  const each = (values: readonly Known[]): Known[] => values.map((inner) => substitute(inner, substitution, depth + 1));
  switch (value.kind) {
    case 'typeParameter': {
      const given = substitution.types.get(value.declared);
      return given ? withPointers(nestedIn(given, value.declared, value.path), value.pointers ?? 0) : value;
    }
    case 'receiver':
      return substituteReceiver(value.self, substitution);
    case 'instance':
      return value.args.length === 0 ? value : { ...value, args: each(value.args) };
    case 'static': {
      const inner = substitute(value.instance, substitution);
      return inner && { kind: 'static', instance: inner };
    }
    case 'tuple':
      return { kind: 'tuple', items: each(value.items) };
    case 'union':
    case 'intersection':
      return combined(value.kind, each(value.parts));
    case 'object':
      return { ...value, substitution: compose(value.substitution, substitution) };
    case 'callable': {
      const overloads = value.overloads.map((overload) => ({
        ...overload,
        substitution: compose(overload.substitution, substitution),
      }));
      return { kind: 'callable', overloads };
    }
    default:
      return value;
  }
}

function nestedIn(owner: Known, parameter: Declared, path: readonly string[] | undefined): Known {
  if (!owner || !path?.length) return owner;
  if (owner.kind === 'typeParameter') return { ...owner, path: [...(owner.path ?? []), ...path] };
  return nestedIn(parameter.file.profile.types.nested?.(owner, path[0]!), parameter, path.slice(1));
}

/** `Self` in `Stack::new(x)` takes its arguments from the call, since the receiver names none. */
function substituteReceiver(self: Known, substitution: Substitution): Known {
  const { receiver } = substitution;
  const isBare = (value: Instance): boolean =>
    value.args.length === 0 && self?.kind === 'instance' && value.type === self.type;
  if (receiver && !(receiver.kind === 'instance' && isBare(receiver))) return receiver;
  const own = substitute(self, { types: substitution.types, receiver: undefined });
  return receiver ? own : { kind: 'receiver', self: own };
}

/** One substitution with the effect of `first`, then `second`. */
export function compose(first: Substitution | undefined, second: Substitution | undefined): Substitution | undefined {
  if (!first || !second) return first ?? second;
  return new Composed(first, second);
}

/** Works each type out when it is asked for: most never are, and each may hold further substitutions. */
class Composed implements Substitution {
  private known: Map<Declared, Value | undefined> | undefined;

  constructor(
    private readonly first: Substitution,
    private readonly second: Substitution,
  ) {}

  get types(): Substitution['types'] {
    return this;
  }

  get receiver(): Known {
    return substitute(this.first.receiver, this.second) ?? this.second.receiver;
  }

  get(parameter: Declared): Known {
    const known = (this.known ??= new Map());
    if (!known.has(parameter)) {
      const value = this.first.types.get(parameter);
      known.set(parameter, value ? (substitute(value, this.second) ?? value) : this.second.types.get(parameter));
    }
    return known.get(parameter);
  }

  has(parameter: Declared): boolean {
    return this.get(parameter) !== undefined;
  }
}
