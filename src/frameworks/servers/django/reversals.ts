import type { Reference } from '../../../model/facts.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { edgePlaceOf, stepTo } from '../../channels/channel.js';
import type { Channel } from '../../channels/channel.js';
import type { HttpRequest } from '../../channels/http/requests.js';
import { VERBS } from '../../routes/by-calls/kind.js';
import { readCalls } from '../../values/sites.js';
import { argumentOf, calledName } from '../../values/value.js';

/** A request whose URL is made from the name of its route: `client.post(reverse('login'))`. */
export const reversals: Channel<HttpRequest> = {
  name: 'django reversals',
  family: 'python',
  onlyLinks: true,
  hop: 'request',
  read: (file) => ({ senders: reversalsIn(file) }),
  connect: ({ senders }, { graph, routes }) =>
    senders
      // Elsewhere `reverse` makes a link or a redirect, which calls nothing.
      .filter(({ at }) => graph.file(at.file)?.test)
      .map((sender) => ({
        senders: [sender],
        steps: routes.named(sender.key, sender.method).map(({ id, file }) => stepTo(id, file)),
      })),
};

function reversalsIn(file: ResolvedFile): HttpRequest[] {
  const calls = file.calls.filter(({ name }) => name === 'reverse' || name === 'reverse_lazy');
  if (calls.length === 0) return [];
  const firstArgument = ({ term }: Reference): TermId | undefined => (file.facts.terms[term] as TermOf<'call'>)[2][0];
  const verbs = new Map(
    file.calls.filter(({ name }) => VERBS.includes(name)).map((each) => [firstArgument(each), each.name]),
  );
  const wanted = new Set(calls);
  return readCalls(
    file,
    (call) => wanted.has(call),
    ({ call, statement }): HttpRequest[] => {
      const name = argumentOf(call, 'viewname', 0);
      if (name?.is !== 'text' || !/^(django|rest_framework)\b/.test(calledName(call))) return [];
      return [{ key: name.text, method: verbs.get(statement.term)?.toUpperCase(), at: edgePlaceOf(file, statement) }];
    },
  );
}
