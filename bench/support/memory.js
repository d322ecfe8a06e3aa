// The memory of a tree of processes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** The resident memory of a process and all its descendants, in MB. */
export function memoryOfTree(pid) {
  const processes = fs.existsSync('/proc/self/status') ? fromProc() : fromPs();
  const tree = new Set([pid]);
  for (const member of tree) for (const { id, parent } of processes) if (parent === member) tree.add(id);
  return Math.round(processes.reduce((sum, { id, kilobytes }) => sum + (tree.has(id) ? kilobytes / 1024 : 0), 0));
}

/** Starting `ps` takes CPU time from what is being timed, so Linux is read directly. */
function fromProc() {
  const ids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return ids.flatMap((id) => {
    try {
      const status = fs.readFileSync(`/proc/${id}/status`, 'latin1');
      const field = (name) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
      return { id: Number(id), parent: field('PPid'), kilobytes: field('VmRSS') };
    } catch {
      // It has ended since it was listed.
      return [];
    }
  });
}

function fromPs() {
  const listed = execFileSync('ps', ['-Ao', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  return listed.map((row) => {
    const [id, parent, kilobytes] = row.trim().split(/\s+/).map(Number);
    return { id, parent, kilobytes };
  });
}
