const known = new Map<string, string>();

/**
 * The engine's own copy of a word, which it compares with a literal by address. One parsed copy among such words makes
 * every later comparison at that place slower. Only for small vocabularies, as nothing is ever forgotten.
 */
export function interned<Word extends string>(word: Word): Word {
  let own = known.get(word);
  if (own === undefined) known.set(word, (own = Object.keys({ [word]: true })[0]!));
  return own as Word;
}
