// Results of calls that no declaration in reach can give.
import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import { isPath } from '../syntax/nodes.js';
import type { Walk } from './walk.js';

const REACT = 'useState useRef useMemo useCallback useContext createContext createRef';

/**
 * Functions of UI libraries that hand a repository's own values back to it: for each module, the namespace of the
 * prelude that declares them, and their names.
 */
const CARRIERS = new Map(
  [
    ['react', '__react', REACT],
    ['preact/hooks', '__react', REACT],
    ['vue', '__vue', 'ref shallowRef computed reactive shallowReactive readonly markRaw toRaw useTemplateRef inject'],
    ['pinia', '__vue', 'defineStore'],
    ['svelte', '__svelte', 'getContext'],
    ['svelte/store', '__svelte', 'writable readable get'],
    ['@angular/core', '__angular', 'inject signal computed'],
  ].map(([specifier, namespace, names]) => [specifier, { namespace: namespace!, names: names!.split(' ') }]),
);

/** Nuxt offers these without an import. */
const AUTO_IMPORTED = new Set(['ref', 'shallowRef', 'computed', 'reactive', 'defineStore']);

/** `name` is what the call goes by, and `term` is the call itself. */
export function resultOf(walk: Walk, node: ast.CallExpression, name: string, term: TermId): TermId {
  const { facts } = walk;
  const call = facts.terms[term] as TermOf<'call'>;
  const callee = facts.terms[call[1]];
  if (callee?.[0] === 'name') {
    if (name === 'defineProps' || name === 'withDefaults') return props(walk, call);
    return AUTO_IMPORTED.has(name) ? facts.combine('first', [term, carried(walk, call, '__vue', name)]) : term;
  }
  if (callee?.[0] !== 'member') return term;
  if (name === 'bind') return facts.combine('first', [term, callee[1]]);
  if (name === 'all' && isPath(node.callee, 'Promise', 'all')) return awaitedTuple(walk, call[2][0]) ?? term;
  const carriers = CARRIERS.get(specifierOf(walk, callee[1]));
  return carriers?.names.includes(callee[2]) ? carried(walk, call, carriers.namespace, callee[2]) : term;
}

function carried({ facts }: Walk, call: TermOf<'call'>, namespace: string, name: string): TermId {
  return facts.term(call.with(1, facts.member(facts.prelude(namespace), name, 'value')) as TermOf<'call'>);
}

/** The module that a term is, or is the default export of. */
function specifierOf(walk: Walk, id: TermId): string {
  const term = id === NONE ? undefined : walk.facts.terms[id];
  if (term?.[0] === 'member' && term[2] === 'default') return specifierOf(walk, term[1]);
  return term?.[0] === 'module' ? term[1] : '';
}

/** Vue's compiler macros. */
function props(walk: Walk, [, , args, typeArgs]: TermOf<'call'>): TermId {
  if (typeArgs) walk.props = typeArgs[0] ?? NONE;
  return typeArgs || args.length > 1 ? walk.props : NONE;
}

/** `Promise.all` of a list that is written out keeps the type of each position. */
function awaitedTuple({ facts }: Walk, argument: TermId = NONE): TermId | undefined {
  const list = facts.terms[argument];
  if (list?.[0] !== 'array' || list[1].some((item) => facts.terms[item]?.[0] === 'spread')) return undefined;
  return facts.builtin('Promise', [facts.term(['tuple', list[1].map((item) => facts.unwrap(item, 'awaited'))])]);
}
