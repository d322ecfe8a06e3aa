import { PathPattern } from './pattern.js';
import type { PathPart, PatternOptions } from './pattern.js';

/** After its slash: a `:name`, a wildcard with its name, or the start of a group without a name. */
const VARIABLE = /^(\/?)(?::(\w+)|\*(\w*)|(?=\())/;

/** In Hono a constraint stands in curly brackets; in Express 5 those start an optional part, like `{/:id}` or `{.:ext}`. */
const CURLY_CONSTRAINT = /^\{(?![/-]|\.:)/;

interface ColonOptions extends PatternOptions {
  /** As in Express 4, a `?` or `+` applies to the character before it. */
  hasQuantifiers?: boolean;
  /** `/a/*` does not cover `/a`. */
  wildcardNeedsSlash?: boolean;
}

/** Reads the paths of Express, Fastify, Hono and their like: `/users/:id`, `/:id(\d+)`, `/:id{[0-9]+}`, `/a/*`, `/a{/:b}`. */
export function colonPattern(
  path: string,
  { hasQuantifiers, wildcardNeedsSlash, ...options }: ColonOptions = {},
): PathPattern {
  const groups: PathPart[][] = [[]];
  const add = (part: PathPart): void => {
    const parts = groups.at(-1)!;
    const last = parts.at(-1);
    if (part.kind === 'text' && last?.kind === 'text') last.text += part.text;
    else if (part.kind !== 'text' || part.text !== '') parts.push(part);
  };
  for (let rest = path; rest !== '';) {
    const isEscaped = rest.startsWith('::') || /^\\./.test(rest);
    const variable = isEscaped
      ? undefined
      : (variableAt(rest, wildcardNeedsSlash) ?? (hasQuantifiers ? quantifiedAt(rest) : undefined));
    if (variable) variable.parts.forEach(add);
    else if (rest[0] === '{') groups.push([]);
    else if (rest[0] === '}' && groups.length > 1) add({ kind: 'optional', parts: groups.pop()! });
    else add({ kind: 'text', text: rest[isEscaped ? 1 : 0]! });
    rest = rest.slice(variable?.length ?? (isEscaped ? 2 : 1));
  }
  return new PathPattern(groups.flat(), options);
}

function variableAt(text: string, wildcardNeedsSlash = false): { parts: PathPart[]; length: number } | undefined {
  const [head, slash = '', name, wildName] = VARIABLE.exec(text) ?? [];
  if (head === undefined) return undefined;
  const start: PathPart = { kind: 'text', text: slash };
  if (wildName !== undefined) {
    const parts: PathPart[] = [start, { kind: 'rest', name: wildName, nonEmpty: wildName !== '' }];
    // `/api/*` covers `/api` too, unless the wildcard has a name.
    return {
      parts: wildName || wildcardNeedsSlash || slash === '' ? parts : [{ kind: 'optional', parts }],
      length: head.length,
    };
  }
  const accepts = constraintAt(text.slice(head.length));
  if (name === undefined && accepts === undefined) return undefined;
  const end = head.length + (accepts === undefined ? 0 : accepts.length + 2);
  const modifier = /^[?*+]?/.exec(text.slice(end))![0];
  const mayBeEmpty = accepts === '.*' || accepts === '*';
  const value: PathPart =
    mayBeEmpty || accepts === '.+' || modifier === '*' || modifier === '+'
      ? { kind: 'rest', name, nonEmpty: !mayBeEmpty }
      : { kind: 'parameter', name: name ?? '', accepts };
  const isOptional = modifier === '?' || modifier === '*' || (mayBeEmpty && name === undefined && slash !== '');
  return {
    parts: isOptional ? [{ kind: 'optional', parts: [start, value] }] : [start, value],
    length: end + modifier.length,
  };
}

function quantifiedAt(text: string): ReturnType<typeof variableAt> {
  const [head, character, quantifier] = /^([\w/])([?+])/.exec(text) ?? [];
  if (character === undefined) return undefined;
  const optional: PathPart = { kind: 'optional', parts: [{ kind: 'text', text: character }] };
  return { parts: [quantifier === '?' ? optional : { kind: 'parameter', name: '', accepts: head }], length: 2 };
}

/** What stands in the brackets that a text starts with. */
function constraintAt(text: string): string | undefined {
  const [opening, closing] = text.startsWith('(') ? '()' : CURLY_CONSTRAINT.test(text) ? '{}' : '';
  let depth = 0;
  for (let index = 0; opening && index < text.length; index++) {
    if (text[index] === '\\') index++;
    else if (text[index] === opening) depth++;
    else if (text[index] === closing && --depth === 0) return text.slice(1, index);
  }
  return undefined;
}
