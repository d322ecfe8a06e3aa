/** What explore knows of English, and of the words that programs use. */
import { stemmer } from 'stemmer';
import { uniqueBy } from '../collections.js';
import { wordsOf } from '../naming/symbol-names.js';

export const STOP_WORDS = new Set(
  `a about after all an and any are as at be become becomes been behind being between but by can code codebase could
   did do does done each explain for from get gets got happen happens has have here how i if implemented in into is it
   its me my of on onto or our out repo repository should show so some tell than that the their them then there these
   they this those through to under up us use used uses using via was way we were what when where whether which while who why
   will with would you
   another other others one own no not out just also more most many much actually really exactly mean means
   incoming given certain particular specific various different several able need needs needed like such every without together
   versus vs`.split(/\s+/),
);

/** The stops on the way through any application. */
const LAYERS = `follow user click button component template request route url endpoint controller handler service
  permission database table`;

/** Spellings that programs use for one word. The first of each row stands for all. */
const SPELLINGS = [
  'auth authentication authenticate authenticated authorization',
  'config configuration configure cfg conf',
  'app application',
  'context ctx',
  'request req',
  'response resp res',
  'error err',
  'message msg',
  'init initialize initialise initialization',
  'param parameter',
  'arg argument',
  'database db',
  'directory dir folder',
  'env environment',
  'function func fn',
  'connection conn',
  'command cmd',
  'sync synchronize synchronization',
  'exec execute execution executor',
  'handle handler',
  'parse parser',
  'validate validator validation',
  'verify verification',
  'register registration',
  'build built builder',
  'send sent',
  'write written wrote',
  'find found',
  'choose chosen',
  'bind bound',
  'run ran',
  'make made',
  'throw thrown',
  'catch caught',
  'break broke broken',
  'take took taken',
  'keep kept',
  'steal stole stolen',
  'hide hidden',
  'draw drew drawn',
  'child children',
  'index indices idx',
  'value val',
  'string str',
  'number num',
  'source src',
  'destination dest dst',
  'package pkg',
  'transaction tx txn',
  'password passwd pwd',
  'attribute attr',
  'buffer buf',
  'character char',
  'option opt',
  'maximum max',
  'minimum min',
  'address addr',
  'callback cb',
  'length len',
  'delete deletion del',
  'resolve resolution resolver',
  'encode encoder',
  'convert conversion converter',
];

/** Two letters are initials by chance too often, so only these count. */
const PAIRS_KNOWN_BY_INITIALS = [
  'garbage collection',
  'garbage collector',
  'file system',
  'file descriptor',
  'web socket',
  'virtual machine',
  'dependency injection',
  'time zone',
  'primary key',
  'foreign key',
  'user agent',
  'user interface',
  'operating system',
  'input output',
  'key value',
];

/** Methods that do the work of their class, and so go by its name. */
const MAIN_METHOD =
  /^_*(?:run|exec(?:ute)?|call|invoke|handle|process|apply|perform|poll|main|serve_?(?:http)?)(?:_?(?:async|core))?_*$/i;

/** Verbs for one kind of action. A question and the code seldom choose the same one, so each counts for less. */
const SYNONYMOUS_VERBS = [
  'find get lookup look locate search resolve discover fetch retrieve',
  'choose pick select decide determine match',
  'check validate verify detect enforce ensure test assert',
  'convert turn transform translate adapt map parse compile serialize deserialize',
  'create make build assemble format construct instantiate generate new produce init',
  'start launch spawn begin run boot open',
  'stop close end finish shutdown terminate cancel',
  'run exec invoke call fire trigger perform process handle dispatch',
  'send emit publish dispatch post submit notify deliver hand pass forward',
  'add insert append push register attach fill put',
  'delete remove drop destroy clear evict discard purge',
  'save store persist write flush',
  'load read fetch import',
  'update change modify set apply',
  'compute calculate evaluate derive',
  'merge combine join reconcile',
  'split break wrap divide tokenize',
  'render draw paint display print format',
  'replace substitute expand interpolate',
  'sort order rank',
  'wake notify signal',
  'clean sanitize strip escape',
];

/** Nouns for much the same thing. */
const SYNONYMOUS_NOUNS = [
  'error exception failure fail fault',
  'config setting option preference',
  'job task work',
  'field property attribute member',
  'backend upstream',
  'url uri',
  'route endpoint',
  'login signin auth',
  'permission access privilege',
  'listener subscriber observer',
  'plugin extension',
  'charset encoding',
  'timeout deadline',
  'expire ttl stale',
];

const canonical = new Map(
  SPELLINGS.flatMap((row) => row.split(' ').map((word, _, [first]) => [stemmer(word), stemmer(first!)] as const)),
);
const stems = new Map<string, string>();
const MOST_CACHED_STEMS = 100_000;

export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size > MOST_CACHED_STEMS) stems.clear();
    const plain = stemmer(word);
    stems.set(word, (stem = canonical.get(plain) ?? plain));
  }
  return stem;
}

/** Those that a stemmer does not take for the same word. */
export function otherSpellingsOf(word: string): string[] {
  const row = SPELLINGS.map((one) => one.split(' ')).find(([first]) => stemOf(first!) === stemOf(word)) ?? [];
  return uniqueBy([word, ...row], stemmer).slice(1);
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stemOf);
}

const verbRows = SYNONYMOUS_VERBS.map(stemsOf);
const synonymRows = [...verbRows, ...SYNONYMOUS_NOUNS.map(stemsOf)];

export function isCommonVerb(stem: string): boolean {
  return verbRows.some((row) => row.includes(stem));
}

export function synonymsOf(stem: string): Set<string> {
  return new Set(synonymRows.filter((row) => row.includes(stem)).flat());
}

const knownPairs = new Set(PAIRS_KNOWN_BY_INITIALS.map((pair) => stemsOf(pair).join(' ')));

export function isKnownByInitials(words: readonly string[]): boolean {
  return knownPairs.has(words.map(stemOf).join(' '));
}

export function isMainMethod(name: string): boolean {
  return MAIN_METHOD.test(name);
}

const layers = new Set(stemsOf(LAYERS));

export function isLayer(stem: string): boolean {
  return layers.has(stem);
}
