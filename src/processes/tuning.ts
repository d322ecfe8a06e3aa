import v8 from 'node:v8';

/** Node's own modules come precompiled for the default flags only, so they are given time to load. */
const START_MS = 300;

/** Indexing runs hundreds of small functions for seconds: inlining them costs more time than it regains. */
export function tuneForIndexing(): void {
  setTimeout(() => v8.setFlagsFromString('--no-turbo-inlining'), START_MS).unref();
}
