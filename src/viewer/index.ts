import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Failure, messageOf, UsageError } from '../model/errors.js';
import type { Project } from '../model/project.js';
import { holdsToken, refusalOf, SAFETY_HEADERS } from './guards.js';
import { parsePlace } from './place.js';
import { askScene, search } from './scenes/index.js';

const LOOPBACK = '127.0.0.1';
const LONGEST_QUERY = 200;
const NO_TOKEN = 'The token is missing or out of date. Open the whole address that trigpoint view printed.';
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
};

interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
}

interface Viewer {
  /** It holds the token, without which no data is served. */
  url: string;
  close(): Promise<void>;
}

function json(value: unknown, status = 200): Reply {
  return { status, type: 'application/json', body: JSON.stringify(value) };
}

/** By URL. No request ever becomes a path on disk. */
function loadAssets(): Map<string, Reply> {
  const folder = fileURLToPath(new URL('./viewer/', import.meta.url));
  if (!fs.existsSync(folder)) throw new Failure(`The page is missing from ${folder}. Run: npm run build`);
  return new Map(
    fs.readdirSync(folder).map((name) => {
      const body = fs.readFileSync(path.join(folder, name));
      const type = CONTENT_TYPES[path.extname(name)] ?? 'application/octet-stream';
      return [name === 'index.html' ? '/' : `/${name}`, { status: 200, type, body }];
    }),
  );
}

async function answer(project: Project, url: URL, signal: AbortSignal): Promise<Reply | undefined> {
  if (url.pathname === '/api/scene') return json(await askScene(project, parsePlace(url.search), { signal }));
  if (url.pathname !== '/api/search') return undefined;
  const text = (url.searchParams.get('q') ?? '').slice(0, LONGEST_QUERY);
  return json((await project.ask((graph) => search(graph, text), { signal })).result);
}

function listen(server: http.Server, port: number): Promise<unknown> {
  return once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new Failure(`Cannot listen on port ${port}: ${cause}. Choose another with --port, or leave that out.`);
  });
}

/** Serves the page on loopback. Port 0 takes any free one. */
export async function startViewer(project: Project, port: number): Promise<Viewer> {
  const assets = loadAssets();
  const token = randomBytes(24).toString('hex');
  const replyTo = async (request: http.IncomingMessage, signal: AbortSignal): Promise<Reply> => {
    const refusal = refusalOf(request);
    if (refusal !== undefined) return json({ error: refusal }, 403);
    if (request.method !== 'GET' && request.method !== 'HEAD') return json({ error: 'Only GET is served.' }, 405);
    try {
      const url = new URL(`http://${LOOPBACK}${request.url}`);
      const asset = assets.get(url.pathname);
      if (asset !== undefined) return asset;
      if (!holdsToken(url, token)) return json({ error: NO_TOKEN }, 403);
      return (await answer(project, url, signal)) ?? json({ error: 'No such page.' }, 404);
    } catch (error) {
      return json({ error: messageOf(error) }, error instanceof UsageError ? 400 : 500);
    }
  };
  const server = http.createServer(async (request, response) => {
    const abandoned = new AbortController();
    response.on('close', () => abandoned.abort());
    const { status, type, body } = await replyTo(request, abandoned.signal);
    response.writeHead(status, { ...SAFETY_HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(body);
  });
  await listen(server, port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
