// The application's own functions around a client. They are run with each caller's path or object, so that each caller
// reaches its own route.
import type { Reference } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { Term, TermId } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { argumentsKey, codeOfBody, isRunning, scopeOfCall } from '../../values/calls.js';
import { scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCall } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { bodyOf, Statements } from '../../values/statements.js';
import { entryOf, isCode, textOf, variantsOf } from '../../values/value.js';
import type { Call, Code, Value } from '../../values/value.js';
import { sentByClient, VERB } from './clients.js';
import type { Sending } from './clients.js';
import { pathsOf } from './urls.js';

const DEEPEST_WRAPPER = 6;

/** What a class around a client, or an object of one, is mostly called. */
const WRAPPER_NAME = /(service|api|client|resource|http)s?$/i;

/** Which of the first two arguments is written as a path, or as `{ url }`. It is asked of every call, so it follows nothing. */
export function pathArgumentOf({ facts: { terms } }: ResolvedFile, { term, name }: Reference): number {
  const call = terms[term];
  // A call with a function registers a route.
  if (call?.[0] !== 'call' || terms[call[2].at(-1)!]?.[0] === 'function') return -1;
  const [first = NONE, second = NONE] = call[2];
  if (isPath(terms, first, VERB.test(name) || /fetch|request/i.test(name))) return 0;
  return VERB.test(literalOf(terms[first]).toLowerCase()) && isPath(terms, second, true) ? 1 : -1;
}

function isPath(terms: readonly Term[], id: TermId, mayBeRelative: boolean): boolean {
  const term = terms[id];
  if (term?.[0] === 'object') return isPath(terms, term[2][term[1].indexOf('url')] ?? NONE, true);
  const parts = term?.[0] === 'concat' ? term[1].map((part) => literalOf(terms[part])) : [literalOf(term)];
  return parts[0]!.startsWith('/') || (mayBeRelative && parts.some((part) => part.includes('/')));
}

function literalOf(term: Term | undefined): string {
  return term?.[0] === 'literal' && term[1] === 'String' ? term[2] : '';
}

/** What the called function sends to the path that it is given. */
export function sentToPath(site: CallSite, argument: Value): Sending[] {
  const textsOf = (value: Value): string[] =>
    variantsOf(entryOf(value, 'url') ?? value).map((parts) => parts.map(textOf).join(''));
  const paths = textsOf(argument);
  const holdsPath = (value: Value): boolean => textsOf(value).some((each) => paths.some((path) => each.includes(path)));
  return sentBy(site, ({ args }) => args.some(holdsPath), 0).filter(({ url }) => holdsPath(url));
}

/** A quick test for calls of a wrapper's methods. Tests mock what those send. */
export function wrapperCallsOf(file: ResolvedFile): (call: Reference) => boolean {
  const { references, declarations, terms } = file.facts;
  const hasWrapper =
    references.some(({ kind, name }) => (kind === 'import' || kind === 'extends') && WRAPPER_NAME.test(name)) &&
    !declarations.some(({ kind }) => kind === 'test');
  return ({ term }) => {
    const call = hasWrapper ? terms[term] : undefined;
    const method = call?.[0] === 'call' && terms[call[1]]?.[0] === 'member' && file.expression(call[1]).symbol();
    return !!method && WRAPPER_NAME.test(/(\w+)\.[^.]+$/.exec(method)?.[1] ?? '');
  };
}

/** What a method sends because of the object that it is called on: one of a subclass, or one made with a path. */
export function sentByObject(site: CallSite): Sending[] {
  const { call, scope } = site;
  const { callee } = call;
  if (callee.is !== 'function' || callee.self?.is !== 'call') return [];
  const { self } = callee;
  const alone = codeOfBody(callee.id, scopeIn(callee.file, undefined, scope));
  const classOf = (object: Value | undefined): string | undefined =>
    object?.is === 'call' && object.callee.is === 'class' ? object.callee.file.symbolAt(object.callee.id) : undefined;
  if (classOf(self) === classOf(alone.self) && argumentsKey(self) === '') return [];
  const sentOn = (method: Code): Sending[] => {
    const isOnObject = (inner: Call): boolean =>
      isCode(inner.callee) && classOf(inner.callee.self) === classOf(method.self);
    const passesText = ({ args }: Call): boolean =>
      args.some((each) => textOf(entryOf(each, 'url') ?? each).includes('/'));
    return sentBy({ ...site, call: { ...call, callee: method } }, (inner) => isOnObject(inner) || passesText(inner), 0);
  };
  const sent = sentOn(callee);
  // What it sends on any object is its own request.
  const always = new Set(sent.length > 0 ? sentOn(alone).flatMap(pathsOf) : []);
  return sent.filter((each) => !pathsOf(each).every((path) => always.has(path)));
}

function sentBy(site: CallSite, isFollowed: (call: Call) => boolean, depth: number): Sending[] {
  const { call, scope } = site;
  // A dependency's wrapper, as in `retry(send)(url)`, passes the call on.
  const callee = call.callee.is === 'call' ? call.callee.args.find(isCode) : call.callee;
  const sent = isCode(call.callee) ? [] : sentByClient(site);
  if (sent.length > 0 || !isCode(callee)) return sent;
  if (depth >= DEEPEST_WRAPPER || isRunning(callee, scope) || !isFollowed(call)) return [];
  const sentIn = (code: Code, run: Scope): Sending[] =>
    (Statements.of(code.file).callsByBody.get(bodyOf(code)) ?? []).flatMap((statement) =>
      readCall(statement, run, (inner) => [
        ...sentBy(inner, isFollowed, depth + 1),
        // `retry(() => fetch(url))`
        ...inner.call.args.flatMap((each) =>
          each.is === 'lambda' && each.closure === run.frame ? sentIn(each, scopeOfCall(each, undefined, run)) : [],
        ),
      ]),
    );
  return sentIn(callee, scopeOfCall(callee, call, scope));
}
