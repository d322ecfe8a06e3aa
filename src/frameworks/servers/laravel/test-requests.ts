import type { TermId } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { edgePlaceOf, stepTo } from '../../channels/channel.js';
import type { Channel } from '../../channels/channel.js';
import type { HttpRequest } from '../../channels/http/requests.js';
import { readCalls } from '../../values/sites.js';
import { calledName, textOf, UNKNOWN } from '../../values/value.js';

const SENDS = /^(?:(get|post|put|patch|delete|options|head)(?:Json)?|json|call)$/;
const SETS_UP = /^(?:actingAs|as[A-Z]|be$|with|from$|following|login|signIn)/;

/** What a test sends to its application: `$this->getJson('/api/songs')`, `$this->post(route('login'))`. */
export const testRequests: Channel<HttpRequest & { isName?: boolean }> = {
  name: 'laravel requests',
  family: 'php',
  onlyLinks: true,
  hop: 'request',
  read(file) {
    if (!/(?:^|\/)tests?\//i.test(file.path)) return undefined;
    const senders = readCalls(
      file,
      (call) => SENDS.test(call.name) && isOfTestCase(call.term, file),
      ({ name, call, statement }) => {
        const verb = SENDS.exec(name)![1];
        const [given = UNKNOWN, url = UNKNOWN] = verb ? [undefined, call.args[0]] : call.args;
        const request = { method: (verb ?? textOf(given)).toUpperCase(), at: edgePlaceOf(file, statement) };
        if (url.is === 'call' && calledName(url) === 'route')
          return [{ ...request, key: textOf(url.args[0] ?? UNKNOWN), isName: true }];
        const isPath = url.is === 'text' && /^[\w/]/.test(url.text) && !url.text.includes('://');
        return isPath ? [{ ...request, key: url.text.replace(/^\/?/, '/') }] : [];
      },
    );
    return { senders: senders.filter(({ method }) => method !== UNKNOWN_TEXT) };
  },
  connect: ({ senders }, { routes }) =>
    senders.map((sender) => {
      const { key, method, at, isName } = sender;
      const reached = isName ? routes.named(key, method) : routes.reachedBy(key, method, at.file);
      // A fallback serves whatever could not be worked out.
      const meant = reached.filter(({ name }) => /\/\w/.test(name) || !name.includes('{'));
      return { senders: [sender], steps: meant.map(({ id, file }) => stepTo(id, file)) };
    }),
};

/** On `$this`, which has no term in a test of Pest, or by a function of Pest; perhaps after calls that set the request up. */
function isOfTestCase(call: TermId, file: ResolvedFile): boolean {
  const callee = file.expression(call).asCall()?.callee.asMember();
  const owner = callee?.owner.term;
  if (owner?.[0] === 'space') return owner[1] === 'Pest.Laravel';
  if (owner?.[0] !== 'call') return callee !== undefined && (owner === undefined || owner[0] === 'self');
  return SETS_UP.test(file.expression(owner[1]).asMember()?.name ?? '') && isOfTestCase(callee!.owner.id, file);
}
