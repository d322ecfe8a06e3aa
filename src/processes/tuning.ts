import v8 from 'node:v8';

/** Node's own modules come precompiled for the default flags only, so they are given time to load. */
const START_MS = 300;
/** A process that lasts this long is a server, or has a large repository. */
const LONG_RUN_MS = 10_000;

/** For Trigpoint's own processes. A program that uses the library keeps its settings. */
export function tuneProcess(): void {
  // Indexing runs hundreds of small functions for seconds: inlining them costs more time than it regains.
  setTimeout(() => v8.setFlagsFromString('--no-turbo-inlining'), START_MS).unref();
  // V8 would let the heap grow to four times what is in use.
  setTimeout(() => v8.setFlagsFromString('--heap-growing-percent=30'), LONG_RUN_MS).unref();
}
