import { UNKNOWN_TEXT } from '../../resolve/index.js';

/** One piece of a route's path. Each framework reads its own syntax into these. */
export type PathPart =
  | { kind: 'text'; text: string }
  /** One segment, or a part of one. `accepts` is a regular expression's source. */
  | { kind: 'parameter'; name: string; accepts?: string }
  /** Any number of segments; with `nonEmpty`, at least one character. */
  | { kind: 'rest'; nonEmpty?: boolean }
  | { kind: 'optional'; parts: PathPart[] };

export interface PatternOptions {
  /** It also matches all paths below, as a mount does. */
  prefix?: boolean;
  ignoreCase?: boolean;
  /** `/a/` is not `/a`. */
  strictSlash?: boolean;
}

/** Stands for any value of a parameter, in sample URLs and in requests with computed parts. */
const ANY_VALUE = UNKNOWN_TEXT;

/** Each `rest` can multiply the time of a match, so a path with more of them matches nothing. */
const MOST_OPEN_PARTS = 4;

/** A class or escape with one quantifier, or a list of words: expressions that cannot run away. */
const HARMLESS_EXPRESSION = /^\^?(?:(?:\[[^\]]+\]|\\[dw])(?:[+*]|\{\d+(?:,\d*)?\})?|[\w|-]+|\((?:\?:)?[\w|-]+\))\$?$/;

/** The URLs that a route or a middleware applies to. */
export class PathPattern {
  private expression: RegExp | undefined;

  constructor(
    readonly parts: readonly PathPart[],
    private readonly options: PatternOptions = {},
  ) {}

  /** A path that it matches, and that only patterns at least as general match too. */
  get sample(): string {
    return (
      this.parts
        .map((part) => (part.kind === 'text' ? part.text : part.kind === 'optional' ? '' : ANY_VALUE))
        .join('') || '/'
    );
  }

  /** It has no fixed text, so that it serves a URL says nothing. */
  get isCatchAll(): boolean {
    return (
      this.parts.some((part) => part.kind !== 'text') &&
      !this.parts.some((part) => part.kind === 'text' && /\w/.test(part.text))
    );
  }

  /** Sorts before patterns that are less specific: fixed text first, then parameters, then the rest. */
  get specificity(): string {
    const rank = (part: PathPart): string =>
      part.kind === 'text'
        ? part.text.replace(/[^/]+/g, 'a')
        : part.kind === 'rest'
          ? 'y'
          : part.kind === 'optional'
            ? 'x'
            : part.accepts
              ? 'b'
              : 'c';
    return this.parts.map(rank).join('');
  }

  matches(path: string): boolean {
    this.expression ??= this.compile();
    return this.expression.test(path);
  }

  private compile(): RegExp {
    const { prefix, ignoreCase, strictSlash } = this.options;
    if (this.parts.filter((part) => part.kind === 'rest').length > MOST_OPEN_PARTS) return /$./;
    const source = sourceOf(this.parts);
    const trimmed = source.replace(/\/$/, '');
    const whole = prefix ? `${trimmed}(?:/|$)` : strictSlash && trimmed !== '' ? `${source}$` : `${trimmed}/?$`;
    return new RegExp(`^${whole}`, ignoreCase ? 'i' : '');
  }
}

function sourceOf(parts: readonly PathPart[]): string {
  const sources = parts.map((part) => {
    if (part.kind === 'text') return part.text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
    if (part.kind === 'optional') return `(?:${sourceOf(part.parts)})?`;
    if (part.kind === 'rest') return part.nonEmpty ? '.+' : '.*';
    return isHarmless(part.accepts) ? `(?:${part.accepts.replace(/^\^|\$$/g, '')}|${ANY_VALUE})` : '[^/]+';
  });
  return sources.join('');
}

/** The repository's own regular expressions are used only where they are simple; others accept any segment. */
function isHarmless(source: string | undefined): source is string {
  if (source === undefined || !HARMLESS_EXPRESSION.test(source)) return false;
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

/** The most specific routes first, as routers with a tree or with files pick them. */
export function bySpecificity<Item extends { pattern: PathPattern }>(routes: readonly Item[]): Item[] {
  const ranked = routes.map((route) => ({ route, rank: route.pattern.specificity }));
  return ranked.sort((a, b) => (a.rank < b.rank ? -1 : a.rank > b.rank ? 1 : 0)).map(({ route }) => route);
}

/** The path of a URL, without scheme, host, query and fragment. */
export function pathOfUrl(url: string): string {
  return url.replace(/^[a-z]+:\/\/[^/]*/i, '').replace(/[?#].*$/s, '') || '/';
}

/** Puts paths end to end with one slash between them. A last `/` adds nothing. */
export function joinPaths(...paths: string[]): string {
  const joined = paths
    .filter((path) => path !== '' && path !== '/')
    .reduce((start, next) => `${start.replace(/\/$/, '')}/${next.replace(/^\//, '')}`, '');
  return joined.startsWith(`/${UNKNOWN_TEXT}`) ? joined.slice(1) : joined || '/';
}
