// Orders in which supertypes are searched for a member.
import type { Instance, Known, Value } from '../core/values.js';
import { ancestorsOfInstance, basesOf, isSameType, MOST_ANCESTORS } from './hierarchy.js';

/** Depth first, but classes come before interfaces, and an interface before those that it extends. */
export function classesFirst(self: Instance): Known[] {
  const line = walked(self, false);
  const interfaces: Instance[] = [];
  for (const next of line.filter(isInterfaceOrTrait)) {
    const bases = basesOf(next);
    const firstBase = interfaces.findIndex((placed) => bases.some((base) => isSameType(base, placed)));
    interfaces.splice(firstBase < 0 ? interfaces.length : firstBase, 0, next);
  }
  return [...line.filter((value) => !isInterfaceOrTrait(value)), ...interfaces];
}

export function isInterfaceOrTrait(value: Known): value is Instance {
  return value?.kind === 'instance' && (value.type.data.kind === 'interface' || value.type.data.kind === 'trait');
}

export function shallowestFirst(self: Instance): Known[] {
  return walked(self, true);
}

export function walked(self: Instance, breadthFirst: boolean): Known[] {
  const line: Known[] = [];
  const seen = new Set([self.type]);
  const pending = basesOf(self);
  while (pending.length > 0 && line.length < MOST_ANCESTORS) {
    const next = pending.shift();
    if (next?.kind === 'instance') {
      if (seen.has(next.type)) continue;
      seen.add(next.type);
      pending.splice(breadthFirst ? pending.length : 0, 0, ...basesOf(next));
    }
    line.push(next);
  }
  return line;
}

/** The C3 linearisation. Where the bases allow none, the first candidate is taken. */
export function linearised(self: Instance): Known[] {
  const bases = basesOf(self);
  const lineOf = (base: Known): Known[] => (base?.kind === 'instance' ? [base, ...ancestorsOfInstance(base)] : [base]);
  if (bases.length === 1) return lineOf(bases[0]);
  let lines = bases.map(lineOf);
  const order: Known[] = [];
  const isInSomeTail = (head: Known): boolean =>
    head?.kind === 'instance' &&
    lines.some((line) => line.some((later, index) => index > 0 && isSameType(later, head)));
  while (lines.length > 0) {
    const chosen = lines.find((line) => !isInSomeTail(line[0])) ?? lines[0]!;
    const head: Value | undefined = chosen.shift();
    order.push(head);
    const others = (line: Known[]): Known[] =>
      head?.kind === 'instance' ? line.filter((each) => !isSameType(each, head)) : line;
    lines = lines.map(others).filter((line) => line.length > 0);
  }
  return order;
}
