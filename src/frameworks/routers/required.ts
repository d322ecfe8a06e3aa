import path from 'node:path';
import { folderOf } from '../../model/paths.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression } from '../../resolve/index.js';
import { joinedPath } from '../shared/joined-path.js';
import { escapeText } from '../shared/path-pattern.js';

/** The source of a regular expression for the paths of some files. */
export type Files = string;

/** The files that `require('./routes/' + name)` may load, where the name comes from a table or from a scan. */
export function requiredFiles(expression: Expression): Files | undefined {
  const end = expression.followed();
  const member = end.asMember();
  const call = (member?.name === 'default' ? member.owner.followed() : end).asCall();
  const [specifier] = call?.callee.label() === 'require' ? call.args : [];
  // A computed start is the file's own folder.
  const text = (specifier && (specifier.text() ?? joinedPath(specifier)))?.replace(
    new RegExp(`^${UNKNOWN_TEXT}/`),
    './',
  );
  if (!text?.startsWith('.')) return undefined;
  const pattern = escapeText(path.posix.join(folderOf(end.path), text).replace(/\.[cm]?js$/, ''));
  return `^${pattern.replaceAll(UNKNOWN_TEXT, '[^/]+')}(/index)?\\.\\w+$`;
}
