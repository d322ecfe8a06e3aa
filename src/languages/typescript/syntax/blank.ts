/** Spaces in place of all but the line ends, so that every offset and line stays. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

export function blankRange(text: string, start: number, end: number): string {
  return text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end);
}
