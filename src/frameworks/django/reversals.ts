import type { ResolvedFile } from '../../resolve/index.js';
import type { NamedRequest } from '../framework.js';
import { VERBS } from '../python/registrations.js';
import { calledExport } from '../shared/packages.js';

/** The calls of `reverse`, each with the method of the request that it stands in: `client.post(reverse('login'))`. */
export function reversalsIn(file: ResolvedFile): NamedRequest[] | undefined {
  const calls = file.calls.filter(({ name }) => name === 'reverse' || name === 'reverse_lazy');
  if (calls.length === 0) return undefined;
  const { terms } = file.facts;
  const requests = file.calls.filter(({ name }) => VERBS.includes(name));
  const found = calls.flatMap(({ term, name: written, from, line, col, flags }): NamedRequest[] => {
    const call = file.expression(term);
    const { args, keywords } = call.asCall()!;
    const name = (args[0] ?? keywords.get('viewname'))?.text();
    if (name === undefined || calledExport(call, /^(django|rest_framework)\b/) === undefined) return [];
    const request = requests.findLast((each) => {
      const outer = terms[each.term];
      return each.from === from && each.line <= line && outer?.[0] === 'call' && outer[2][0] === term;
    });
    const at = { from: file.symbolAt(from), name: written, file: file.path, line, col, flags };
    return [{ name, method: request?.name.toUpperCase(), at }];
  });
  return found.length > 0 ? found : undefined;
}
