import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type InputRequiredResult,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { textResult, type CallContext } from '../compat/tool-set.js';
import { chooseByName } from '../library/choose.js';
import type { Workspace } from '../library/workspace.js';
import { messageOf } from '../model/errors.js';
import { adoptClientRoot } from './client-roots.js';
import { progressReporter } from './progress.js';
import type { Offer } from './tool-sets.js';

type Attend = <Result>(
  request: ServerContext,
  work: (context: CallContext) => Promise<Result>,
) => Promise<Result | InputRequiredResult>;

function serveTools(server: Server, { tools, unknownTool }: Offer, attend: Attend): void {
  server.setRequestHandler('tools/list', () => ({
    tools: tools.map(({ call: _call, ...head }) => ({ ...head, annotations: { readOnlyHint: true } })),
  }));
  server.setRequestHandler('tools/call', async ({ params }, request) => {
    if (unknownTool && !tools.some(({ name }) => name === params.name)) return { ...unknownTool(params.name) };
    try {
      const tool = chooseByName('tool', params.name, tools);
      return await attend(request, async (context) => {
        const { cause: _cause, ...result } = await tool.call(params.arguments ?? {}, context);
        return result;
      });
    } catch (error) {
      return { ...textResult(messageOf(error)), isError: true };
    }
  });
}

function serveResources(server: Server, { resources }: Offer, attend: Attend): void {
  server.setRequestHandler('resources/list', () => ({ resources: resources.flatMap((each) => each.fixed) }));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: resources.flatMap((each) => each.templates),
  }));
  server.setRequestHandler('resources/read', ({ params: { uri } }, request) =>
    attend(request, async (context) => {
      for (const each of resources) {
        const content = await each.read(uri, context);
        if (content !== undefined) return { contents: [{ uri, ...content }] };
      }
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown resource: ${uri}`);
    }),
  );
}

export function createServer(offer: Offer, workspace: Workspace): Server {
  const hasResources = offer.resources.length > 0;
  const server = new Server(
    { name: 'trigpoint', version: PACKAGE_VERSION },
    { capabilities: { tools: {}, ...(hasResources && { resources: {} }) }, instructions: offer.instructions },
  );
  const attend: Attend = async (request, work) => {
    const question = await adoptClientRoot(server, request, workspace);
    if (question !== undefined) return question;
    const { onProgress, stop } = progressReporter(request);
    try {
      return await workspace.during(() => work({ projects: workspace, signal: request.mcpReq.signal, onProgress }));
    } finally {
      stop();
    }
  };
  serveTools(server, offer, attend);
  if (hasResources) serveResources(server, offer, attend);
  return server;
}
