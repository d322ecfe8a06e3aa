/** The call was wrong. The message names the cause and the way out, and is shown without a stack trace. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** The call was right and could not be carried out. The message is shown without a stack trace. */
export class Failure extends Error {
  override name = 'Failure';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
