import type { Progress } from '../model/project.js';

/** Passes on every change of phase, and otherwise one report for each interval. */
export function throttled(milliseconds: number, report: (progress: Progress) => void): (progress: Progress) => void {
  let last: { phase: string; time: number } | undefined;
  return (progress) => {
    const time = performance.now();
    if (last?.phase === progress.phase && time - last.time < milliseconds) return;
    last = { phase: progress.phase, time };
    report(progress);
  };
}

export function fractionDone({ done, total }: Progress): number {
  return total > 0 ? Math.min(1, done / total) : 0;
}

export function progressText({ phase, done, total }: Progress): string {
  return total > 0 ? `${phase} ${done}/${total}` : phase;
}
