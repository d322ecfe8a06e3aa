// What is found in the files of a Laravel application, as JSON.
import type { RouteStep } from '../../framework.js';
import type { Place } from '../../values/value.js';

/** A middleware, or a group of them, as code names it. */
export interface Named extends Place {
  /** An alias, a group or the simple name of a class, without parameters. */
  name: string;
  /** With its parameters: `throttle:60,1`. */
  label: string;
  /** The id of its class, if that is the repository's. */
  type?: string;
  /** The simple names of the library's types that its class extends or implements. */
  bases?: string[];
  inline?: RouteStep['inline'];
}

/** A class by its id, or by its name as a string gives it. */
export type Controller = { id: string } | { name: string };

/** What a group gives its routes, or a route has for itself. */
export interface Attributes {
  prefix?: string;
  name?: string;
  namespace?: string;
  controller?: Controller;
  hasDomain?: boolean;
  middleware: Named[];
  without: Named[];
  /** By a parameter's name, the regular expression that it must match. */
  where: Record<string, string>;
}

/** Without a controller, `method` is one of the group's controller, or else the name of an invokable one. */
export type Action = { controller?: Controller; method: string } | { step: RouteStep };

export type Entry = { at: Place } & (
  | { is: 'route'; methods: string[]; path: string; action: Action; attributes: Attributes; isFallback?: boolean }
  | { is: 'group'; attributes: Attributes; entries: Entry[] }
  /** A path from the root if it starts with a slash, and else from the application's folder. */
  | { is: 'file'; path: string }
  | { is: 'pattern'; where: Attributes['where'] }
);

/** The key of the middleware that every request passes. */
export const GLOBAL = '';

/** A change to the global middleware or to a group. */
export interface ListChange {
  list: string;
  how: 'set' | 'prepend' | 'append' | 'remove' | 'replace';
  /** For `replace`, the old one and the new. */
  items: Named[];
}

/** What `bootstrap/app.php`, an HTTP kernel or a provider says about middleware. */
export interface Setup {
  /** It is the file that makes the application. */
  isKernel: boolean;
  changes: ListChange[];
  aliases: Record<string, Named>;
  priority?: Named[];
}

/** What a controller adds for its own actions. */
export interface OwnMiddleware {
  items: Named[];
  only?: string[];
  except?: string[];
}

export interface Finding {
  /** The routes of the file's top level, and of each function that registers some. */
  blocks?: { id: string; entries: Entry[]; isProvider?: boolean }[];
  /** The functions that were read for a call of theirs. */
  followed?: string[];
  setup?: Setup;
  /** By the id of a controller's class. */
  controllers?: Record<string, OwnMiddleware[]>;
}
