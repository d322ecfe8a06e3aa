const DEFAULT_SECONDS = 10;

/** How long a query may take on one file. No sound query comes near it. */
export function secondsForFile(): number {
  const given = Number(process.env.TRIGPOINT_SEARCH_SECONDS);
  return given > 0 ? Math.min(given, 3600) : DEFAULT_SECONDS;
}

/** How long it may take to load the parsers and compile the query. */
export function secondsForQuery(): number {
  return Math.max(DEFAULT_SECONDS, secondsForFile());
}

/** After this, a search answers with what it has: clients give up after a minute. */
export function secondsForSearch(): number {
  return 4 * secondsForQuery();
}

/** A search that has found this many matches opens no more files. */
export const MOST_MATCHES = 200_000;
