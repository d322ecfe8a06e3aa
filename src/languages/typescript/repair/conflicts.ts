import { blank } from '../syntax/blank.js';

const CONFLICT = /^(<{7}.*\r?\n)([^]*?)(^\|{7}[^]*?)?(^={7}\r?\n)([^]*?)(^>{7}.*)/gm;

export function conflictOffset(text: string): number | undefined {
  const offset = text.includes('\n>>>>>>>') ? text.search(CONFLICT) : -1;
  return offset === -1 ? undefined : offset;
}

/** A text with merge conflicts as code: with both sides, with ours alone, and with theirs alone. */
export function conflictReadings(text: string): string[] {
  const keep = (side: string): string => side;
  const read = (ours: typeof keep, theirs: typeof keep): string =>
    text.replace(
      CONFLICT,
      (_all, open: string, first: string, base = '', middle: string, second: string, close: string) =>
        [blank(open), ours(first), blank(base + middle), theirs(second), blank(close)].join(''),
    );
  return [read(keep, keep), read(keep, blank), read(blank, keep)];
}
