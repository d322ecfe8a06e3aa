import type { Project, ProjectOptions, WorkOptions } from '../model/project.js';

/** The projects that a server can reach. Folders may be relative to the current project's root. */
export interface Projects {
  current(): Promise<Project>;
  /** A worktree of the current project, or a project under a folder given with `--allow`. */
  permitted(folder: string): Promise<Project>;
  /** Any folder but the home folder and the top of the file system. The current project stays as it is. */
  at(folder: string): Promise<Project>;
  /** Like `at`, and makes it the current project. */
  switchTo(folder: string): Promise<Project>;
}

/** Can be passed as it is to `Project.ask`. A project must not be kept beyond the call: it may be closed afterwards. */
export interface CallContext extends WorkOptions {
  projects: Projects;
}

export interface ObjectSchema {
  type: 'object';
  [keyword: string]: unknown;
}

export interface ToolResult {
  content: { type: 'text'; text: string }[];
  structuredContent?: Record<string, unknown>;
  isError?: boolean;
  /** The error that the result reports in its product's own shape. It is not sent. */
  cause?: unknown;
}

/** A tool as the protocol knows it. */
export interface ServedTool {
  name: string;
  description: string;
  inputSchema: ObjectSchema;
  outputSchema?: ObjectSchema;
  _meta?: Record<string, unknown>;
  /** Gets the arguments unchecked. What it throws reaches the client as an `isError` result with the message. */
  call(args: Readonly<Record<string, unknown>>, context: CallContext): Promise<ToolResult>;
}

interface ResourceHead {
  name: string;
  description?: string;
  mimeType: string;
}

export interface ServedResources {
  fixed: readonly (ResourceHead & { uri: string })[];
  templates: readonly (ResourceHead & { uriTemplate: string })[];
  /** Undefined for a URI that is not this set's. */
  read(uri: string, context: CallContext): Promise<{ mimeType: string; text: string } | undefined>;
}

/** What a set serves, and what its flags and variables ask of the server. */
export interface Service {
  tools: readonly ServedTool[];
  instructions?: string;
  resources?: ServedResources;
  /** A root that the user named. Only `--root` comes before it. */
  root?: string;
  /** Its lists are added to those of the command line and of the other sets. */
  projectOptions?: Pick<ProjectOptions, 'exclude' | 'ignoreFiles' | 'includeSubmodules' | 'cacheFolder'>;
  /** The result for a call of a tool that no set has. */
  unknownTool?(name: string): ToolResult;
  /** Text to print instead of serving. */
  printOnly?: string;
}

export interface ServiceSettings {
  /** By the camel-case form of the long name. The flags that every command takes are among them. */
  flags: Readonly<Record<string, unknown>>;
  /** The folder given to `serve` without a flag. It is also the root, unless another is named. */
  folder?: string;
  env: NodeJS.ProcessEnv;
  /** JSON data that a set keeps between calls, under its name. It outlives the process that answers them. */
  memory: Record<string, unknown>;
}

/** One choice of `--tools`. Loading and starting it must be quick: the handshake waits for both. */
export interface ToolSet {
  name: string;
  /** Further flags of `serve` and `call`, in commander's syntax: `--project <path>`, `-p, --prompt`. */
  flags?: readonly { syntax: string; description: string }[];
  ignoresUnknownFlags?: boolean;
  start(settings: ServiceSettings): Service;
}

export function textResult(text: string): ToolResult {
  return { content: [{ type: 'text', text }] };
}

export function errorResult(text: string): ToolResult {
  return { ...textResult(text), isError: true };
}
