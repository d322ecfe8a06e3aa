/** A piece of a query, with the offset in the query as written of what it stands for. */
interface Token {
  text: string;
  offset: number;
  /** The comments and spaces before it. */
  gap: string;
}

interface ExpandedQuery {
  text: string;
  /** The offset in the query as written. */
  originOf(offset: number): number;
}

const TOKEN = /((?:\s|;.*)*)("(?:[^"\\]|\\.)*"?|[@#!][\w.?!-]+|[\w/-]+(?:\s*:)?|[^\s;]|$)/gy;

function tokenise(query: string): Token[] {
  const tokens = [...query.matchAll(TOKEN)].map((found) => {
    return { gap: found[1]!, text: found[2]!, offset: found.index + found[1]!.length };
  });
  return tokens.filter((token) => token.text !== '');
}

/** After `(`, a shorthand is a node type. Elsewhere it is a whole node, and so is a node type that stands alone. */
function expandWords(tokens: Token[], shorthands: ReadonlyMap<string, string>): void {
  let inPredicate = false;
  tokens.forEach((token, index) => {
    if (token.text.startsWith('#')) inPredicate = true;
    else if (token.text === ')') inPredicate = false;
    const standsAlone = index === 0 && /^[a-z]\w*$/i.test(token.text);
    const type = shorthands.get(token.text) ?? (standsAlone ? token.text : undefined);
    if (type && !inPredicate) token.text = tokens[index - 1]?.text === '(' ? type : `(${type})`;
  });
}

/** Each top-level pattern, with the captures and predicates that follow it. */
function splitPatterns(tokens: readonly Token[]): Token[][] {
  const patterns: Token[][] = [];
  let depth = 0;
  tokens.forEach((token, index) => {
    const isPredicate = token.text === '(' && tokens[index + 1]?.text.startsWith('#');
    const followsField = tokens[index - 1]?.text.endsWith(':');
    const startsPattern = depth === 0 && /^[(["\w]/.test(token.text) && !isPredicate && !followsField;
    if (startsPattern || index === 0) patterns.push([]);
    patterns.at(-1)!.push(token);
    if (token.text === '(' || token.text === '[') depth++;
    if (token.text === ')' || token.text === ']') depth--;
  });
  return depth === 0 ? patterns : [[...tokens]];
}

/** Without a capture a pattern has no place, and a predicate outside its parentheses would be ignored. */
function complete(pattern: Token[]): Token[] {
  const last = pattern.at(-1)!;
  const added = (text: string, offset: number): Token => ({ text, offset, gap: ' ' });
  const end = last.offset + last.text.length;
  if (!pattern.some((token) => token.text.startsWith('@'))) return [...pattern, added('@_', end)];
  const opening = pattern.findLastIndex((token) => token.text === '(');
  const endsInPredicate =
    pattern[opening + 1]?.text.startsWith('#') && last.text === ')' && pattern.at(-2)?.text !== ')';
  return endsInPredicate ? [added('(', pattern[0]!.offset), ...pattern, added(')', end)] : pattern;
}

export function expandQuery(query: string, shorthands: ReadonlyMap<string, string>): ExpandedQuery {
  const written = tokenise(query);
  expandWords(written, shorthands);
  const tokens = splitPatterns(written).flatMap(complete);
  let text = '';
  const ends = tokens.map((token) => (text += token.gap + token.text).length);
  return {
    text,
    originOf: (offset) => Math.min(query.length, tokens[ends.findIndex((end) => offset < end)]?.offset ?? Infinity),
  };
}
