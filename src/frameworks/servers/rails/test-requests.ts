import { edgePlaceOf, stepTo } from '../../channels/channel.js';
import type { Channel } from '../../channels/channel.js';
import type { HttpRequest } from '../../channels/http/requests.js';
import { readCalls } from '../../values/sites.js';
import { BLOCK } from './walk.js';

const SENDS = /^(?:get|post|put|patch|delete|head|visit)$/;

/** What a test sends to its application by a path: `post '/plots'`, `visit '/login'`. */
export const railsRequests: Channel<HttpRequest> = {
  name: 'rails requests',
  family: 'ruby',
  onlyLinks: true,
  hop: 'request',
  read(file) {
    if (!/(?:^|\/)(?:test|spec)\//.test(file.path)) return undefined;
    const senders = readCalls(
      file,
      ({ name, term }) => {
        const callee = SENDS.test(name) ? file.expression(term).asCall()?.callee.term : undefined;
        return callee?.[0] === 'member' && callee[3] === 'value';
      },
      ({ name, call: { args, keywords }, statement }) => {
        const [url] = args;
        // With a block or a target, the call declares a route.
        if (url?.is !== 'text' || !url.text.startsWith('/') || keywords.has(BLOCK) || keywords.has('to')) return [];
        return [
          { key: url.text, method: name === 'visit' ? 'GET' : name.toUpperCase(), at: edgePlaceOf(file, statement) },
        ];
      },
    );
    return { senders };
  },
  connect: ({ senders }, { routes }) =>
    senders.map((sender) => ({
      senders: [sender],
      steps: routes.reachedBy(sender.key, sender.method, sender.at.file).map(({ id, file }) => stepTo(id, file)),
    })),
};
