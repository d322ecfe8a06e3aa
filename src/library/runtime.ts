import v8 from 'node:v8';

/** Indexing runs hundreds of small functions for seconds: inlining them costs more time than it regains. */
export function tuneForIndexing(): void {
  v8.setFlagsFromString('--no-turbo-inlining');
}
