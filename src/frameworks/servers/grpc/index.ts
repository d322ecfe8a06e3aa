// gRPC and Connect. Each rpc of a service that is served here is a route, at its own URL and at those of its annotations.
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import type { CodeSymbol } from '../../../model/symbols.js';
import type { App, Framework, Route, RouteStep } from '../../framework.js';
import { bySpecificity, PathPattern } from '../../routes/paths/pattern.js';
import { bindingsIn } from './annotations.js';
import type { Binding } from './annotations.js';
import { serversIn } from './servers.js';
import type { Server } from './servers.js';
import { folded, Services } from './services.js';
import type { Service } from './services.js';

export const grpc: Framework<Server[]> = {
  observer: {
    name: 'grpc',
    observe(file) {
      // The routes stand in the file of their service, so that must have findings.
      if (file.path.endsWith('.proto'))
        return file.facts.declarations.some(({ kind }) => kind === 'method') ? [] : undefined;
      const servers = serversIn(file);
      return servers.length > 0 ? servers : undefined;
    },
  },
  assemble(findings, { graph }) {
    const protoFiles = [...findings.keys()].filter((path) => path.endsWith('.proto'));
    const services = new Services(protoFiles, graph);
    const real = [...findings.values()].flat().filter(({ file }) => !graph.file(file)?.test);
    const served = groupBy(real, (server) => services.named(server));
    return { apps: [...served].flatMap(([service, servers]) => (service ? appOf(service, servers, graph) : [])) };
  },
};

function appOf({ name, symbol: { file }, rpcs }: Service, servers: readonly Server[], graph: Graph): App {
  const routes = rpcs.flatMap((rpc) => {
    const routeOf = ({ method, path, parts }: Binding, isGateway: boolean): Route => {
      const own = servers.filter((server) => (server.isGateway ?? false) === isGateway);
      const handlers = (own.length > 0 ? own : servers).flatMap((server) => handlerOf(rpc, server, graph) ?? []);
      const distinct = [...new Map(handlers.map((step) => [step.symbol ?? step, step])).values()];
      const steps = [{ role: 'rpc', label: rpc.name, symbol: rpc.id, file, line: rpc.line }, ...distinct];
      const pattern = new PathPattern(parts, { strictSlash: true });
      return { method, path, pattern, file, line: rpc.line, stepsFor: () => steps };
    };
    const path = `/${name}/${rpc.name}`;
    const own = routeOf({ method: 'POST', path, parts: [{ kind: 'text', text: path }] }, false);
    const source = graph.lines(file).slice(rpc.line - 1, rpc.endLine);
    const annotated = bindingsIn(source.join('\n')).map((binding) => routeOf(binding, true));
    return [{ ...own, naming: { name: rpc.id, namespaces: [] } }, ...annotated];
  });
  return { framework: 'grpc', file, routes: bySpecificity(routes) };
}

function handlerOf(rpc: CodeSymbol, { types, handlers = {} }: Server, graph: Graph): RouteStep | undefined {
  const key = folded(rpc.name);
  if (Object.hasOwn(handlers, key)) return handlers[key];
  const names = new Set([rpc.name, rpc.name[0]!.toLowerCase() + rpc.name.slice(1)]);
  const methods = groupBy(
    [...names].flatMap((name) => graph.symbolsNamed(name)),
    (method) => graph.ownerIdOf(method),
  );
  const [method] = types.flatMap((type) => methods.get(type) ?? []);
  if (!method) return undefined;
  const { id, file, line } = method;
  return { role: 'handler', label: id.slice(id.indexOf('#') + 1), symbol: id, file, line };
}
