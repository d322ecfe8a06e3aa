// What a file's words are, where they are no links: this is all that mentions need to know of a language.

/**
 * - `accounted`: a keyword, a local, a declaration, or a reference that the resolver is given.
 * - `unresolved`: a name in parsed code of which no reference was made, such as the key of a literal.
 * - `unread`: the parser did not see it, or could not make sense of it.
 */
export const STRETCH_KINDS = ['accounted', 'unresolved', 'unread', 'macro', 'string', 'comment'] as const;

export type StretchKind = (typeof STRETCH_KINDS)[number];

/** It lasts until the next one starts. */
export interface Stretch {
  start: number;
  kind: StretchKind;
}

const RADIX = 36;

/** One short number for each, since every outline holds them and few questions read them. */
export function packStretches(stretches: readonly Stretch[]): string {
  return stretches
    .map(({ start, kind }, index) => {
      const distance = start - (stretches[index - 1]?.start ?? 0);
      return (distance * STRETCH_KINDS.length + STRETCH_KINDS.indexOf(kind)).toString(RADIX);
    })
    .join(' ');
}

export function unpackStretches(packed: string): Stretch[] {
  let start = 0;
  return (packed.match(/\w+/g) ?? []).map((digits) => {
    const number = Number.parseInt(digits, RADIX);
    start += Math.floor(number / STRETCH_KINDS.length);
    return { start, kind: STRETCH_KINDS[number % STRETCH_KINDS.length]! };
  });
}
