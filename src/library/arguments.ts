import type { WorkOptions } from '../model/project.js';
import type { SymbolKind } from '../model/symbols.js';
import type { QueryForm } from '../search/types.js';

interface Budgeted {
  /** The most tokens that the answer's text may take. */
  budget?: number;
  /** Where a long list goes on. */
  offset?: number;
}

export type Direction =
  'callers' | 'callees' | 'references' | 'writes' | 'implementations' | 'supertypes' | 'importers' | 'imports';

/** The arguments of each tool, as docs/tools.md describes them. */
export interface ToolArguments {
  overview: Budgeted & { path?: string };
  find: Budgeted & { query?: string; kind?: SymbolKind | 'text' | 'unused'; path?: string; tests?: boolean };
  outline: Budgeted & { target: string };
  show: Budgeted & { symbols: readonly string[]; body?: boolean };
  trace: Budgeted & {
    symbol: string;
    direction?: Direction;
    depth?: number;
    to?: string;
    path?: string;
    tests?: boolean;
  };
  impact: Budgeted & { symbols?: readonly string[]; diff?: string; rename?: string };
  explore: Budgeted & { question: string };
  search: Budgeted & {
    query: string;
    lang?: string;
    path?: string;
    refersTo?: string;
    sample?: string;
    form?: QueryForm;
  };
}

export type ToolName = keyof ToolArguments;

/** What follows the tool's name in `ask`. Arguments can be left out where none is required. */
export type Asking<Args> = object extends Args
  ? [args?: Args, options?: WorkOptions]
  : [args: Args, options?: WorkOptions];
