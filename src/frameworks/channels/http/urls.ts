import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { joinPaths, pathOfUrl } from '../../routes/paths/pattern.js';
import { isNone, textOf, variantsOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import type { Sending } from './clients.js';

/** What follows a path without a slash is its query. */
const COMPUTED_END = new RegExp(`(?<=\\w)${UNKNOWN_TEXT}+$`);
/** A computed base may end in a slash, as `document.baseURI` does. */
const COMPUTED_START = new RegExp(`^${UNKNOWN_TEXT}+(?=\\w+/)`);

/** The paths in this repository that a request may go to, one for each way through the conditions that make its URL. */
export function pathsOf({ url, base }: Sending): string[] {
  const bases = variantsOf(base).map((parts) => parts.map(textOf).join(''));
  const urls = pathVariantsOf(url).flatMap((parts) => {
    // Code does not take the way on which it would write `undefined` into a path.
    return parts.some(isNone) || isOfWrapper(parts) ? [] : [parts.map(textOf).join('')];
  });
  const paths = urls.flatMap((each) => bases.flatMap((start) => pathOf(start, each) ?? []));
  return [...new Set(paths)];
}

/** The path with all that a condition chooses as unknown. A default may name a host that a setting replaces. */
export function commonPathOf({ url, base }: Sending): string | undefined {
  const isOwn = pathVariantsOf(url).every((parts) => !parts.some(isNone) && !isOfWrapper(parts));
  return isOwn ? pathOf(textOf(base), textOf(url)) : undefined;
}

/** Whether the callers of the function that sends it say where it goes. */
export function isLeftToCallers({ url }: Sending): boolean {
  return pathVariantsOf(url).some(isOfWrapper);
}

/** Without the parts after the one that starts the query. */
function pathVariantsOf(url: Value): Value[][] {
  return variantsOf(url).map((parts) => {
    const query = parts.findIndex((part) => part.is === 'text' && part.text.includes('?'));
    return query < 0 ? parts : parts.slice(0, query + 1);
  });
}

function pathOf(base: string, url: string): string | undefined {
  if (isForeign(url) || isForeign(base) || !/\w/.test(url.replace(/\?.*/s, ''))) return undefined;
  const start = /^\w+:\/\//.test(url) ? '' : base.replace(/^\w+:\/\/[^/]*/, '');
  return pathOfUrl(start ? joinPaths(start, url) : url)
    .replace(COMPUTED_END, '')
    .replace(COMPUTED_START, '/');
}

/** Its path ends in a parameter, so the function's callers send the requests. After a slash, a parameter is a segment. */
function isOfWrapper(all: readonly Value[]): boolean {
  const parts = all.filter((part) => /^[^?]/.test(textOf(part)));
  return parts.pop()?.parameterOf !== undefined && !/[/=?]$/.test(parts.map(textOf).join(''));
}

/** A URL with a host of its own leaves the repository, unless that host is this machine. */
function isForeign(url: string): boolean {
  const host = /^(?:\w+:)?\/\/([^/:]*)/.exec(url)?.[1];
  return host !== undefined && host !== 'localhost' && host !== '127.0.0.1' && host !== UNKNOWN_TEXT;
}
