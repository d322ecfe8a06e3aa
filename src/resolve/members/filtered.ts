import type { TermOf } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { combined, isSame } from '../core/values.js';
import type { Known, Value } from '../core/values.js';
import { force, typeOf } from '../types/declared-values.js';
import { viewedAs } from '../types/hierarchy.js';
import { memberOf } from './members.js';

/** Drops the options of a union that a test has ruled out. One that cannot be judged stays. */
export function filtered(file: FileView, [, of, testTerm, property, outcome]: TermOf<'filtered'>): Known {
  const value = evaluate(file, of);
  const subject = force(value);
  const test = subject?.kind === 'union' ? typeOf(file, testTerm) : undefined;
  if (subject?.kind !== 'union' || !test) return value;
  const passes = (option: Value): boolean | undefined =>
    property === '' ? isOfType(option, test) : equals(force(memberOf(file, option, property, 'value')), test);
  const kept = subject.parts.filter((option) => passes(option) !== (outcome === 'failed'));
  return kept.length === 0 || kept.length === subject.parts.length ? value : combined('union', kept);
}

function isOfType(option: Value, type: Value): true | undefined {
  if (type.kind === 'union') return type.parts.some((part) => isOfType(option, part)) || undefined;
  const isSubtype = option.kind === 'instance' && type.kind === 'instance' && viewedAs(option, type.type) !== undefined;
  return isSubtype || isSame(option, type) || undefined;
}

function equals(value: Known, test: Value): boolean | undefined {
  if (value?.kind !== 'instance' || test.kind !== 'instance') return undefined;
  return value.literal === undefined || test.literal === undefined ? undefined : value.literal === test.literal;
}
