import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type InputRequiredResult,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { errorResult } from '../compat/tool-set.js';
import { chooseByName } from '../library/choose.js';
import { messageOf } from '../model/errors.js';
import type { WorkOptions } from '../model/project.js';
import { quote } from '../tools/arguments.js';
import type { Engine } from './engine/engine.js';
import { adoptClientRoot } from './client-roots.js';
import { progressReporter } from './progress.js';
import type { Offer } from './tool-sets.js';

type Attend = <Result>(
  request: ServerContext,
  work: (options: WorkOptions) => Promise<Result>,
) => Promise<Result | InputRequiredResult>;

function serveTools(server: Server, { tools, unknownTool }: Offer, engine: Engine, attend: Attend): void {
  server.setRequestHandler('tools/list', () => ({
    tools: tools.map(({ call: _call, ...head }) => ({ ...head, annotations: { readOnlyHint: true } })),
  }));
  server.setRequestHandler('tools/call', async ({ params }, request) => {
    if (unknownTool && !tools.some(({ name }) => name === params.name)) return { ...unknownTool(params.name) };
    try {
      const { name } = chooseByName('tool', params.name, tools);
      const args = params.arguments ?? {};
      return await attend(request, async (options) => ({
        ...(await engine.ask({ kind: 'tool', name, args }, options)),
      }));
    } catch (error) {
      return { ...errorResult(messageOf(error)) };
    }
  });
}

function serveResources(server: Server, { resources }: Offer, engine: Engine, attend: Attend): void {
  server.setRequestHandler('resources/list', () => ({ resources: resources.flatMap((each) => each.fixed) }));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: resources.flatMap((each) => each.templates),
  }));
  server.setRequestHandler('resources/read', ({ params: { uri } }, request) =>
    attend(request, async (options) => {
      const content = await engine.ask({ kind: 'resource', uri }, options);
      if (content !== undefined) return { contents: [{ uri, ...content }] };
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown resource: ${quote(uri)}`);
    }),
  );
}

export function createServer(offer: Offer, engine: Engine): Server {
  const hasResources = offer.resources.length > 0;
  const server = new Server(
    { name: 'trigpoint', version: PACKAGE_VERSION },
    { capabilities: { tools: {}, ...(hasResources && { resources: {} }) }, instructions: offer.instructions },
  );
  const attend: Attend = async (request, work) => {
    const question = await adoptClientRoot(server, request, engine);
    if (question !== undefined) return question;
    const { onProgress, stop } = progressReporter(request);
    try {
      return await work({ signal: request.mcpReq.signal, onProgress });
    } finally {
      stop();
    }
  };
  serveTools(server, offer, engine, attend);
  if (hasResources) serveResources(server, offer, engine, attend);
  return server;
}
