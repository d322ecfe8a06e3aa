// Links the requests of JavaScript and TypeScript to their routes.
import type { Reference } from '../../../model/facts.js';
import type { CodeSymbol } from '../../../model/symbols.js';
import type { RouteTable } from '../../routes/table.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { Statements } from '../../values/statements.js';
import { isCode } from '../../values/value.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Sender } from '../channel.js';
import { isOfClient, sentByClient } from './clients.js';
import type { Sending } from './clients.js';
import { isOnWrapper, mayNamePath, pathArgumentOf } from './relevance.js';
import { commonPathOf, isLeftToCallers, pathsOf } from './urls.js';
import { namedPathOf, sentByArguments, sentByObject, sentToPath } from './wrappers.js';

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
  isLocal: Sending['isLocal'];
}

export const requests: Channel<ClientRequest> = {
  name: 'requests',
  family: 'typescript',
  onlyLinks: true,
  onlyToRoutes: true,
  hop: 'request',
  read(file) {
    // Tests mock what wrappers send.
    const isTest = file.facts.declarations.some(({ kind }) => kind === 'test');
    const isWanted = (call: Reference): boolean =>
      pathArgumentOf(file, call) >= 0 ||
      isOfClient(call, file) ||
      (!isTest && (mayNamePath(call, file) || isOnWrapper(call, file)));
    // The names of the file's functions that leave the end of a path to their callers.
    const open = new Set<string | undefined>();
    const own = readCalls(file, isWanted, (site) => {
      const sent = sentAt(site);
      const around = Statements.of(file).functionAround(site.statement.from);
      if (sent.some(isLeftToCallers)) open.add(file.facts.declarations[around]?.name);
      return requestsAt(site, sent);
    });
    const isOfOpen = (call: Reference): boolean => open.has(call.name) && pathArgumentOf(file, call) < 0;
    const all = [...own, ...readCalls(file, isOfOpen, (site) => requestsAt(site, sentByArguments(site)))];
    // A wrapper may send its request again, as after it has renewed a token.
    return { senders: [...new Map(all.map((request) => [JSON.stringify(request), request])).values()] };
  },
  connect: ({ senders }, { routes }) =>
    senders.map((request) => ({
      senders: [request],
      steps: routesOf(request, routes).map(({ id, file }) => stepTo(id, file)),
    })),
};

function sentAt(site: CallSite): Sending[] {
  const { call, scope, statement } = site;
  const path = call.args[pathArgumentOf(scope.file, statement)] ?? namedPathOf(site);
  return path ? sentToPath(site, path) : isCode(call.callee) ? sentByObject(site) : sentByClient(site);
}

function requestsAt({ call, scope, statement }: CallSite, sent: readonly Sending[]): ClientRequest[] {
  return sent.flatMap((sending) => {
    const [key = '', paths] = [commonPathOf(sending), pathsOf(sending)];
    if (key === '' && paths.length === 0) return [];
    // Choices that the caller writes into its argument are its own.
    const isWrapped = isCode(call.callee) && !call.args[0]?.choices;
    return {
      key,
      paths,
      method: sending.method,
      isWrapped,
      isLocal: sending.isLocal,
      at: edgePlaceOf(scope.file, statement),
    };
  });
}

function routesOf({ key, paths, method, isWrapped, isLocal, at }: ClientRequest, routes: RouteTable): CodeSymbol[] {
  const reachedBy = (path: string): CodeSymbol[] => routes.reachedBy(path, method, at.file, isLocal);
  const reached = paths.map(reachedBy).filter((some) => some.length > 0);
  if (reached.length === 0) return paths.includes(key) ? [] : reachedBy(key);
  const all = [...new Set(reached.flat())];
  return isWrapped && all.length > reached[0]!.length ? [] : all;
}
