// Follows a symbol through the terms of one file, without resolving anything: which references may mean it under another
// name, and under which names the file hands it on to others.
import { Flag, hasFlag, isRegistered } from '../../model/facts.js';
import type { Declaration, FileFacts, Reference } from '../../model/facts.js';
import { termParts } from '../../model/term-parts.js';
import { NONE } from '../../model/terms.js';
import type { Term, TermId } from '../../model/terms.js';

/** How near a value is to the symbol: it `is` the symbol, or `holds` it, as an object or a function's result may. */
export const Nearness = { None: 0, Holds: 1, Is: 2 } as const;
export type Nearness = (typeof Nearness)[keyof typeof Nearness];

export interface Followed {
  names: ReadonlyMap<string, Nearness>;
  /** What a module is as a whole, and its default export, where these are the symbol or hold it. */
  moduleOf(specifier: string): { whole: Nearness; default: Nearness } | undefined;
  /** Only a use of a function or type counts when it is reached through a value. Of others only aliases matter. */
  through: 'aliases' | 'function' | 'type';
  /** Anonymous functions around these lines are followed too. */
  lines?: readonly number[];
}

export interface Flow {
  references: Reference[];
  /** The aliases and declarations that other files can reach it by. */
  carriers: Map<string, Nearness>;
}

/** A carrier that no search for a word can follow. */
const ANY_NAME = '*';

const { None, Holds, Is } = Nearness;

export function flowIn(facts: FileFacts, followed: Followed): Flow {
  const names = new Map(followed.names);
  const carriers = new Map<string, Nearness>();
  for (;;) {
    const nearness = nearnessIn(facts, names, followed);
    let hasGrown = false;
    const carry = (name: string, near: Nearness, isSeenOutside: boolean): void => {
      if (isSeenOutside && near > (carriers.get(name) ?? None)) carriers.set(name, near);
      if (near <= (names.get(name) ?? None)) return;
      names.set(name, near);
      hasGrown = true;
    };
    for (const { name, target, reach } of facts.aliases) {
      if (isRegistered(name)) carry(name.split(' ').at(-1)!, nearness(target), true);
      else carry(name, nearness(target), reach !== 'inside');
    }
    for (const each of facts.declarations)
      carry(each.name, heldBy(each, nearness, followed), !hasFlag(each, Flag.Local));
    if (hasGrown) continue;
    // A type can take its members from a table, as a component does with those that it exposes.
    const tables = facts.declarations.flatMap(({ bases = [] }) =>
      bases.filter((id) => facts.terms[id]?.[0] === 'object'),
    );
    if (tables.some((id) => nearness(id) !== None)) carriers.set(ANY_NAME, Holds);
    return { references: facts.references.filter(({ term }) => nearness(namePart(facts, term)) !== None), carriers };
  }
}

function heldBy(
  { kind, type, initializer, wraps = NONE, signatures = [] }: Declaration,
  nearness: (id: TermId) => Nearness,
  { through }: Followed,
): Nearness {
  if (nearness(wraps) !== None) return Is;
  if (through === 'aliases' || kind === 'block' || kind === 'typeParameter') return None;
  // Frameworks follow more than the resolver does: what an annotated name starts out as, and `Depends(check)`.
  const parameters = signatures.flatMap((signature) => signature.parameters);
  const parts = [
    initializer,
    ...signatures.map(({ returns }) => returns),
    ...(through === 'function' ? parameters.flatMap(({ markers = [], fallback }) => [...markers, fallback]) : []),
  ];
  return nearness(type ?? NONE) || (parts.some((part) => nearness(part ?? NONE) !== None) ? Holds : None);
}

/** The callee of a call, and the type of an annotation. */
function namePart({ terms }: FileFacts, id: TermId): TermId {
  const term = terms[id];
  const head = term?.[0] === 'call' || term?.[0] === 'new' ? term[1] : id;
  const inner = terms[head];
  return inner?.[0] === 'instance' ? inner[1] : head;
}

/** A term is made of earlier ones, except for a local. So passes in order soon find nothing more. */
function nearnessIn(
  facts: FileFacts,
  names: ReadonlyMap<string, Nearness>,
  followed: Followed,
): (id: TermId) => Nearness {
  const { terms, declarations } = facts;
  const found = new Uint8Array(terms.length);
  const at = (id: TermId): Nearness => (found[id] ?? None) as Nearness;
  const named = (name: string): Nearness => (name === 'default' ? None : (names.get(name) ?? None));
  const nearest = (all: readonly Nearness[]): Nearness => all.reduce((a, b) => (b > a ? b : a), None);
  const holding = (isHeld: boolean): Nearness => (isHeld && followed.through !== 'aliases' ? Holds : None);
  let holdsPart = false;
  const visitor = { term: (id: TermId) => (holdsPart ||= at(id) !== None), declaration: () => false };

  const nearnessOf = (term: Term): Nearness => {
    switch (term[0]) {
      case 'declared':
        return nearest(term[1].map((id) => names.get(declarations[id]!.name) ?? None));
      case 'name':
        return named(term[1]);
      case 'module': {
        const module = followed.moduleOf(term[1]);
        return module ? module.whole || holding(module.default !== None) : None;
      }
      case 'member': {
        const owner = terms[term[1]];
        const module = owner?.[0] === 'module' ? followed.moduleOf(owner[1]) : undefined;
        if (module && term[2] === 'default') return module.default || module.whole;
        const near = module ? module.whole : at(term[1]);
        // `save.bind` leads back to the function. A static member does not lead back to its type.
        return named(term[2]) || holding(near === Holds || (near === Is && followed.through === 'function'));
      }
      case 'local':
        return at(term[1]);
      case 'first':
      case 'union':
        return nearest(term[1].map(at));
      case 'call':
      case 'new':
      case 'instance':
        return holding(at(term[1]) === Holds || term[2].some((part) => at(part) !== None));
      case 'typeOf':
        return at(namePart(facts, term[1]));
      case 'function':
        if (followed.lines?.some((line) => term[2] && term[2][0] <= line && line <= term[2][1])) return Holds;
        return holding(at(term[1].returns) !== None);
      default:
        holdsPart = false;
        termParts(term, visitor);
        return holding(holdsPart);
    }
  };

  for (let isStale = true; isStale;) {
    for (let id = 0; id < terms.length; id++) found[id] = Math.max(found[id]!, nearnessOf(terms[id]!));
    isStale = terms.some((term, id) => term[0] === 'local' && at(term[1]) > at(id));
  }
  return at;
}
