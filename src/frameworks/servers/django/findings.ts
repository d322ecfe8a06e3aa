import type { Edge } from '../../../model/symbols.js';
import type { RouteStep } from '../../framework.js';
import type { Registered } from '../../routes/by-calls/kind.js';
import type { Endpoint } from '../../routes/endpoints.js';
import type { Place } from '../../values/value.js';

/** A piece of a URL pattern, or the setting that holds one. */
export type Piece = string | { setting: string };

export interface Prefix {
  pieces: Piece[];
  isRegex?: boolean;
}

/** An item of `urlpatterns`. */
export type Pattern = { at: Place; prefix: Prefix; namespaces?: string[] } & (
  | { is: 'view'; name?: string; methods: Endpoint['methods'] }
  | { is: 'list'; patterns: Pattern[] }
  | { is: 'module'; name: string }
  /** The URLs of a router of Django REST framework. */
  | { is: 'router'; router: string }
  /** Patterns that cannot be read, such as those of the admin site. */
  | { is: 'hidden'; label: string }
);

/** What is done to a router of Django REST framework. */
export type RouterEntry =
  | { is: 'options'; hasSlash: boolean; isRegex: boolean; nesting?: Nesting }
  | { is: 'viewset'; at: Place; prefix: string; lookup: Lookup; actions: Action[] }
  /** It takes in the viewsets of another router. */
  | { is: 'registry'; router: string };

/** A router of drf-nested-routers lies below the object of its parent's viewset that has this prefix. */
export interface Nesting {
  parent: string;
  prefix: string;
  /** What the name of the object's parameter starts with. */
  name?: string;
}

export interface Lookup {
  name: string;
  regex: string;
}

/** One URL of a viewset. */
export interface Action {
  isDetail: boolean;
  /** What follows the prefix and the look-up; empty for the standard actions. */
  path: string;
  name?: string;
  at?: Place;
  methods: Endpoint['methods'];
}

export interface Settings {
  /** The modules that it takes all names from. */
  bases: string[];
  /** The settings that may be a part of a URL, and `ROOT_URLCONF`. */
  texts: Record<string, string>;
  middleware: RouteStep[];
  /** By the attribute of a view that they are the default of, such as `permission_classes`. */
  policies: Record<string, RouteStep[]>;
  appendsSlash: boolean;
}

export type SettingUse = Pick<Edge, 'kind' | 'from' | 'name' | 'line' | 'col' | 'flags'>;

export interface DjangoFindings {
  patterns?: Pattern[];
  converters?: Record<string, string>;
  routers?: Registered<RouterEntry>;
  settings?: Settings;
  settingUses?: SettingUse[];
}
