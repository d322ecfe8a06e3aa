// Links the requests of JavaScript and TypeScript to their routes.
import type { Reference } from '../../../model/facts.js';
import type { CodeSymbol } from '../../../model/symbols.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteTable } from '../../routes/table.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { isCode } from '../../values/value.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Sender } from '../channel.js';
import { clientCallsOf, sentByClient } from './clients.js';
import { commonPathOf, pathsOf } from './urls.js';
import { pathArgumentOf, sentByObject, sentToPath, wrapperCallsOf } from './wrappers.js';

export interface HttpRequest extends Sender {
  /** Absent where it is computed. */
  method?: string;
}

/** Its key is the path, with what conditions choose as unknown. It is empty where that leaves nothing. */
interface ClientRequest extends HttpRequest {
  /** The path for each way through those conditions. */
  paths: string[];
  /** The conditions may be those of a wrapper, of whose ways this caller takes only one. */
  isWrapped: boolean;
}

export const requests: Channel<ClientRequest> = {
  name: 'requests',
  hop: 'request',
  read(file) {
    if (file.family !== 'typescript') return undefined;
    const [mayBeOfClient, mayBeOfWrapper] = [clientCallsOf(file), wrapperCallsOf(file)];
    const isWanted = (call: Reference): boolean =>
      pathArgumentOf(file, call) >= 0 || mayBeOfClient(call) || mayBeOfWrapper(call);
    return { senders: readCalls(file, isWanted, (site) => requestsAt(site, file)) };
  },
  connect: ({ senders }, { routes }) =>
    senders.map((request) => ({
      senders: [request],
      steps: routesOf(request, routes).map(({ id, file }) => stepTo(id, file)),
    })),
};

function requestsAt(site: CallSite, file: ResolvedFile): ClientRequest[] {
  const { call, statement } = site;
  const path = call.args[pathArgumentOf(file, statement)];
  const isWrapped = isCode(call.callee);
  const sent = path ? sentToPath(site, path) : isWrapped ? sentByObject(site) : sentByClient(site);
  const found = sent.flatMap((sending): ClientRequest[] => {
    const [key = '', paths] = [commonPathOf(sending), pathsOf(sending)];
    if (key === '' && paths.length === 0) return [];
    return [{ key, paths, method: sending.method, isWrapped, at: edgePlaceOf(file, statement) }];
  });
  // A wrapper may send its request again, as after it has renewed a token.
  return [...new Map(found.map((request) => [JSON.stringify(request), request])).values()];
}

function routesOf({ key, paths, method, isWrapped, at }: ClientRequest, routes: RouteTable): CodeSymbol[] {
  const reached = paths.map((path) => routes.reachedBy(path, method, at.file)).filter((some) => some.length > 0);
  if (reached.length === 0) return paths.includes(key) ? [] : routes.reachedBy(key, method, at.file);
  const all = [...new Set(reached.flat())];
  return isWrapped && all.length > reached[0]!.length ? [] : all;
}
