import type { PathPart } from './pattern.js';

/**
 * Reads a path whose variables stand in curly brackets, which may nest, as in `/{year:\d{4}}`. `variable` gets what is
 * inside a pair, and `between` the text around them. An optional part takes the slash or dot before it along.
 */
export function bracedParts(
  path: string,
  variable: (inside: string) => PathPart[],
  between: (text: string) => PathPart[] = (text) => [{ kind: 'text', text }],
): PathPart[] {
  const parts: PathPart[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: bracket, index } of path.matchAll(/[{}]/g)) {
    if (bracket === '{' ? depth++ > 0 : depth === 0 || --depth > 0) continue;
    const read = (bracket === '{' ? between : variable)(path.slice(start, index));
    const [before, next] = [parts.at(-1), read[0]];
    if (bracket === '}' && next?.kind === 'optional' && before?.kind === 'text' && /[/.]$/.test(before.text)) {
      next.parts.unshift({ kind: 'text', text: before.text.slice(-1) });
      before.text = before.text.slice(0, -1);
    }
    parts.push(...read);
    start = index + 1;
  }
  return [...parts, ...between(path.slice(depth > 0 ? start - 1 : start))];
}

/** `name` or `name:expression`. */
export function constrainedParameter(inside: string): PathPart {
  const [name = '', ...expression] = inside.split(':');
  return { kind: 'parameter', name, accepts: expression.join(':') || undefined };
}
