export class Stock {
  private counts = new Map([['tea', 3]]);

  /** Takes one item off the shelf. */
  reserve(item: string): void {
    const count = this.counts.get(item);
    if (!count) throw new Error(`${item} is sold out`);
    this.counts.set(item, count - 1);
  }

  refill(item: string): void {
    this.counts.set(item, 10);
  }
}

export function formatCount(count: number): string {
  return `${count} left`;
}
