/** What to export. Each format says which of these it takes. */
export interface ExportChoice {
  /** The most tokens. */
  budget?: number;
  /** Only this folder. */
  path?: string;
  /** Draw the surroundings of this symbol. */
  symbol?: string;
  /** How many calls away from the symbol. */
  depth?: number;
  /** Draw tests too. */
  tests?: boolean;
}
