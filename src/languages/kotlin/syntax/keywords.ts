/** The words that are never names, with spaces between them. */
export const HARD_KEYWORDS = `as break class continue do else false for fun if in interface is null object package return
  super this throw true try typealias val var when while`;
