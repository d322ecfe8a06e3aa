import type { FileOutline } from '../model/facts.js';
import type { PackageInfo } from '../model/language.js';
import type { ModuleTarget } from '../model/links.js';

/** One unchanging state of the TypeScript and JavaScript files. What is worked out from it is cached by its identity. */
export interface SettleSource {
  root: string;
  /** Sorted. */
  paths: readonly string[];
  hashOf(path: string): string;
  /** `affectsGlobals` of its outline. */
  isGlobal(path: string): boolean;
  modulesOf(path: string): ReadonlyMap<string, ModuleTarget>;
  /** The text that was indexed; nothing if the file has changed since. */
  textOf(path: string): string | undefined;
  outlineOf(path: string): FileOutline | undefined;
  packages(): readonly PackageInfo[];
  /** Files named `package.json` that are pipes or devices. The checker would wait for ever to read them. */
  blockingManifests(): readonly string[];
  /** Changes when the installed dependencies do. */
  dependencyStamp: string;
}
