import { fileURLToPath } from 'node:url';
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  inputResponse,
  type ClientCapabilities,
  type InputRequiredResult,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { realFolder } from '../library/root.js';
import type { Engine } from './engine/engine.js';

const LIST_TIMEOUT_MS = 5000;

function foldersOf(roots: readonly { uri: string }[]): string[] {
  return roots.flatMap(({ uri }) => {
    try {
      return realFolder(fileURLToPath(uri)) ?? [];
    } catch {
      // A root on another machine, or under another scheme.
      return [];
    }
  });
}

/**
 * Gives an engine without a root that of the client. The older protocol lets a server ask at any time. Under the
 * newer one, the request must be answered with the question returned here, and the client then sends it again.
 */
export async function adoptClientRoot(
  server: Server,
  { mcpReq: request }: ServerContext,
  engine: Engine,
): Promise<InputRequiredResult | undefined> {
  if (engine.hasRoot) return undefined;
  const envelope: Record<string, unknown> = request.envelope ?? {};
  const declared = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
  if (declared?.roots) {
    if (request.inputResponses === undefined)
      return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
    const response = inputResponse(request.inputResponses, 'roots');
    if (response.kind === 'roots') engine.fallBackOn(foldersOf(response.roots));
  } else if (declared === undefined && server.getClientCapabilities()?.roots) {
    // A client that fails to answer is treated like one without roots.
    const listed = await server.listRoots(undefined, { timeout: LIST_TIMEOUT_MS }).catch(() => undefined);
    engine.fallBackOn(foldersOf(listed?.roots ?? []));
  }
  return undefined;
}
