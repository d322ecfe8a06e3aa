export const LONGEST_FIRST_LINE = 256;

const ENDINGS: readonly [interpreter: RegExp, ending: string][] = [
  [/[/\s](?:tsx|ts-node[\w-]*|deno|bun)(?:\s|$)/, '.ts'],
  [/[/\s](?:node|nodejs|zx)(?:\s|$)/, '.js'],
  [/[/\s](?:python[\d.]*|pypy[\d.]*|uv)(?:\s|$)/, '.py'],
];

/** Such a file, like `bin/www`, may be a script. Only its first line tells. */
export function hasNoEnding(path: string): boolean {
  return !path.includes('.', path.lastIndexOf('/') + 1);
}

/** The ending that files have which are run by the interpreter in this one's `#!` line. */
export function endingOfScript(bytes: Uint8Array): string | undefined {
  const firstLine = /^#!.*/.exec(new TextDecoder().decode(bytes.subarray(0, LONGEST_FIRST_LINE)))?.[0];
  return firstLine === undefined ? undefined : ENDINGS.find(([interpreter]) => interpreter.test(firstLine))?.[1];
}
