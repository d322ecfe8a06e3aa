import type { ServerContext } from '@modelcontextprotocol/server';
import { fractionDone, progressText, throttled } from '../library/progress.js';
import type { Progress } from '../model/project.js';

const PHASES: readonly Progress['phase'][] = ['scanning', 'parsing', 'resolving', 'checking'];
const TOTAL = 100;
const INTERVAL_MS = 250;
/** Some clients renew their time-out with each notification, so a long step must not be silent. */
const HEARTBEAT_MS = 2500;

export interface ProgressReporter {
  onProgress?: (progress: Progress) => void;
  stop(): void;
}

/** Reports the progress of one request, if its client asked for that. */
export function progressReporter({ mcpReq: request }: ServerContext): ProgressReporter {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return { stop() {} };

  let progress = 0;
  let message = 'working';
  let stopped = false;
  const send = (reached: number): void => {
    if (stopped || request.signal.aborted) return;
    // The protocol wants the number to rise with every notification, even when a phase starts again.
    progress = Math.max(reached, progress + (TOTAL - progress) / 1000);
    const params = { progressToken, progress, total: TOTAL, message };
    // A connection that is gone ends the request by itself.
    request.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const heartbeat = setInterval(() => send(0), HEARTBEAT_MS);
  return {
    onProgress: throttled(INTERVAL_MS, (state) => {
      message = progressText(state);
      send(((PHASES.indexOf(state.phase) + fractionDone(state)) / PHASES.length) * (TOTAL - 1));
    }),
    stop() {
      stopped = true;
      clearInterval(heartbeat);
    },
  };
}
