// How Rails derives one name from another. Its rules are not those of English or of other frameworks: it has
// `feedbacks` and `medium`. An application's own inflections are not read.

const UNCOUNTABLE = /(?:^|_)(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police)$|news$/;

/** Endings in the singular and the plural. Those that the last rules would get wrong come first. */
const ENDINGS = `person/people woman/women child/children sex/sexes move/moves zombie/zombies movie/movies shoe/shoes
  quiz/quizzes mouse/mice matrix/matrices vertex/vertices index/indices database/databases alias/aliases status/statuses
  bus/buses octopus/octopi virus/viri axis/axes crisis/crises analysis/analyses basis/bases diagnosis/diagnoses
  thesis/theses synopsis/synopses tomato/tomatoes buffalo/buffaloes tum/ta ium/ia hive/hives tive/tives ife/ives lf/lves rf/rves
  quy/quies x/xes ch/ches ss/sses sh/shes`
  .split(/\s+/)
  .map((pair) => pair.split('/') as [one: string, many: string]);

export function pluralize(word: string): string {
  if (UNCOUNTABLE.test(word) || ENDINGS.some(([, many]) => word.endsWith(many))) return word;
  const ending = ENDINGS.find(([one]) => word.endsWith(one));
  if (ending) return word.slice(0, -ending[0].length) + ending[1];
  return word.endsWith('s') ? word : `${word.replace(/(?<![aeiouy])y$/, 'ie')}s`;
}

export function singularize(word: string): string {
  if (UNCOUNTABLE.test(word) || ENDINGS.some(([one]) => word.endsWith(one))) return word;
  const ending = ENDINGS.find(([, many]) => word.endsWith(many));
  if (ending) return word.slice(0, -ending[1].length) + ending[0];
  return word.replace(/(?<![aeiouy])ies$/, 'y').replace(/s$/, '');
}

export function camelize(word: string): string {
  return word.replace(/(?:^|_)(.)/g, (_all, letter: string) => letter.toUpperCase());
}

export function underscore(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}
