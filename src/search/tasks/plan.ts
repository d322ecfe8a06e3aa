import type { QueryForm } from '../../model/api.js';
import { compileQuery } from '../forms/compile.js';
import { detectForms, mayBeCodeName } from '../forms/detect.js';
import type { Matcher } from '../forms/matcher.js';
import { QueryError } from '../forms/query-error.js';
import type { Grammar } from '../grammars.js';
import type { Plan, QueryText } from '../workers/protocol.js';

let compiled = { query: '', matchers: new Map<string, Matcher>() };

/** A search arrives in many batches, so the matchers of the latest query are kept. */
export async function matcherFor(query: string, form: QueryForm, grammar: Grammar): Promise<Matcher> {
  if (compiled.query !== query) {
    for (const matcher of compiled.matchers.values()) matcher.dispose?.();
    compiled = { query, matchers: new Map() };
  }
  const key = `${form} ${grammar}`;
  if (!compiled.matchers.has(key)) compiled.matchers.set(key, await compileQuery(query, form, grammar));
  return compiled.matchers.get(key)!;
}

async function planForm({ query, form }: QueryText, grammars: readonly Grammar[]): Promise<Plan> {
  const forms = form ? new Map(grammars.map((grammar) => [grammar, form])) : await detectForms(query, grammars);
  const plan: Plan = { forms: {}, refused: [] };
  const doubts: (string | undefined)[] = [];
  let closest: QueryError | undefined;
  for (const [grammar, candidate] of forms) {
    try {
      doubts.push((await matcherFor(query, candidate, grammar)).doubt);
      plan.forms[grammar] = candidate;
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      plan.refused.push({ grammar, message: error.message, missingPack: error.name === 'MissingPack' });
      if (!closest || error.progress > closest.progress) closest = error;
    }
  }
  if (!closest || doubts.length > 0) return { ...plan, doubt: doubts.includes(undefined) ? undefined : doubts[0] };
  // The query may be meant for the language whose pack is missing.
  const advice = plan.refused.flatMap(({ missingPack, message }) => (missingPack ? [message] : []));
  const hint = form === undefined && closest.mayBeCode ? ['If the query is code, set form to "pattern".'] : [];
  throw new QueryError([...new Set([closest.message, ...hint, ...advice])].join('\n'));
}

/** Throws where the query suits none of the grammars. */
export async function planQuery({ query, form }: QueryText, grammars: readonly Grammar[]): Promise<Plan> {
  try {
    return await planForm({ query, form }, grammars);
  } catch (error) {
    if (form || !(error instanceof QueryError) || !(await mayBeCodeName(query))) throw error;
    return { ...(await planForm({ query, form: 'pattern' }, grammars)), doubt: error.message };
  }
}
