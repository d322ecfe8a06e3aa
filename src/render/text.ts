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

/** The links and emphasis of Javadoc, JSDoc and XML docs. Other angle brackets may be type arguments. */
export function withoutMarkup(doc: string): string {
  return doc
    .replace(/^\s*@(?:description|summary|brief)\s+/m, '')
    .replace(/\{@(?:code|link\w*|literal|value)\s+#?([^{}]*)\}/g, '$1')
    .replace(/<p>/g, '\n\n')
    .replace(/<(?:see|paramref|typeparamref) \w+="([^"]*)"\s*\/>/g, '$1')
    .replace(/<a href=[^<>]*>|<\/?(?:a|p|b|i|em|strong|c|code|pre|ul|li|para|summary|remarks)>/g, '');
}

export function firstSentence(doc: string, length = 160): string {
  const paragraph = withoutMarkup(doc)
    .trim()
    .split(/\n\s*\n|\n\s*@/, 1)[0]!;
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

/** `a, b, c, +4 more`. One last name is given, and not counted. */
export function someOf(names: readonly string[], most: number, separator = ', '): string {
  const rest = names.length - most;
  return (rest > Math.min(1, most - 1) && rest > 0 ? [...names.slice(0, most), `+${rest} more`] : names).join(
    separator,
  );
}
