import { escapeRegExp } from '../../../model/words.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { matcherOf } from './expressions.js';
import type { Matcher } from './expressions.js';

/** One piece of a route's path. Each framework reads its own syntax into these. */
export type PathPart =
  | { kind: 'text'; text: string; anyCase?: boolean }
  /** One segment or a part of one, or else what `accepts` matches, which is a regular expression's source. */
  | { kind: 'parameter'; name: string; accepts?: string }
  /** Any number of segments; with `nonEmpty`, at least one character. With `inSegment`, anything but a slash. */
  | { kind: 'rest'; name?: string; nonEmpty?: boolean; inSegment?: boolean }
  | { kind: 'optional'; parts: PathPart[] }
  /** A look-ahead or look-behind, which takes no text. */
  | { kind: 'assertion'; source: string };

export interface PatternOptions {
  /** It also matches all paths below, as a mount does. */
  prefix?: boolean;
  ignoreCase?: boolean;
  /** `/a/` is not `/a`. */
  strictSlash?: boolean;
  /** `/a/:id` matches `/a/`. */
  emptyParameters?: boolean;
}

/** Stands for any value of a parameter, in sample URLs and in requests with computed parts. */
const ANY_VALUE = UNKNOWN_TEXT;

/** The URLs that a route or a middleware applies to. */
export class PathPattern {
  private matcher: Matcher | undefined;
  private fixedTexts: string[] | undefined;

  constructor(
    readonly parts: readonly PathPart[],
    private readonly options: PatternOptions = {},
  ) {}

  /** A path that it matches, and that only patterns at least as general match too. */
  get sample(): string {
    return (
      this.parts
        .map((part) =>
          part.kind === 'text' ? part.text : part.kind === 'optional' || part.kind === 'assertion' ? '' : ANY_VALUE,
        )
        .join('') || '/'
    );
  }

  /** The whole segments that all its URLs start with, in lower case and without outer slashes. */
  get start(): string {
    const texts = this.parts.map((part) => (part.kind === 'text' ? part.text : UNKNOWN_TEXT));
    const segments = texts.join('').toLowerCase().split('/').filter(Boolean);
    const open = segments.findIndex((segment) => segment.includes(UNKNOWN_TEXT));
    return (open < 0 ? segments : segments.slice(0, open)).join('/');
  }

  /** It has no fixed text, so that it serves a URL says nothing. */
  get isCatchAll(): boolean {
    return (
      this.parts.some((part) => part.kind !== 'text') &&
      !this.parts.some((part) => part.kind === 'text' && /\w/.test(part.text))
    );
  }

  /** Sorts before patterns that are less specific, segment by segment: fixed text, then parameters, then the rest. */
  get specificity(): string {
    return shapeOf(this.parts).split('/').map(rankOfSegment).join('');
  }

  matches(path: string): boolean {
    // Most patterns are never compiled, as the path lacks their text.
    this.fixedTexts ??= this.parts.flatMap((part) => (part.kind === 'text' ? part.text.toLowerCase().split('/') : []));
    const lowered = path.toLowerCase();
    if (!this.fixedTexts.every((text) => lowered.includes(text))) return false;
    if (path === this.sample) return true;
    this.matcher ??= this.compile();
    // A path with an unknown start still lies below the root.
    return (this.matcher(path) ?? (path.startsWith(UNKNOWN_TEXT) ? this.matcher(`/${path}`) : undefined)) !== undefined;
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
    return this.compile(new Set())(path) ?? {};
  }

  private compile(captured?: Set<string>): Matcher {
    const { prefix, ignoreCase, strictSlash, emptyParameters } = this.options;
    const source = sourceOf(emptyParameters ? this.parts.map(allowingEmpty) : this.parts, captured);
    const trimmed = source.replace(/\/$/, '');
    const whole = prefix ? `${trimmed}(?:/|$)` : strictSlash && trimmed !== '' ? `${source}$` : `${trimmed}/?$`;
    return matcherOf(`^${whole}`, ignoreCase);
  }
}

function allowingEmpty(part: PathPart): PathPart {
  if (part.kind === 'optional') return { ...part, parts: part.parts.map(allowingEmpty) };
  return part.kind === 'parameter' && part.accepts === undefined ? { kind: 'optional', parts: [part] } : part;
}

/** `captured` gathers the names that have a group, where values are wanted. */
function sourceOf(parts: readonly PathPart[], captured?: Set<string>): string {
  const sources = parts.map((part) => {
    if (part.kind === 'text') return part.anyCase ? inAnyCase(escapeRegExp(part.text)) : escapeRegExp(part.text);
    if (part.kind === 'assertion') return part.source;
    if (part.kind === 'optional') return `(?:${sourceOf(part.parts, captured)})?`;
    const value =
      part.kind === 'rest'
        ? (part.inSegment ? '[^/]' : '.') + (part.nonEmpty ? '+' : '*')
        : parameterSource(part.name, part.accepts);
    const { name = '' } = part;
    if (!captured || captured.has(name) || !/^[a-z_]\w*$/i.test(name)) return value;
    captured.add(name);
    return `(?<${name}>${value})`;
  });
  return sources.join('');
}

function inAnyCase(source: string): string {
  return source.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

/** As a part of a longer expression, a constraint loses its anchors, and its groups get names of their own. */
function parameterSource(name: string, accepts: string | undefined): string {
  if (accepts === undefined) return '[^/]+';
  const own = accepts
    .replace(/(?<=^|\|)\^|(?<!\\)\$(?=$|\|)/g, '')
    .replace(/\(\?P=(\w+)\)/g, '\\k<$1>')
    .replace(/(\(\?|\\k)P?<(\w+)>/g, `$1<$2_in_${name.replace(/\W/g, '')}>`);
  return `(?:${own}|${ANY_VALUE})`;
}

/** A letter for each part: `t` text, `c` constrained, `p` parameter, `r` rest, and `o` after what is optional. */
function shapeOf(parts: readonly PathPart[]): string {
  const shapes = parts.map((part) => {
    if (part.kind === 'text') return part.text.replace(/[^/]+/g, 't');
    if (part.kind === 'assertion') return '';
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
