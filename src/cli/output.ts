/** The reader of standard output has gone, as `head` does. That ends a command and is no failure. */
export class OutputClosed extends Error {}

/** Resolves when the system has taken the data, so that a slow reader slows the writer. */
export function write(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(data, (error) => {
      if (!error) resolve();
      else reject((error as NodeJS.ErrnoException).code === 'EPIPE' ? new OutputClosed() : error);
    });
  });
}

export function print(text: string): Promise<void> {
  return write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return print(JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0));
}

export function log(message: string): void {
  process.stderr.write(`trigpoint: ${message}\n`);
}
