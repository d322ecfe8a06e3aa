// Quick tests for what may send a request. They ask the resolver, and work out no value.
import { termsWithin } from '../../../model/term-parts.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { mayGoOn, remembered } from '../../values/reading.js';
import type { Reading } from '../../values/reading.js';
import { bodyOf, Statements } from '../../values/statements.js';
import type { BodyId, Statement } from '../../values/statements.js';
import { isOfClient } from './clients.js';

const OWN_OBJECT = new Set(['self', 'receiver', 'super']);

/** The calls of a body by which what it is given may reach a client. A wrapper is run for each caller, so only those are read. */
export function sendingCallsIn(file: ResolvedFile, body: BodyId, reading: Reading, depth = 0): readonly Statement[] {
  const calls = Statements.of(file).callsByBody.get(body) ?? [];
  const sending = (): Statement[] => calls.filter((call) => maySend(call, file, reading, depth));
  return remembered(reading, `sending ${file.path}@${body}`, sending) ?? calls;
}

function maySend(call: Statement, file: ResolvedFile, reading: Reading, depth: number): boolean {
  const { terms } = file.facts;
  const [, calleeTerm, args] = terms[call.term] as TermOf<'call'>;
  const sendsInside = (term: TermId): boolean =>
    terms[term]?.[0] === 'function' &&
    sendingCallsIn(file, bodyOf({ is: 'lambda', file, term }), reading, depth).length > 0;
  if (isOfClient(call, file) || args.some(sendsInside)) return true;
  const callee = terms[calleeTerm];
  // A subclass may override it.
  if (callee?.[0] === 'member' && OWN_OBJECT.has(terms[callee[1]]?.[0] ?? '')) return true;
  if (!restsOnCaller(args, file)) return false;
  const target = file.referentOf(calleeTerm);
  if (target?.is !== 'declaration') return target?.is !== 'external' || callee?.[0] !== 'member';
  const { declarations } = target.file.facts;
  const { signatures, kind, parent } = declarations[target.id]!;
  if (!signatures || declarations[parent]?.kind === 'interface') return kind !== 'class';
  return mayGoOn(reading, depth) && sendingCallsIn(target.file, target.id, reading, depth + 1).length > 0;
}

function restsOnCaller(args: readonly TermId[], file: ResolvedFile): boolean {
  const { terms } = file.facts;
  const { parameters, changes } = Statements.of(file);
  return [...termsWithin(terms, args)].some(
    (id) => parameters.has(id) || changes.has(id) || OWN_OBJECT.has(terms[id]?.[0] ?? ''),
  );
}
