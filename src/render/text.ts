/** `1 file`, `2,000 files`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? singular : plural}`;
}

/** At most `length` characters, never ending in half a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function oneLine(text: string, length: number): string {
  return clip(text.replace(/\s+/g, ' ').trim(), length);
}

export function firstSentence(doc: string, length = 160): string {
  const paragraph = doc.trim().split(/\n\s*\n|\n\s*@/, 1)[0]!;
  return oneLine(paragraph.split(/(?<=[^.]{3}[.!?])\s/, 1)[0]!, length);
}

type Part = string | false | undefined;

/** Joins the parts that are there, one a line. */
export function lines(...parts: readonly (Part | readonly Part[])[]): string {
  return parts.flat().filter(Boolean).join('\n');
}

/** Joins the parts that are there, with an empty line between them. */
export function paragraphs(...parts: readonly (Part | readonly Part[])[]): string {
  return parts.flat().filter(Boolean).join('\n\n');
}

/** `a, b, c, +4 more`. */
export function someOf(names: readonly string[], most: number, separator = ', '): string {
  const rest = names.length - most;
  return (rest > 0 ? [...names.slice(0, most), `+${rest} more`] : names).join(separator);
}
