import { startThread } from './parse-host.js';
import type { ParseJob } from './parse-job.js';

// The parser has a thread of its own here too, so that this one notices the parent's end even if the parser hangs.
const thread = startThread({
  onResult: (result) => process.send!(result),
  onDeath: (cause) => process.send!(cause),
});
const end = (): boolean => process.kill(process.pid, 'SIGKILL');

process.on('message', (job: ParseJob) => thread.send(job));
process.on('disconnect', end);
if (!process.connected) end();
