/** Spaces in place of the text, with its line ends kept. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
