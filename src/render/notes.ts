import type { SkippedFile } from '../model/graph.js';
import type { Gaps } from '../query/gaps.js';
import { clip, count, someOf } from './text.js';

function describe(files: readonly SkippedFile[], most: number): string {
  return someOf(
    files.map(({ path, reason }) => `${path} (${clip(reason, 80)})`),
    most,
  );
}

/** The files that an answer could not take into account. */
export function gapNotes({ skipped, partlyRead }: Gaps, most = 2): string[] {
  return [
    ...(skipped.length > 0 ? [`${count(skipped.length, 'file')} skipped: ${describe(skipped, most)}`] : []),
    ...(partlyRead.length > 0
      ? [`${count(partlyRead.length, 'file')} only partly read: ${describe(partlyRead, most)}`]
      : []),
  ];
}

/** Faults of configuration, for answers in which they may be why something is missing. */
export function faultNotes(faults: readonly string[], most: number): string[] {
  const rest = faults.length - most;
  const shown = faults.slice(0, most).map((fault) => clip(fault, 240));
  return rest > 0 ? [...shown, `${count(rest, 'more fault')} of configuration: see trigpoint stats.`] : shown;
}
