// A real MCP client on any product's server, so that all are asked in the same way.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const TIMEOUT_MS = 600_000;

/** What a client passes on to the model: the text, or the structured content of an answer that has none. */
function textOf({ content = [], structuredContent }) {
  const text = content.map((block) => block.text ?? '').join('\n');
  return text === '' && structuredContent ? JSON.stringify(structuredContent) : text;
}

/** Starts `{ command, args, env, cwd }`. `ask` gives an answer's text, and throws for an error. */
export async function connectTo(server) {
  const transport = new StdioClientTransport({ stderr: 'ignore', ...server });
  const client = new Client({ name: 'trigpoint-bench', version: '1.0.0' });
  await client.connect(transport, { timeout: TIMEOUT_MS });
  async function ask(name, args) {
    const answer = await client.callTool({ name, arguments: args }, { timeout: TIMEOUT_MS });
    if (answer.isError) throw new Error(textOf(answer));
    return textOf(answer);
  }
  return {
    ask,
    pid: transport.pid,
    instructions: client.getInstructions() ?? '',
    listTools: async () => (await client.listTools()).tools,
    close: () => client.close(),
  };
}
