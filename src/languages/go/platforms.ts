import { truthOfTokens } from '../shared/conditions.js';
import { platformNumbering } from '../shared/platforms.js';

/** The default build is for 64-bit Linux, with no tags of its own. */
const DEFAULT_TAG = /^(?:linux|unix|amd64|cgo|gc|go1\.\d+)$/;

const OTHER_PLATFORM =
  /_(?:(windows)|(darwin|ios)|(android)|(\w+bsd|dragonfly)|(solaris|illumos|aix|zos)|(js|wasip1|wasm)|(plan9)|(386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x))(?:_\w+)?\.go$/;

/** Zero for a file whose name lets it into the default build, and otherwise a number for its platform. */
export const platformOf = platformNumbering(OTHER_PLATFORM);

/** Whether a file's `//go:build` line keeps it out of the default build. */
export function isExcluded(text: string): boolean {
  const constraint = /^\/\/go:build (.*)/m.exec(text.slice(0, text.search(/^package /m)))?.[1];
  const tokens = constraint?.match(/[\w.]+|&&|\|\||\S/g);
  return tokens ? !truthOfTokens(tokens, ([tag = '']) => DEFAULT_TAG.test(tag)) : false;
}
