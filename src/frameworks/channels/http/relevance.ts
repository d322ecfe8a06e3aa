// Quick tests for what may send a request. They ask the resolver, and work out no value.
import type { Reference } from '../../../model/facts.js';
import { termParts, termsWithin } from '../../../model/term-parts.js';
import { NONE } from '../../../model/terms.js';
import type { Term, TermId, TermOf } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile, Trait } from '../../../resolve/index.js';
import { currentReading, mayGoOn, remembered } from '../../values/reading.js';
import type { Reading } from '../../values/reading.js';
import { writtenName } from '../../values/sites.js';
import { bodyOf, Statements } from '../../values/statements.js';
import type { BodyId, Statement } from '../../values/statements.js';
import { isOfClient, VERB } from './clients.js';

const OWN_OBJECT = new Set(['self', 'receiver', 'super']);

const PATH_TERMS = new Set(['literal', 'concat', 'union', 'object']);
const NAMING_TERMS = new Set(['declared', 'member', 'call']);

const SENDING_NAME = /^(get|post|put|patch|delete|head|options)(Form)?$|^api|fetch|request/i;

/** What an object around a client is mostly called. */
const WRAPPER_NAME = /(service|api|client|resource|http)s?$/i;

/** Which of the first two arguments is written as a path, or as `{ url }`. It is asked of every call, so it follows nothing. */
export function pathArgumentOf(file: ResolvedFile, { term, name }: Reference): number {
  const { terms } = file.facts;
  const call = terms[term];
  // A call with a function registers a route.
  if (call?.[0] !== 'call' || terms[call[2].at(-1)!]?.[0] === 'function') return -1;
  const [first = NONE, second = NONE] = call[2];
  if (!PATH_TERMS.has(terms[first]?.[0] ?? '')) return -1;
  const callee = terms[call[1]];
  const isSending = SENDING_NAME.test(name);
  const isOnClient = isSending && callee?.[0] === 'member' && WRAPPER_NAME.test(writtenName(callee[1], file));
  if (VERB.test(literalOf(terms[first]).toLowerCase()) && isPath(terms, second, /\//)) return 1;
  // The more the call looks like a request, the less its argument must look like a path.
  return isPath(terms, first, isOnClient || name === 'api' ? /\w/ : isSending ? /\// : /^\//) ? 0 : -1;
}

/** A call like `api.get(routes.users)`, whose path may come from a constant or a function. */
export function mayNamePath({ term, name }: Reference, file: ResolvedFile): boolean {
  const { terms } = file.facts;
  const call = VERB.test(name) ? terms[term] : undefined;
  const callee = call?.[0] === 'call' && NAMING_TERMS.has(terms[call[2][0] ?? NONE]?.[0] ?? '') && terms[call[1]];
  return !!callee && callee[0] === 'member' && WRAPPER_NAME.test(writtenName(callee[1], file));
}

function isPath(terms: readonly Term[], id: TermId, sign: RegExp): boolean {
  const term = terms[id];
  if (term?.[0] === 'object') return isPath(terms, term[2][term[1].indexOf('url')] ?? NONE, /\//);
  if (term?.[0] === 'union') return term[1].some((option) => isPath(terms, option, sign));
  const parts = term?.[0] === 'concat' ? term[1] : [id];
  return sign.test(parts.map((part) => literalOf(terms[part]) || UNKNOWN_TEXT).join(''));
}

function literalOf(term: Term | undefined): string {
  return term?.[0] === 'literal' && term[1] === 'String' ? term[2] : '';
}

/** A file whose methods make a path from their object, or hand what it holds to a client: `http.get(this.url)`. */
export const SENDS_BY_OBJECT: Trait = {
  name: 'sends by object',
  test: ({ terms, references }) =>
    terms.some((term, id) => term[0] === 'concat' && isPath(terms, id, /^\S*\/\S*$/) && mayBeOwnUrl(terms, id)) ||
    references.some(({ kind, name, term }) => {
      const call = kind === 'call' && SENDING_NAME.test(name) ? terms[term] : undefined;
      return call?.[0] === 'call' && call[2].slice(0, 2).some((id) => mayBeOwnUrl(terms, id));
    }),
};

/** `this.url`, `this.url(id)`, or a text that is put together from the object. */
function mayBeOwnUrl(terms: readonly Term[], id: TermId): boolean {
  const term = terms[id];
  const isOwn = (part: TermId): boolean => OWN_OBJECT.has(terms[part]?.[0] ?? '');
  if (term?.[0] === 'member') return isOwn(term[1]);
  if (term?.[0] === 'call' || term?.[0] === 'local')
    return mayBeOwnUrl(terms, (term[0] === 'local' ? term[2] : undefined) ?? term[1]);
  if (term?.[0] === 'object') return mayBeOwnUrl(terms, term[2][term[1].indexOf('url')] ?? NONE);
  return /^(concat|binary|union|new)$/.test(term?.[0] ?? '') && [...termsWithin(terms, [id])].some(isOwn);
}

/** A quick test for a call on an object of such a class, or of one derived from it. */
export function isOnWrapper({ term }: Reference, file: ResolvedFile): boolean {
  const call = file.facts.terms[term];
  const method = call?.[0] === 'call' ? file.facts.terms[call[1]] : undefined;
  if (method?.[0] !== 'member' || !file.typeHasTrait(method[1], SENDS_BY_OBJECT)) return false;
  const target = file.referentOf((call as TermOf<'call'>)[1]);
  return target?.is === 'declaration' && sendingCallsIn(target.file, target.id, currentReading()).length > 0;
}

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
  const isOwn = callee?.[0] === 'member' && OWN_OBJECT.has(terms[callee[1]]?.[0] ?? '');
  if (!isOwn && !restsOnCaller(args, file)) return false;
  const target = file.referentOf(calleeTerm);
  if (target?.is !== 'declaration') return target?.is !== 'external' || callee?.[0] !== 'member';
  const { declarations } = target.file.facts;
  const { signatures, kind, parent } = declarations[target.id]!;
  if (!signatures || declarations[parent]?.kind === 'interface') return kind !== 'class';
  // A method that does nothing, or only throws, is there to be overridden.
  if (kind === 'method' && (Statements.of(target.file).callsByBody.get(target.id)?.length ?? 0) < 2) return true;
  return mayGoOn(reading, depth) && sendingCallsIn(target.file, target.id, reading, depth + 1).length > 0;
}

/** Whether some arguments may hold what the function is given. What it has waited for, such as a response, does not. */
function restsOnCaller(args: readonly TermId[], file: ResolvedFile): boolean {
  const { terms } = file.facts;
  const { parameters, changes } = Statements.of(file);
  const reached = new Set(args);
  for (const id of reached) {
    const term = terms[id];
    if (!term || (term[0] === 'unwrap' && term[2] === 'awaited')) continue;
    if (parameters.has(id) || OWN_OBJECT.has(term[0])) return true;
    termParts(term, { term: (part) => reached.add(part), declaration: () => reached });
    for (const change of changes.get(id) ?? []) reached.add(change.term);
  }
  return false;
}
