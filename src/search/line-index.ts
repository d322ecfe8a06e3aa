import type { Position } from './types.js';

/** Turns offsets into lines and columns, both from 1. */
export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  get count(): number {
    return this.starts.length;
  }

  positionOf(offset: number): Position {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, col: offset - this.starts[low]! + 1 };
  }

  startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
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
