import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';

/** The characters that may end a parameter, and that go with an optional one. */
const SEPARATOR = /[/,;.:\-_~+*=@|]/;

/** Letter case counts and a last slash does not. Only the parameters at the end can be optional. */
export function patternOf(path: string, where: Readonly<Record<string, string>>): PathPattern {
  // Texts and parameters take turns, with a text at each end.
  const pieces = path.split(/\{(\w+\??)\}/);
  const texts = [...pieces];
  let parts: PathPart[] = [];
  let isAtEnd = true;
  for (let index = pieces.length - 2; index > 0; index -= 2) {
    const [before, written, after] = pieces.slice(index - 1, index + 2) as [string, string, string];
    const ending = texts[index + 1]![0] ?? '';
    const name = written.replace('?', '');
    const next = ending !== '/' && SEPARATOR.test(ending) ? `[^/${ending}]+` : undefined;
    const own = Object.hasOwn(where, name) && !where[name]!.includes(UNKNOWN_TEXT) ? where[name] : undefined;
    isAtEnd &&= written !== name && after === '';
    parts.unshift({ kind: 'parameter', name, accepts: own ?? next }, { kind: 'text', text: after });
    const separator = SEPARATOR.test(before.at(-1) ?? '') ? before.at(-1)! : '';
    if (!isAtEnd) continue;
    parts = [{ kind: 'optional', parts: [{ kind: 'text', text: separator }, ...parts] }];
    pieces[index - 1] = before.slice(0, before.length - separator.length);
  }
  return new PathPattern([{ kind: 'text', text: pieces[0]! }, ...parts]);
}
