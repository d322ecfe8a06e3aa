import path from 'node:path';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression } from '../../resolve/index.js';

const DEEPEST = 4;

const PATH_PACKAGES = /^((node:)?path(\/posix)?|desm|url-join)$/;

/**
 * The text of `join(a, b)`, `[a, b].join('/')` and `new URL('./a', import.meta.url)`. A computed start, like
 * `__dirname`, is unknown.
 */
export function joinedPath(expression: Expression, depth = 0): string | undefined {
  const call = depth < DEEPEST ? expression.followed().asCall() : undefined;
  if (!call) return undefined;
  const { callee, args } = call;
  const textOf = (part: Expression): string => part.text() ?? joinedPath(part, depth + 1) ?? UNKNOWN_TEXT;
  const member = callee.asMember();
  const items = member?.name === 'join' ? member.owner.items() : undefined;
  if (items) return items.map(textOf).join(args[0] ? textOf(args[0]) : ',');
  const name = member?.name ?? callee.label();
  if (name === 'fileURLToPath') return args[0] && joinedPath(args[0], depth + 1);
  if (name === 'URL' && args.length === 2) return `${UNKNOWN_TEXT}/${textOf(args[0]!)}`;
  if (!PATH_PACKAGES.test(callee.origin()?.package ?? '') || /^(base|dir|ext)name$/.test(name)) return undefined;
  const joined = args.map(textOf).join('/');
  return joined.startsWith(UNKNOWN_TEXT) ? joined.replace(/\/+/g, '/') : path.posix.normalize(joined);
}
