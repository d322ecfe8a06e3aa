import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';

/** Whether a binary operator of a language like C gives a truth value. */
export function isComparison(operator: string): boolean {
  return /^(?:[=!<>]=|[<>]|&&|\|\|)$/.test(operator);
}

/** What the operator's method gives where the first operand has one, or else that operand's own type. */
export function operation(operand: TermId, method: string | undefined, args: TermId[], { facts }: Extraction): TermId {
  if (operand === NONE || method === undefined) return operand;
  return facts.combine('first', [facts.term(['call', facts.member(operand, method), args]), operand]);
}
