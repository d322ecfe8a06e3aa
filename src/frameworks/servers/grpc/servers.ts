// The code that serves a service: what is registered for it, or what extends its generated base.
import { Flag, hasFlag } from '../../../model/facts.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { handlerStep } from '../../routes/handlers.js';
import { childrenOf, lineageOf, memberOf } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { entriesIn } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { folded, generatedName, hasProtoFiles, serviceName } from './services.js';
import type { ServiceName } from './services.js';

export interface Server extends ServiceName {
  file: string;
  /** The ids of its class, and of those that it has methods from. */
  types: string[];
  /** For an object of functions, by their folded names. */
  handlers?: Record<string, RouteStep>;
  /** It is registered for the URLs of the HTTP annotations. */
  isGateway?: boolean;
}

/** By the name of the call, which holds that of the service, and the place of the server among the arguments. */
const REGISTRATIONS: readonly { name: RegExp; at: number; isGateway?: boolean }[] = [
  { name: /^Register(\w+)HandlerServer$/, at: 2, isGateway: true },
  { name: /^Register(\w+)Server$/, at: 1 },
  { name: /^New(\w+)Handler$/, at: 0 },
  { name: /^add_(\w+)Servicer_to_server$/, at: 0 },
];

/** Connect's `router.service(Cards, server)`, and `addService(CardsService, server)` of grpc-js. */
const NODE_REGISTRATION = /^(service|addService)$/;

/** Java, Kotlin, Python and C#. */
const BASE = /(?:^|\.)(\w+?)(?:(?:Coroutine)?ImplBase|Servicer)$|(?:^|\.)(\w+)\.\2Base$/;

const DEEPEST_EMBEDDING = 4;

export function serversIn(file: ResolvedFile): Server[] {
  const isNode = file.family === 'typescript';
  const registers = (name: string): boolean =>
    isNode ? NODE_REGISTRATION.test(name) : REGISTRATIONS.some((each) => each.name.test(name));
  const isWanted = file.calls.some(({ name }) => registers(name)) && hasProtoFiles(file);
  const registered = isWanted ? readCalls(file, ({ name }) => registers(name), registeredAt) : [];
  return [...registered, ...(isNode ? [] : subclassesIn(file))];
}

function registeredAt({ call, name, scope }: CallSite): Server[] {
  const registration = REGISTRATIONS.find((each) => each.name.test(name));
  const server = call.args[registration?.at ?? 1];
  if (!server) return [];
  const services = registration ? [registration.name.exec(name)![1]!] : nodeServices(call.args[0]!, name);
  const steps = [...entriesIn(server)].map(([key, each]) => [folded(key), handlerStep('handler', each, call)]);
  const served = {
    file: scope.file.path,
    types: typesOf(server, scope, 0),
    ...(steps.length > 0 && { handlers: Object.fromEntries(steps) as Server['handlers'] }),
    ...(registration?.isGateway && { isGateway: true }),
  };
  const isKnown = served.types.length > 0 || steps.length > 0;
  return isKnown ? services.map((service) => ({ ...serviceName(service, scope.file), ...served })) : [];
}

function nodeServices(definition: Value, registration: string): string[] {
  // `proto.Cards.service`, where the file is loaded at run time.
  if (definition.is === 'member' && definition.name === 'service') return [generatedName(definition.owner)];
  const name = generatedName(definition);
  return [registration === 'addService' ? name.replace(/Service$/, '') : name];
}

function typesOf(server: Value, scope: Scope, depth: number): string[] {
  if (server.is !== 'call' || depth > DEEPEST_EMBEDDING) return [];
  return lineageOf(server.callee, scope).flatMap((type) => {
    if (type.is !== 'class') return [];
    const { declarations } = type.file.facts;
    const embedded = childrenOf(type).filter((id) => hasFlag(declarations[id]!, Flag.Embedded));
    const parts = embedded.map((id) => memberOf(server, declarations[id]!.name, scope));
    const own = declarations[type.id]!.kind === 'interface' ? [] : [type.file.symbolAt(type.id)];
    return [...own, ...parts.flatMap((part) => typesOf(part, scope, depth + 1))];
  });
}

function subclassesIn(file: ResolvedFile): Server[] {
  const { declarations, terms } = file.facts;
  const pathOf = (id: number): string => {
    const term = terms[id];
    if (term?.[0] === 'instance') return pathOf(term[1]);
    return term?.[0] === 'member' ? `${pathOf(term[1])}.${term[2]}` : term?.[0] === 'name' ? term[1] : '';
  };
  return declarations.flatMap(({ bases = [] }, id) =>
    bases.flatMap((base) => {
      const match = BASE.exec(pathOf(base));
      if (!match || !hasProtoFiles(file)) return [];
      return { ...serviceName(match[1] ?? match[2]!, file), file: file.path, types: [file.symbolAt(id)] };
    }),
  );
}
