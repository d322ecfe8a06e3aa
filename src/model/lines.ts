/** Turns offsets into lines and columns, both counted from 1. */
export class Lines {
  protected readonly starts = [0];
  private last = 0;

  constructor(text: string) {
    for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', end + 1)) this.starts.push(end + 1);
    this.starts.push(0x3fffffff);
  }

  lineAt(offset: number): number {
    const { starts, last } = this;
    // A walk mostly asks about the line that it asked about before.
    if (offset >= starts[last]! && offset < starts[last + 1]!) return last + 1;
    let low = 0;
    let high = starts.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    this.last = low;
    return low + 1;
  }

  columnAt(offset: number, line: number): number {
    return offset - this.starts[line - 1]! + 1;
  }
}
