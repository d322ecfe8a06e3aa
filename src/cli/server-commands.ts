import { text as readAll } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { Option, type Command } from 'commander';
import type { ToolSet } from '../compat/tool-set.js';
import { chooseByName } from '../library/choose.js';
import { Engine } from '../mcp/engine/engine.js';
import type { EngineSettings } from '../mcp/engine/messages.js';
import { loadToolSets, startToolSets, TOOL_SET_NAMES, type Offer } from '../mcp/tool-sets.js';
import { messageOf, UsageError } from '../model/errors.js';
import { exitStatusOf, withWorkspace, workspaceOptions } from './common.js';
import { log, print } from './output.js';
import { withProgressBar } from './progress-bar.js';

/** The sets bring flags of their own, so they must be known before the command line is parsed. */
export function chosenToolSets(argv: string[]): Promise<ToolSet[]> {
  const { tools } = parseArgs({ args: argv, options: { tools: { type: 'string' } }, strict: false }).values;
  return loadToolSets(typeof tools === 'string' ? tools : 'default');
}

function addSetFlags(command: Command, sets: readonly ToolSet[]): Command {
  command.option('--tools <sets>', `a comma list of: ${TOOL_SET_NAMES.join(', ')}`, 'default');
  for (const { syntax, description } of sets.flatMap((set) => set.flags ?? [])) {
    const option = new Option(syntax, description);
    if (!command.options.some((known) => known.long === option.long)) command.addOption(option);
  }
  return sets.some((set) => set.ignoresUnknownFlags) ? command.allowUnknownOption().allowExcessArguments() : command;
}

function start(command: Command, sets: readonly ToolSet[], folder?: string): [Offer, EngineSettings] {
  const service = { flags: command.optsWithGlobals(), folder, memory: {} };
  const offer = startToolSets(sets, { ...service, env: process.env });
  const given = workspaceOptions(command);
  const { exclude, includeSubmodules } = offer.projectOptions;
  const workspace = {
    ...given,
    ...offer.projectOptions,
    root: given.root ?? offer.root ?? folder,
    exclude: [...(given.exclude ?? []), ...exclude],
    includeSubmodules: given.includeSubmodules || includeSubmodules,
  };
  return [offer, { sets: sets.map(({ name }) => name).join(), service, workspace }];
}

function parseArguments(json: string): Record<string, unknown> {
  const example = `as in: trigpoint call find '{"query":"save"}'`;
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    throw new UsageError(`The arguments are not JSON (${messageOf(error)}). Give an object, ${example}`);
  }
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return { ...parsed };
  throw new UsageError(`The arguments must be a JSON object, ${example}`);
}

export function addServerCommands(program: Command, sets: readonly ToolSet[]): void {
  const serveCommand = addSetFlags(program.command('serve'), sets)
    .description('Serve MCP over standard input and output')
    .argument('[folder]', 'the same as --root')
    .action(async (operand?: string) => {
      // Where unknown flags are ignored, they arrive here as operands.
      const [offer, settings] = start(serveCommand, sets, operand?.startsWith('-') ? undefined : operand);
      if (offer.printOnly !== undefined) return print(offer.printOnly);
      const engine = new Engine({ ...settings, workspace: { ...settings.workspace, idleWork: true } });
      const { serve } = await import('../mcp/index.js');
      return serve(offer, engine);
    });

  const callCommand = addSetFlags(program.command('call'), sets)
    .description('Call any tool, and print exactly the text that an agent gets')
    .argument('<tool>')
    .argument('[json]', 'the arguments as a JSON object, or - to read them from standard input', '{}')
    .action(async (name: string, json: string) => {
      const [offer, { workspace }] = start(callCommand, sets);
      const tool = chooseByName('tool', name, offer.tools);
      const args = parseArguments(json === '-' ? await readAll(process.stdin) : json);
      await withWorkspace(workspace, async (projects) => {
        const result = await withProgressBar((work) => tool.call(args, { ...work, projects }));
        if (result.cause !== undefined) process.exitCode = exitStatusOf(result.cause);
        const [answer, ...notes] = result.content;
        for (const note of notes) log(note.text);
        await print(answer?.text || JSON.stringify(result.structuredContent ?? {}));
      });
    });
}
