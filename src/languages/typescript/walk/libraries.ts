// Types and results that no declaration in reach can give. The prelude describes them in the libraries' place.
import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import { isFunction, isPath } from '../syntax/nodes.js';
import type { Walk } from './walk.js';

const REACT_HOOKS = 'useState useRef useMemo useCallback useContext';
const REACT_TYPES = 'FC FunctionComponent Component PureComponent PropsWithChildren RefObject MutableRefObject Context';
const VUE_VALUES = 'ref shallowRef computed reactive shallowReactive readonly markRaw toRaw unref toValue';

/**
 * Functions and types of UI libraries that hand a repository's own values back to it: for each module, the namespace
 * of the prelude that declares them, and their names.
 */
const CARRIERS = new Map(
  [
    ['react', '__react', `${REACT_HOOKS} ${REACT_TYPES} createContext createRef forwardRef memo`],
    ['preact/hooks', '__react', REACT_HOOKS],
    ['vue', '__vue', `${VUE_VALUES} useTemplateRef inject watch Ref ShallowRef ComputedRef InjectionKey`],
    ['pinia', '__vue', 'defineStore'],
    ['svelte', '__svelte', 'getContext'],
    ['svelte/store', '__svelte', 'writable readable derived get Writable Readable'],
    ['@angular/core', '__angular', 'inject signal computed input Signal WritableSignal'],
  ].map(([specifier, namespace, names]) => [specifier, { namespace: namespace!, names: names!.split(' ') }]),
);

/** Nuxt offers these without an import. */
const AUTO_IMPORTED = new Set(['ref', 'shallowRef', 'computed', 'reactive', 'defineStore']);

/** The prelude's stand-in for the function or type that a term names, if it has one. */
export function carrierOf(walk: Walk, id: TermId): TermId {
  const { facts } = walk;
  const term = id === NONE ? undefined : facts.terms[id];
  if (term?.[0] !== 'member') return NONE;
  const carriers = CARRIERS.get(specifierOf(walk, term[1]));
  return carriers?.names.includes(term[2]) ? facts.member(facts.prelude(carriers.namespace), term[2], 'any') : NONE;
}

/** `name` is what the call goes by, and `term` is the call itself. */
export function resultOf(walk: Walk, node: ast.CallExpression, name: string, term: TermId): TermId {
  const { facts } = walk;
  const call = facts.terms[term] as TermOf<'call'>;
  const callee = facts.terms[call[1]];
  if (callee?.[0] === 'name') {
    if (name === 'defineProps' || name === 'withDefaults') return props(walk, call);
    if (!AUTO_IMPORTED.has(name)) return term;
    const carrier = facts.member(facts.prelude('__vue'), name, 'value');
    return facts.combine('first', [term, facts.term(call.with(1, carrier) as TermOf<'call'>)]);
  }
  if (callee?.[0] !== 'member') return term;
  if (name === 'filter' || name === 'find') return facts.combine('first', [guardedItems(walk, node, name, call), term]);
  if (name === 'bind') return facts.combine('first', [term, callee[1]]);
  return name === 'all' && isPath(node.callee, 'Promise', 'all') ? (awaitedTuple(walk, call[2][0]) ?? term) : term;
}

/** The module that a term is, or is the default export of. React's types are global too. */
function specifierOf(walk: Walk, id: TermId): string {
  const term = id === NONE ? undefined : walk.facts.terms[id];
  if (term?.[0] === 'member' && term[2] === 'default') return specifierOf(walk, term[1]);
  if (term?.[0] === 'name' && term[1] === 'React') return 'react';
  return term?.[0] === 'module' ? term[1] : '';
}

/** Vue's compiler macros. */
function props(walk: Walk, [, , args, typeArgs]: TermOf<'call'>): TermId {
  const table = args.length === 1 ? walk.facts.terms[args[0]!] : undefined;
  if (typeArgs) walk.props = typeArgs[0] ?? NONE;
  else if (table?.[0] === 'object') {
    walk.props = walk.facts.term(['object', table[1], table[2].map((described) => propType(walk, described))]);
  }
  return walk.props;
}

/** The type that `Date`, `{ type: Date }` or `Object as PropType<Jar>` gives a prop. */
function propType(walk: Walk, id: TermId = NONE): TermId {
  const { facts } = walk;
  const term = facts.terms[id];
  const holder = term?.[0] === 'declared' ? facts.declaration(term[1][0]!) : undefined;
  if (holder?.kind === 'property') return propType(walk, holder.type);
  if (term?.[0] === 'object') return propType(walk, term[2][term[1].indexOf('type')]);
  return term?.[0] === 'instance' ? (term[2][0] ?? NONE) : facts.instance(id);
}

/** What `filter` or `find` gives if its argument is a type guard. */
function guardedItems({ facts }: Walk, node: ast.CallExpression, name: string, call: TermOf<'call'>): TermId {
  const [test] = node.arguments;
  const mayBeGuard = test && (isFunction(test) ? test.returnType : test.type === 'Identifier');
  const [term = NONE] = call[2];
  if (!mayBeGuard || term === NONE) return NONE;
  return facts.member(facts.term(['call', term, []]), name === 'find' ? '__narrowed' : '__kept', 'value');
}

/** `Promise.all` of a list that is written out keeps the type of each position. */
function awaitedTuple({ facts }: Walk, argument: TermId = NONE): TermId | undefined {
  const list = facts.terms[argument];
  if (list?.[0] !== 'array' || list[1].some((item) => facts.terms[item]?.[0] === 'spread')) return undefined;
  return facts.builtin('Promise', [facts.term(['tuple', list[1].map((item) => facts.unwrap(item, 'awaited'))])]);
}
