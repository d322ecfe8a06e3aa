import { Lines } from '../model/lines.js';
import type { Position } from './types.js';

/** The lines of a text, by offset and by number. */
export class LineIndex extends Lines {
  constructor(private readonly text: string) {
    super(text);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  positionOf(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, col: this.columnAt(offset, line) };
  }

  startOf(line: number): number {
    return Math.min(this.starts[line - 1] ?? Infinity, this.text.length);
  }

  line(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1)).replace(/\r?\n$/, '');
  }

  /** Those of the lines from `first` to `last` that exist. */
  lines(first: number, last: number): string[] {
    const lastWritten = this.text.endsWith('\n') ? this.count - 1 : this.count;
    const found: string[] = [];
    for (let line = Math.max(1, first); line <= Math.min(last, lastWritten); line++) found.push(this.line(line));
    return found;
  }
}
