import type { Metadata } from './stamp.js';

const FIELDS = 4;

/** Memory that two threads share. One looks at files from the last backwards, while the other reads from the first. */
export interface StatusBoard {
  paths: readonly string[];
  /** For each path, the number of the sweep in which its `fields` were written. */
  sweeps: Int32Array;
  fields: Float64Array;
  /** Its one element is the index that the reader has reached. */
  reached: Int32Array;
}

export function newBoard(paths: readonly string[]): StatusBoard {
  return {
    paths,
    sweeps: new Int32Array(new SharedArrayBuffer(paths.length * Int32Array.BYTES_PER_ELEMENT)),
    fields: new Float64Array(new SharedArrayBuffer(paths.length * FIELDS * Float64Array.BYTES_PER_ELEMENT)),
    reached: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  };
}

export function post({ sweeps, fields }: StatusBoard, sweep: number, index: number, status: Metadata): void {
  fields.set([status.size, status.mtimeMs, status.ctimeMs, status.ino], index * FIELDS);
  Atomics.store(sweeps, index, sweep);
}

export function posted({ sweeps, fields }: StatusBoard, sweep: number, index: number): Metadata | undefined {
  if (Atomics.load(sweeps, index) !== sweep) return undefined;
  const start = index * FIELDS;
  return { size: fields[start]!, mtimeMs: fields[start + 1]!, ctimeMs: fields[start + 2]!, ino: fields[start + 3]! };
}
