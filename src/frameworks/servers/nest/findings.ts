import type { RouteStep } from '../../framework.js';
import type { AnnotatedRoute } from '../../routes/by-annotations/controllers.js';
import type { PatternOptions } from '../../routes/paths/pattern.js';

/** What runs around a handler, in the order of Nest's request lifecycle. */
export const ENHANCER_ROLES = ['middleware', 'guard', 'interceptor', 'pipe'] as const;

export type EnhancerRole = (typeof ENHANCER_ROLES)[number];

export interface EndpointDetails {
  versions?: string[];
  /** Pipes run for parameters, so none does for a handler that takes only the request. */
  takesValues: boolean;
}

/** A route before the global prefix and the version are put in front, which is how middleware names it. */
export type LocalRoute = AnnotatedRoute<EndpointDetails>;

/** A controller by its id, or a path with an optional method. */
export interface RouteChoice {
  controller?: string;
  path?: string;
  method?: string;
}

export interface ModuleMiddleware {
  module: string;
  steps: RouteStep[];
  routes: RouteChoice[];
  excluded: RouteChoice[];
}

export interface Module {
  id: string;
  isGlobal: boolean;
  imports: string[];
  controllers: string[];
  /** Provided as `APP_GUARD` and the like. */
  globals: RouteStep[];
  /** What `RouterModule.register` puts before the paths of modules. */
  prefixes: [module: string, prefix: string][];
}

/** What is set on the application object. */
export interface Settings {
  prefix?: string;
  unprefixed?: RouteChoice[];
  /** Set where versions are a part of the path. */
  versioning?: { prefix: string; defaults?: string[] };
  /** Set where it runs on Fastify instead of Express. */
  fastify?: PatternOptions;
  globals: { step: RouteStep; path?: string }[];
}

export interface NestFindings {
  routes: LocalRoute[];
  modules: Module[];
  middleware: ModuleMiddleware[];
  /** The root modules that this file starts. */
  roots: string[];
  settings: Settings;
}
