import { PathPattern } from './path-pattern.js';
import type { PathPart, PatternOptions } from './path-pattern.js';

// `:name`, then a constraint in round or curly brackets, then a modifier; a wildcard; a brace; other text.
const TOKEN =
  /(\/?):(\w+)(?:\(((?:[^()]|\([^()]*\))*)\)|\{([[\\.(\w](?:[^{}]|\{[^{}]*\})*)\})?([?*+]?)|(\/?)(?:\(\.?\*\)|\*(\w*))|([{}])|::|[^]/g;

/** Reads the paths of Express, Fastify, Hono and their like: `/users/:id`, `/:id(\d+)`, `/:id{[0-9]+}`, `/a/*`, `/a{/:b}`. */
export function colonPattern(path: string, options?: PatternOptions): PathPattern {
  const groups: PathPart[][] = [[]];
  const add = (part: PathPart): void => {
    const parts = groups.at(-1)!;
    const last = parts.at(-1);
    if (part.kind === 'text' && last?.kind === 'text') last.text += part.text;
    else if (part.kind !== 'text' || part.text !== '') parts.push(part);
  };
  for (const [text, slash = '', name, round, curly, modifier, wildSlash, wildName, brace] of path.matchAll(TOKEN)) {
    if (name !== undefined) {
      parameterParts(slash, name, round ?? curly, modifier).forEach(add);
    } else if (wildSlash !== undefined) {
      const parts: PathPart[] = [
        { kind: 'text', text: wildSlash },
        { kind: 'rest', nonEmpty: Boolean(wildName) },
      ];
      // `/api/*` covers `/api` too, unless the wildcard has a name.
      if (wildName || wildSlash === '') parts.forEach(add);
      else add({ kind: 'optional', parts });
    } else if (brace === '{') {
      groups.push([]);
    } else if (brace === '}' && groups.length > 1) {
      add({ kind: 'optional', parts: groups.pop()! });
    } else {
      add({ kind: 'text', text: text === '::' ? ':' : text });
    }
  }
  return new PathPattern(groups.flat(), options);
}

function parameterParts(
  slash: string,
  name: string,
  accepts: string | undefined,
  modifier: string | undefined,
): PathPart[] {
  const spansSegments = modifier === '*' || modifier === '+' || accepts === '.*' || accepts === '.+' || accepts === '*';
  const value: PathPart = spansSegments ? { kind: 'rest', nonEmpty: true } : { kind: 'parameter', name, accepts };
  const parts: PathPart[] = [{ kind: 'text', text: slash }, value];
  return modifier === '?' || modifier === '*' ? [{ kind: 'optional', parts }] : parts;
}
