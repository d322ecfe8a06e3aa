import { Argument, Option, type Command } from 'commander';
import { tools } from '../tools/index.js';
import type { ParameterSchema, Tool } from '../tools/tool.js';
import { collect, commonFlags, integer, withProject } from './common.js';
import { print, printJson } from './output.js';
import { withProgressBar } from './progress-bar.js';

/** Parameters whose words need no quotes. */
const PHRASES = new Set(['query', 'question']);

function flagOf(parameter: string): string {
  return `--${parameter.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function helpOf(schema: ParameterSchema): string {
  const choices = schema.type === 'string' && schema.enum ? `(${schema.enum.join(', ')})` : '';
  return `${schema.description ?? ''} ${choices}`.trim();
}

function optionsOf(parameter: string, schema: ParameterSchema): Option[] {
  const flag = flagOf(parameter);
  const help = helpOf(schema);
  switch (schema.type) {
    case 'boolean':
      return [new Option(flag, help), new Option(flag.replace('--', '--no-'), `the opposite of ${flag}`)];
    case 'integer':
      return [new Option(`${flag} <n>`, help).argParser(integer)];
    case 'array':
      return [new Option(`${flag} <value>`, help).argParser(collect)];
    case 'string':
      return [new Option(`${flag} <value>`, help)];
  }
}

function addToolCommand(program: Command, tool: Tool): void {
  const [first, ...others] = Object.entries(tool.parameters);
  if (first === undefined) return;
  const [positional, schema] = first;
  const takesMany = schema.type === 'array' || PHRASES.has(positional);
  const command = program
    .command(tool.name)
    .summary(tool.description.split(/(?<=[.?:])\s/)[0]?.replace(/[.:]$/, '') ?? '')
    .description(tool.description)
    .addArgument(new Argument(`[${positional}${takesMany ? '...' : ''}]`, helpOf(schema)));
  for (const option of optionsOf(...first)) command.addOption(option.hideHelp());
  for (const option of others.flatMap((other) => optionsOf(...other))) command.addOption(option);

  command.action(async () => {
    const args: Record<string, unknown> = { ...command.opts() };
    if (command.args.length > 0) args[positional] = schema.type === 'array' ? command.args : command.args.join(' ');
    await withProject(command, async (project) => {
      const { text, ...data } = await withProgressBar((work) => tool.run(project, args, work));
      await (commonFlags(command).json ? printJson(data) : print(text));
    });
  });
}

export function addToolCommands(program: Command): void {
  for (const tool of tools) addToolCommand(program, tool);
}

/** Lets flags be written as in a tool call: `--refersTo X` for `--refers-to X`, `--body false` for `--no-body`. */
export function normaliseToolFlags(argv: readonly string[]): string[] {
  const parameters = new Map(tools.flatMap((tool) => Object.entries(tool.parameters)));
  const normal: string[] = [];
  for (let i = 0; i < argv.length; i++) {
    const word = argv[i] ?? '';
    if (word === '--') return [...normal, ...argv.slice(i)];
    const [, name = '', attached] = /^--(\w+)(?:=(.*))?$/s.exec(word) ?? [];
    const schema = parameters.get(name);
    const value = attached ?? argv[i + 1];
    if (schema === undefined) {
      normal.push(word);
    } else if (schema.type === 'boolean' && (value === 'true' || value === 'false')) {
      normal.push(value === 'true' ? flagOf(name) : flagOf(name).replace('--', '--no-'));
      if (attached === undefined) i++;
    } else {
      normal.push(attached === undefined ? flagOf(name) : `${flagOf(name)}=${attached}`);
    }
  }
  return normal;
}
