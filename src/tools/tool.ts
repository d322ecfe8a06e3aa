import type { Answer } from '../model/api.js';
import type { Project, WorkOptions } from '../model/project.js';

/** One flat parameter, as JSON Schema. */
export type ParameterSchema =
  | { type: 'string'; description?: string; enum?: readonly string[] }
  | { type: 'integer'; description?: string; minimum?: number; maximum?: number }
  | { type: 'boolean'; description?: string }
  | { type: 'array'; description?: string; items: { type: 'string' } };

/** A row of the table that serves the MCP server, the command line and the library. */
export interface Tool {
  name: string;
  description: string;
  /** In order: the first is positional on the command line. `root` is the doors' business and is not among them. */
  parameters: Readonly<Record<string, ParameterSchema>>;
  required: readonly string[];
  /** Checks the arguments, and throws a `UsageError` for bad or misspelt ones. Other unknown ones get a note. */
  run(project: Project, args: Readonly<Record<string, unknown>>, options?: WorkOptions): Promise<Answer>;
}
