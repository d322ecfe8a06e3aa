/**
 * What the server and its engine process say to each other. Beside these messages, the engine prints a line with the
 * id of each call whose query or rendering takes its thread, and an empty one when the thread is free again. A message
 * would not do for that: it can wait behind a large answer until the thread is free.
 */
import type { ServiceSettings, ToolResult } from '../../compat/tool-set.js';
import type { WorkspaceOptions } from '../../library/workspace.js';
import type { Progress } from '../../model/project.js';

export interface EngineSettings {
  /** The comma list of `--tools`. */
  sets: string;
  service: Omit<ServiceSettings, 'env'>;
  workspace: WorkspaceOptions;
}

export type Question =
  { kind: 'tool'; name: string; args: Record<string, unknown> } | { kind: 'resource'; uri: string };

export interface Results {
  tool: Omit<ToolResult, 'cause'>;
  /** Undefined for a URI that no set has. */
  resource: { mimeType: string; text: string } | undefined;
}

/** What calls have changed, and the next engine must know. */
export interface Session {
  root: string | undefined;
  memory: ServiceSettings['memory'];
}

export type ToEngine =
  | { type: 'start'; settings: EngineSettings }
  /** `root` is for an engine that has found none itself. */
  | { type: 'ask'; id: number; question: Question; root: string | undefined }
  | { type: 'cancel'; id: number }
  | { type: 'close' };

export type FromEngine =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'done'; id: number; session: Session; result?: Results[keyof Results]; error?: string }
  | { type: 'closed'; error?: string };
