/** A file that cannot be changed safely. The message says why, as in "it is not valid JSON". */
export class Uneditable extends Error {}

export interface Launch {
  command: string;
  args: string[];
}

/** Trigpoint's part of one file. Both changes touch no byte outside that part, and do nothing the second time. */
export interface Edit {
  /** What the part is, for the plan. */
  what: string;
  /** What to paste by hand. */
  snippet: string;
  /** The text of a file that does not exist yet. */
  blank: string;
  add(text: string): string;
  remove(text: string): string;
}

export const SERVER_NAME = 'trigpoint';

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

export function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Adds a paragraph at the end. A file without a final line end stays without, so that `cutParagraph` can undo it. */
export function appendParagraph(text: string, paragraph: string): string {
  const lineEnd = lineEndOf(text);
  const lines = paragraph.replaceAll('\n', lineEnd);
  if (text === '') return lines + lineEnd;
  return text.endsWith('\n') ? text + lineEnd + lines + lineEnd : text + lineEnd + lineEnd + lines;
}

/** Cuts whole lines, given without their last line end, and the empty line before them. */
export function cutParagraph(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (after === '') return before.replace(/(?:\r?\n){1,2}$/, '');
  return before.replace(/(?<=\n)\r?\n$/, '') + after.replace(/^\r?\n/, '');
}

/** A new launch for an entry that exists, with the flags that its user has put after `serve`. */
export function keepingServeFlags(launch: Launch, existingArgs: unknown): Launch {
  const existing = Array.isArray(existingArgs) ? existingArgs.map(String) : [];
  const flags = existing.includes('serve') ? existing.slice(existing.indexOf('serve') + 1) : [];
  if (flags.length === 0) return launch;
  const afterServe = launch.args.indexOf('serve') + 1;
  const own = flags.some((flag) => flag.startsWith('--root')) ? launch.args.slice(0, afterServe) : launch.args;
  return { command: launch.command, args: [...own, ...flags] };
}
