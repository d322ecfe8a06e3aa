const KEYWORDS: ReadonlySet<string> = new Set(
  `abstract any as asserts async await boolean break case catch class const continue declare default delete do else
   enum export extends false finally for from function get if implements import in infer instanceof interface is keyof
   let namespace never new null number object of override private protected public readonly return satisfies set static
   string super switch this throw true try type typeof undefined unknown var void while yield`.split(/\s+/),
);

/** Whether a word of the code is a keyword or a number, and no key or attribute that is spelled like one. */
export function isSyntax(text: string, start: number, end: number): boolean {
  if (text[start]! <= '9') return true;
  const next = text[end];
  return next !== ':' && next !== '=' && next !== '(' && KEYWORDS.has(text.slice(start, end));
}
