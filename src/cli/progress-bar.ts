import { fractionDone, progressText, throttled } from '../library/progress.js';
import type { Progress, WorkOptions } from '../model/project.js';

const WIDTH = 24;
const INTERVAL_MS = 80;
const CLEAR_LINE = '\r\u001B[K';

let isDrawn = false;

function draw(progress: Progress): void {
  const filled = Math.round(fractionDone(progress) * WIDTH);
  const line = `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${progressText(progress)}`;
  // A line that wraps cannot be cleared.
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  isDrawn = true;
}

export function clearProgressBar(): void {
  if (isDrawn) process.stderr.write(CLEAR_LINE);
  isDrawn = false;
}

/** Runs the work with a progress bar on standard error, if that is a terminal. */
export async function withProgressBar<Result>(work: (options: WorkOptions) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work({});
  try {
    return await work({ onProgress: throttled(INTERVAL_MS, draw) });
  } finally {
    clearProgressBar();
  }
}
