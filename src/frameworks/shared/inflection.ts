// Frameworks name tables and the parameters of resources by the rules of English. These are the common ones.

type Rules = readonly [ending: RegExp, replacement: string][];

const UNCOUNTABLE = /(?<![a-z])(?:audio|data|equipment|feedback|information|media|metadata|news|series|species|staff)$/;

const SINGULARS: Rules = [
  [/people$/, 'person'],
  [/children$/, 'child'],
  [/ss$|us$/, '$&'],
  [/(movie|cookie)s$/, '$1'],
  [/ies$/, 'y'],
  [/(ss|x|sh|(?<!ca)ch|status|alias|bus)es$/, '$1'],
  [/(shel|hal)ves$/, '$1f'],
  [/s$/, ''],
];

const PLURALS: Rules = [
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/(?<![aeiou])y$/, 'ies'],
  [/(shel|hal)f$/, '$1ves'],
  [/sis$/, 'ses'],
  [/(?:ss|x|sh|ch|us|alias)$/, '$&es'],
  [/s?$/, 's'],
];

export function singular(word: string): string {
  return inflected(word, SINGULARS);
}

export function plural(word: string): string {
  return inflected(word, PLURALS);
}

function inflected(word: string, rules: Rules): string {
  const rule = UNCOUNTABLE.test(word) ? undefined : rules.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
}
