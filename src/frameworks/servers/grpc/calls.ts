// A call on the client of a service reaches the route of its rpc, or the rpc itself where it is served elsewhere.
import type { Reference } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { edgePlaceOf, stepTo } from '../../channels/channel.js';
import type { Channel, Sender } from '../../channels/channel.js';
import { readCalls, writtenName } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { labelOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { folded, generatedName, hasProtoFiles, serviceName, Services } from './services.js';
import type { ServiceName } from './services.js';

/** The key is the name of the method. */
type RpcCall = Sender & ServiceName;

const CLIENT_NAME = /client|stub/i;
/** Connect's, which take the service. */
const FACTORY = /^(create(Promise|Callback)?Client|useClient)$/;
/** The type of a client, or the function that makes one. */
const CLIENT =
  /(\w+)Grpc\.new\w*Stub$|(?:^|\.)(?:New)?(\w+?)(?:(?:Promise)?Client(?:Impl)?|(?:Blocking|Future|Coroutine)?Stub)$/;

export const rpcCalls: Channel<RpcCall> = {
  name: 'rpc calls',
  onlyLinks: true,
  hop: 'request',
  read(file) {
    const { references, terms } = file.facts;
    const makesClient = references.some(
      ({ name }) => /Client|Stub/.test(name) && (FACTORY.test(name) || CLIENT.test(name)),
    );
    const isWanted = ({ term }: Reference): boolean => {
      const call = terms[term];
      const method = terms[call?.[0] === 'call' ? call[1] : NONE];
      if (method?.[0] !== 'member' || terms[method[1]]?.[0] === 'module') return false;
      return makesClient || CLIENT_NAME.test(writtenName(method[1], file));
    };
    return file.calls.some(isWanted) && hasProtoFiles(file)
      ? { senders: readCalls(file, isWanted, callAt) }
      : undefined;
  },
  connect({ senders }, { graph, routes }) {
    if (senders.length === 0) return [];
    const services = new Services(
      graph.sourcePaths().filter((path) => path.endsWith('.proto')),
      graph,
    );
    return senders.flatMap((sender) => {
      // C# adds `Async` to the name.
      const names = [folded(sender.key), folded(sender.key.replace(/Async$/, ''))];
      const rpcs = services.named(sender)?.rpcs ?? [];
      const [rpc] = names.flatMap((wanted) => rpcs.filter(({ name }) => folded(name) === wanted));
      if (!rpc || graph.file(sender.at.file)?.generated) return [];
      const { id, file } = routes.named(rpc.id, undefined)[0] ?? rpc;
      return { senders: [sender], steps: [stepTo(id, file)] };
    });
  },
};

function callAt({ owner, name, scope, statement }: CallSite): RpcCall[] {
  const client = owner && serviceOf(owner);
  if (!client) return [];
  const { file } = scope;
  return [{ key: name, at: edgePlaceOf(file, statement), ...serviceName(client.service, client.madeIn ?? file) }];
}

function serviceOf(client: Value): { service: string; madeIn?: ResolvedFile } | undefined {
  for (const call of [client, client.via]) {
    if (call?.is !== 'call') continue;
    const [{ callee, args }, madeIn] = [call, call.made?.scope.file];
    if (FACTORY.test(generatedName(callee))) return args[0] && { service: generatedName(args[0]), madeIn };
    const match = CLIENT.exec(labelOf(callee));
    if (match) return { service: match[1] ?? match[2]!, madeIn };
    // `stub.withDeadline(…)` gives a stub.
    if (callee.is === 'member' && callee.name.startsWith('with')) return serviceOf(callee.owner);
  }
  return undefined;
}
