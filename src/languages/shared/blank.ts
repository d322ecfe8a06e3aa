export interface Span {
  start: number;
  end: number;
}

/** Spaces in place of all but the line ends, so that every offset and line stays. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** The spans may overlap, and come in any order. */
export function blankSpans(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + blank(text.slice(from, end));
  }
  return result + text.slice(result.length);
}
