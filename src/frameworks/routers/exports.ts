// Files that are loaded by scanning a folder are named nowhere, so each says what it would give.
import { WHOLE_MODULE } from '../../model/facts.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import { argumentOf } from './arguments.js';
import type { Argument } from './arguments.js';

/** What `@fastify/autoload` reads beside the plugin. */
const SETTINGS = ['autoPrefix', 'prefixOverride', 'autoConfig', 'autoload'] as const;

export type Exports = { default: Argument; line: number } & Partial<Record<(typeof SETTINGS)[number], Argument>>;

export function exportsOf(file: ResolvedFile): Exports | undefined {
  const main = file.facts.aliases.find(
    ({ name, reach }) => reach !== 'inside' && (name === 'default' || name === WHOLE_MODULE),
  );
  if (!main) return undefined;
  const settings = SETTINGS.flatMap((name) => {
    const value = file.exported(name) ?? assignedMember(file, name);
    return value ? [[name, argumentOf(value)]] : [];
  });
  return { default: argumentOf(file.expression(main.target)), line: main.line, ...Object.fromEntries(settings) };
}

/** The value of `plugin.autoPrefix = '/a'`. */
function assignedMember(file: ResolvedFile, name: string): Expression | undefined {
  const member = file.facts.declarations.find((each) => each.name === name && each.kind === 'property');
  return member && file.expression(member.type);
}
