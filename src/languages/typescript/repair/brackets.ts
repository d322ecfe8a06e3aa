/** Text to put in at an offset. */
export interface Insertion {
  offset: number;
  text: string;
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** Comments, strings, plain regular expressions, brackets, and the first character of each line. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`|(?<=[(,=:] ?)\/(?:\\.|\[.*?\]|[^/\\\n])+\/|[()[\]{}]|\n[ \t]*(?=\S)/g;

interface Open {
  closer: string;
  indent: number;
}

/**
 * The closing brackets that the indentation calls for and the text lacks. A bracket ends before the next line that is
 * indented no deeper than its own, and before any closing bracket of an outer one.
 */
export function missingClosers(text: string): Insertion[] {
  const insertions: Insertion[] = [];
  const suspects = new Map<Open, number>();
  const open: Open[] = [];
  let indent = 0;
  const closeTop = (offset: number): void => {
    const top = open.pop()!;
    insertions.push({ offset: suspects.get(top) ?? offset, text: `\n${top.closer}` });
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token[0] === '\n') {
      const next = text[index + token.length]!;
      if (next === '/') continue;
      indent = token.length - 1;
      const closes = ')]}'.includes(next);
      // Unindented code is common, so a bracket is only given up when a line is further out, or never closes it.
      while (open.length > 0 && open.at(-1)!.indent > indent) closeTop(index);
      for (let depth = open.length - 1; !closes && depth >= 0 && open[depth]!.indent === indent; depth--) {
        if (!suspects.has(open[depth]!)) suspects.set(open[depth]!, index);
      }
    } else if (token in CLOSERS) {
      open.push({ closer: CLOSERS[token]!, indent });
    } else if (token.length === 1 && open.some(({ closer }) => closer === token)) {
      while (open.at(-1)!.closer !== token) closeTop(index);
      indent = Math.min(indent, open.pop()!.indent);
    }
  }
  while (open.length > 0) closeTop(text.length);
  return insertions.sort((a, b) => a.offset - b.offset);
}
