// What one of the repository's macros makes of its arguments, by the hidden children of its declaration.
import { Flag } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { methodsFirst } from '../../../resolve/calls/callees.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import type { Meant, NameSearch, NameStep } from '../../../resolve/core/profile.js';
import { firstKnown } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { positionIn, unwrap } from '../../../resolve/members/containers.js';
import { memberOf } from '../../../resolve/members/members.js';
import { force, typeOf } from '../../../resolve/types/declared-values.js';
import { resultOfOverload } from '../../../resolve/types/signatures.js';
import { ARGUMENT_SCOPE, NO_VALUES, RULE } from '../macros/hidden-members.js';

/** Macros that call macros are followed this deep. */
const DEEPEST_EXPANSION = 4;

/** For `names.lookUp`: a name among a macro's arguments means what the macro's body makes of it. */
export function throughMacros(lookUp: NameStep): NameStep {
  return (search: NameSearch) => {
    const { file, name } = search;
    const term = file.term(search.term);
    const macro = term?.[0] === 'name' && term[4] !== undefined ? macroAt(file, term[4]) : undefined;
    const member = firstKnown(macro?.childrenNamed(ARGUMENT_SCOPE) ?? [], (scope) => {
      const found = memberOf(file, evaluate(scope.file, scope.data.type ?? NONE), name, 'value');
      return found?.kind === 'named' ? found : undefined;
    });
    return member ?? (macro?.childrenNamed(NO_VALUES).length ? undefined : lookUp(search));
  };
}

/** A constant that a macro declares as a handle on a function of the same name counts as that function. */
export function behindHandle(kind: EdgeKind, meant: Meant): Meant | undefined {
  const [handle] = meant.targets;
  const isHandle = kind === 'reference' && handle?.data.kind === 'constant' && handle.has(Flag.Hidden);
  const value = isHandle ? evaluate(handle.file, handle.data.initializer ?? NONE) : undefined;
  return value?.kind === 'named' ? { targets: [value.found[0]!.declared], isExact: false, value } : undefined;
}

/** For `calls.callee`: a macro gives what the one rule that takes so many arguments makes of their types. */
export function withMacroValue(file: FileView, callee: TermId, args: readonly TermId[]): Known {
  const macro = args.length > 0 ? macroAt(file, callee) : undefined;
  const constructs =
    macro &&
    expanded(
      macro,
      args.map((id) => typeOf(file, id)),
      file,
      0,
    );
  if (!constructs) return methodsFirst(file, callee);
  const signature = { parameters: [], returns: NONE };
  return { kind: 'callable', overloads: [{ file, signature, substitution: undefined, constructs }] };
}

function macroAt(file: FileView, id: TermId): Declared | undefined {
  const value = evaluate(file, id);
  const declared = value?.kind === 'named' ? value.found[0]!.declared : undefined;
  return declared?.data.kind === 'macro' ? declared : undefined;
}

function expanded(macro: Declared, args: readonly Known[], asker: FileView, depth: number): Known {
  const { file } = macro;
  const [rule, ...others] = macro
    .childrenNamed(RULE)
    .flatMap(({ data }) => data.signatures!)
    .filter(({ parameters }) => parameters.length === args.length);
  if (!rule || others.length > 0 || depth > DEEPEST_EXPANSION) return undefined;
  const known = new Map<TermId, Known>(rule.parameters.map(({ type }, index) => [type, args[index]]));
  const valueOf = (id: TermId): Known => {
    if (!known.has(id)) known.set(id, compute(id));
    return known.get(id);
  };
  const typed = (id: TermId): Known => force(valueOf(id));
  const compute = (id: TermId): Known => {
    const term = file.term(id);
    switch (term?.[0]) {
      case 'member':
        return memberOf(asker, valueOf(term[1]), term[2], term[3]);
      case 'unwrap':
        return unwrap(asker, typed(term[1]), term[2]);
      case 'position':
        return positionIn(asker, typed(term[1]), term[2]);
      case 'tuple':
        return { kind: 'tuple', items: term[1].map(typed) };
      case 'call': {
        const inner = macroAt(file, term[1]);
        if (inner) return expanded(inner, term[2].map(typed), asker, depth + 1) ?? typeOf(file, id);
        const [overload, ...rivals] = overloadsOf(asker, valueOf(term[1]));
        return overload && rivals.length === 0 ? resultOfOverload(overload) : typeOf(file, id);
      }
      default:
        return evaluate(file, id);
    }
  };
  return typed(rule.returns);
}
