/** A doc comment without Javadoc's and JSDoc's inline tags, and without the HTML that only styles it. */
export function withoutDocMarkup(doc: string): string {
  return doc
    .replace(/\{@\w+\s+#?([^}]*)\}/g, '$1')
    .replace(/\s*<p>\s*/g, '\n\n')
    .replace(/<\/?(?:a|b|i|p|em|code|summary)(?:\s[^>]*)?>/g, '')
    .trim();
}
