import { parse } from 'dotenv';

export interface EnvName {
  name: string;
  line: number;
  /** It follows a quote that never closed properly, so it may be a line of that value. */
  isDoubtful: boolean;
}

const KEY = /^[ \t]*(?:export[ \t]+)?([^\s=#'"`]+)(?=[ \t]*=)/;

/** The names that a `.env` file sets. */
export function namesIn(text: string): EnvName[] {
  const lines = text.split('\n');
  // The parser tells no lines, so each key is swapped for the number of its line. Those inside values stay there.
  const values = parse(lines.map((line, index) => line.replace(KEY, `line${index + 1}`)).join('\n'));
  const names: EnvName[] = [];
  let isDoubtful = false;
  for (const [index, line] of lines.entries()) {
    const value = values[`line${index + 1}`];
    const name = KEY.exec(line)?.[1];
    if (value === undefined || name === undefined) continue;
    names.push({ name, line: index + 1, isDoubtful });
    isDoubtful ||=
      /^['"`]/.test(value) &&
      line
        .slice(line.indexOf('=') + 1)
        .trim()
        .startsWith(value);
  }
  return names;
}
