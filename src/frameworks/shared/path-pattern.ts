import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { isSafeExpression } from './safe-expression.js';

/** One piece of a route's path. Each framework reads its own syntax into these. */
export type PathPart =
  | { kind: 'text'; text: string }
  /** One segment or a part of one, or else what `accepts` matches, which is a regular expression's source. */
  | { kind: 'parameter'; name: string; accepts?: string }
  /** Any number of segments; with `nonEmpty`, at least one character. */
  | { kind: 'rest'; name?: string; nonEmpty?: boolean }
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

const NEVER = /$./;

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

  /** It has a regular expression that is not safe to run, so it matches more than the framework would. */
  get isApproximate(): boolean {
    return !isSafeExpression(openParts(this.parts).join(''));
  }

  /** Sorts before patterns that are less specific, segment by segment: fixed text, then parameters, then the rest. */
  get specificity(): string {
    return shapeOf(this.parts).split('/').map(rankOfSegment).join('');
  }

  matches(path: string): boolean {
    this.expression ??= this.compile();
    // A path with an unknown start still lies below the root.
    return this.expression.test(path) || (path.startsWith(UNKNOWN_TEXT) && this.expression.test(`/${path}`));
  }

  /** Whether it would match, were its unknown parts the right ones. It must have a known part too. */
  mayMatch(path: string): boolean {
    const hasUnknown = this.parts.some((part) => part.kind === 'text' && part.text.includes(UNKNOWN_TEXT));
    if (!hasUnknown || !this.parts.some((part) => part.kind === 'text' && /\w/.test(part.text))) return false;
    const opened = this.parts.flatMap((part): PathPart[] =>
      part.kind === 'text'
        ? part.text
            .split(UNKNOWN_TEXT)
            .flatMap((text): PathPart[] => [{ kind: 'rest' }, { kind: 'text', text }])
            .slice(1)
        : [part],
    );
    return new PathPattern(opened, this.options).matches(path);
  }

  /** What its named parts are in a path that it matches. */
  valuesIn(path: string): Record<string, string | undefined> {
    return { ...this.compile(new Set()).exec(path)?.groups };
  }

  private compile(captured?: Set<string>): RegExp {
    const { prefix, ignoreCase, strictSlash } = this.options;
    const rests = openParts(this.parts).filter((part) => part === REST);
    if (!isSafeExpression(rests.join(''))) return NEVER;
    const source = sourceOf(this.parts, this.isApproximate, captured);
    const trimmed = source.replace(/\/$/, '');
    const whole = prefix ? `${trimmed}(?:/|$)` : strictSlash && trimmed !== '' ? `${source}$` : `${trimmed}/?$`;
    return new RegExp(`^${whole}`, ignoreCase ? 'i' : '');
  }
}

const REST = '.*';

/** The expressions of the parts that can multiply the time of a match. */
function openParts(parts: readonly PathPart[]): string[] {
  return parts.flatMap((part) => {
    if (part.kind === 'optional') return openParts(part.parts);
    if (part.kind === 'rest') return [REST];
    // Alone in a group, so that a stray bracket cannot reach into the parts around it.
    if (part.kind === 'parameter' && part.accepts !== undefined)
      return [isSafeExpression(part.accepts) ? `(?:${unnamed(part.accepts)})` : '('];
    return [];
  });
}

function unnamed(source: string): string {
  return source.replace(/^\^|(?<!\\)\$$/g, '').replace(/\(\?<\w+>/g, '(?:');
}

/** `captured` gathers the names that have a group, where values are wanted. */
function sourceOf(parts: readonly PathPart[], isApproximate: boolean, captured?: Set<string>): string {
  const sources = parts.map((part) => {
    if (part.kind === 'text') return escapeText(part.text);
    if (part.kind === 'optional') return `(?:${sourceOf(part.parts, isApproximate, captured)})?`;
    const value = part.kind === 'rest' ? (part.nonEmpty ? '.+' : '.*') : parameterSource(part.accepts, isApproximate);
    const { name = '' } = part;
    if (!captured || captured.has(name) || !/^[a-z_]\w*$/i.test(name)) return value;
    captured.add(name);
    return `(?<${name}>${value})`;
  });
  return sources.join('');
}

function parameterSource(accepts: string | undefined, isApproximate: boolean): string {
  return accepts === undefined || isApproximate ? '[^/]+' : `(?:${unnamed(accepts)}|${ANY_VALUE})`;
}

/** A regular expression for just this text. */
export function escapeText(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** A letter for each part: `t` text, `c` constrained, `p` parameter, `r` rest, and `o` after what is optional. */
function shapeOf(parts: readonly PathPart[]): string {
  const shapes = parts.map((part) => {
    if (part.kind === 'text') return part.text.replace(/[^/]+/g, 't');
    if (part.kind === 'optional') return `${shapeOf(part.parts)}o`;
    return part.kind === 'rest' ? 'r' : part.accepts ? 'c' : 'p';
  });
  return shapes.join('');
}

/** From the most specific shape of a segment to the least. */
const SEGMENT_SHAPES = [/^t*$/, /^(?!.*r).*t/, /^c+$/, /^[cp]+$/, /^[^r]*$/, /t/, /r$/, /o$/];

function rankOfSegment(shape: string): number {
  return SEGMENT_SHAPES.findIndex((test) => test.test(shape));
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
