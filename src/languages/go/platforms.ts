import type { BuiltFile } from '../../model/conventions.js';
import { truthOfTokens } from '../shared/conditions.js';
import type { Truth } from '../shared/conditions.js';
import { platformNumbering } from '../shared/platforms.js';

/** The default build is for 64-bit Linux, with no tags of its own. */
const DEFAULT_TAG = /^(?:linux|unix|amd64|cgo|gc|go1\.\d+)$/;

const OTHER_PLATFORM =
  /_(?:(windows)|(darwin|ios)|(android)|(\w+bsd|dragonfly)|(solaris|illumos|aix|zos)|(js|wasip1|wasm)|(plan9)|(386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x))(?:_\w+)?\.go$/;

/** A build is for one system, and has the tags of that system's line. */
const SYSTEMS =
  `linux unix, android linux unix, darwin unix, ios darwin unix, solaris unix, illumos solaris unix, aix unix,
  dragonfly unix, freebsd unix, netbsd unix, openbsd unix, hurd unix, windows, plan9, js, wasip1, zos`
    .split(/,\s+/)
    .map((line) => line.split(' '));

const PROCESSOR = /^(?:amd64|386|arm|arm64|loong64|mips(?:64)?(?:le)?|ppc64(?:le)?|riscv64|s390x|wasm)$/;

/** Every combination of tags is tried, so two conditions with more of them are taken to agree. */
const MOST_TAGS = 6;

/** Zero for a file whose name lets it into the default build, and otherwise a number for its platform. */
export const platformOf = platformNumbering(OTHER_PLATFORM);

/** What a file's `//go:build` line asks for. */
export function conditionIn(text: string): string | undefined {
  return /^\/\/go:build (.*)/m.exec(text.slice(0, text.search(/^package /m)))?.[1]!.trim();
}

export function holdsByDefault(condition: string): boolean {
  return truthOfTokens(tokensOf(condition), ([tag = '']) => DEFAULT_TAG.test(tag)) === true;
}

export function areBuiltApart(user: BuiltFile, twin: BuiltFile, used: BuiltFile): boolean {
  if (excludeEachOther(user, twin)) return true;
  // `poll_epoll.go` and `poll_kqueue.go` differ in a suffix, which `net_epoll.go` shares with the first.
  const [stem, suffix] = stemAndSuffix(used.path);
  const isTwinsStem = stemAndSuffix(twin.path)[0] === stem || twin.path === `${stem}.go`;
  return suffix !== undefined && isTwinsStem && stemAndSuffix(user.path)[1] === suffix;
}

function stemAndSuffix(path: string): [stem: string, suffix?: string] {
  const [, stem, suffix] = /^(.*?)(?:_(?!test\.)([^_/.]+))?(?:_test)?\.go$/.exec(path) ?? [];
  return [stem ?? path, suffix];
}

/** Whether no system, processor and choice of tags meets the constraints of both files. */
export function excludeEachOther(one: BuiltFile, other: BuiltFile): boolean {
  const constraints = [one, other].map(constraintOf);
  if (constraints.includes('')) return false;
  const tokens = tokensOf(constraints.join(' && '));
  const tags = [...new Set(tokens)].filter((token) => /^\w/.test(token) && !isSystem(token));
  const [processors, free] = [tags.filter((tag) => PROCESSOR.test(tag)), tags.filter((tag) => !PROCESSOR.test(tag))];
  if (free.length > MOST_TAGS) return false;
  const choices = free.reduce<string[][]>((sets, tag) => sets.flatMap((set) => [set, [...set, tag]]), [[]]);
  const holds = (set: readonly string[]): Truth => truthOfTokens(tokens, ([tag = '']) => set.includes(tag));
  return !SYSTEMS.some((system) =>
    ['', ...processors].some((processor) => choices.some((choice) => holds([...system, processor, ...choice]))),
  );
}

/** Its `//go:build` line together with what its name says, as in `poll_linux_arm64.go`. */
function constraintOf({ path, facts }: BuiltFile): string {
  const [, ...words] = path.replace(/^.*\/|(?:_test)?\.go$/g, '').split('_');
  const processor = PROCESSOR.test(words.at(-1) ?? '') ? words.pop() : undefined;
  const system = SYSTEMS.find(([name]) => name === words.at(-1))?.[0];
  return [facts?.condition && `(${facts.condition})`, system, processor].filter(Boolean).join(' && ');
}

function isSystem(tag: string): boolean {
  return SYSTEMS.some((tags) => tags.includes(tag));
}

function tokensOf(condition: string): string[] {
  return condition.match(/[\w.]+|&&|\|\||\S/g) ?? [];
}
