import type { Project, WorkOptions } from '../model/project.js';

/** One flat parameter, as JSON Schema. */
export type ParameterSchema =
  | { type: 'string'; description?: string; enum?: readonly string[] }
  | { type: 'integer'; description?: string; minimum?: number; maximum?: number }
  | { type: 'boolean'; description?: string }
  | { type: 'array'; description?: string; items: { type: 'string' } };

/** One thing that an answer lists. Tools add fields of their own. */
export interface Item {
  file: string;
  line: number;
  [field: string]: unknown;
}

export interface Answer {
  /** What an agent reads. It holds the notes too, and keeps within the budget. */
  text: string;
  /** Uncut by the budget. */
  items: Item[];
  total: number;
  /** For `trace`: places that could not be resolved. They are not among the items. */
  possible?: Item[];
  /** Other occurrences of the name, likeliest first. `why` says why each is no link. */
  mentions?: Item[];
  /** Whether nothing could add to the items: no possible link, no mention in code, no file that was not searched. */
  complete?: boolean;
  notes: string[];
}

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
