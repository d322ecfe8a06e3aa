// Overloads with the same types are told apart by constancy, pointers and moves. See `Forms`.
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { chosenOverload } from '../../../resolve/calls/calls.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { pointersOf } from '../../../resolve/core/values.js';
import type { Arguments, Known, Overload } from '../../../resolve/core/values.js';
import { typeOf } from '../../../resolve/types/declared-values.js';
import { viewedAs } from '../../../resolve/types/hierarchy.js';
import { parameterType } from '../../../resolve/types/signatures.js';
import { isPointer } from './conversions.js';

/** For each form, those that it can be passed as, the best first. */
const FITTING_FORMS: Readonly<Record<string, string>> = {
  c: 'ck',
  m: 'mc',
  t: 'tc',
  p: 'pmkc',
  k: 'kmc',
  a: 'pktc',
  v: 'mpck',
  '?': 'ckpm',
};

/** A forwarding reference fits anything, and loses only to the very form. */
const FORWARDED = 0.5;
const MISFIT = 10;

export function formsCost(overload: Overload, args: Arguments): number {
  const [wanted = ''] = (overload.signature.forms ?? '').split('>');
  const places = [...(args.forms ?? '')].map((written, index) => {
    const form = index === 0 ? receiverForm(args, written) : argumentForm(overload, args, index - 1, written);
    const taken = wanted[index] ?? '?';
    const fitting = FITTING_FORMS[form]!;
    return taken === '?' ? (form === 'p' ? 1 : 0) + FORWARDED : fitting.indexOf(taken);
  });
  return places.reduce((sum, place) => sum + (place < 0 ? MISFIT : place), 0);
}

function receiverForm({ file, callee = NONE }: Arguments, written: string): string {
  const member = file.term(callee);
  const result = member?.[0] === 'member' ? resultForm(file, member[1]) : undefined;
  return result === undefined ? written : result === 'c' || result === 'k' ? 'c' : 'm';
}

/** A call's own file cannot tell the form of all that it names. */
function argumentForm(overload: Overload, { file, terms }: Arguments, index: number, written: string): string {
  const id = terms[index] ?? NONE;
  const type = typeOf(file, id);
  if (isConverted(type, parameterType(overload, overload.signature.parameters[index]))) return 't';
  if (!'?vt'.includes(written)) return written;
  const result = file.term(id)?.[0] === 'call' ? resultForm(file, id) : undefined;
  if (result !== undefined) return result;
  const value = evaluate(file, id);
  const kind = value?.kind === 'named' && value.link !== 'indirect' ? value.found[0]!.declared.data.kind : undefined;
  if (kind === 'constant') return 'c';
  if (kind === 'enumMember') return 't';
  if (pointersOf(type) > 0) return written === 'v' || kind === 'variable' || kind === 'field' ? 'p' : 'a';
  return kind === 'variable' ? 'v' : written;
}

/** What the repository's function gives, if the term is a call of one or what that points to. */
function resultForm(file: FileView, id: TermId): string | undefined {
  const term = file.term(id);
  if (term?.[0] === 'first' && file.term(term[1][0]!)?.[0] === 'unwrap') {
    const pointer = resultForm(file, term[1][1]!);
    return pointer === 'k' || pointer === 'a' ? pointer : undefined;
  }
  const chosen = term?.[0] === 'call' ? chosenOverload(file, id, term) : undefined;
  if (!chosen || chosen.file.isPrelude) return undefined;
  const form = chosen.constructs ? 't' : chosen.signature.forms?.split('>')[1];
  return form === '?' ? undefined : form;
}

/** What is converted to another type is a temporary. */
function isConverted(given: Known, wanted: Known): boolean {
  if (given?.kind !== 'instance' || wanted?.kind !== 'instance' || isPointer(wanted)) return false;
  return viewedAs(given, wanted.type) === undefined;
}
