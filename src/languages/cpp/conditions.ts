import { not, truthOfTokens } from '../shared/conditions.js';
import type { Truth } from '../shared/conditions.js';

/** The default configuration is Linux with a compiler like GCC. */
const DEFINED = /^(?:__linux(?:__)?|__unix(?:__)?|__GNUC__|__GLIBC__)$/;
const UNDEFINED =
  /^_*(?:WIN(?:32|64|DOWS)\w*|MSC_VER|MINGW\d*|CYGWIN|MSYS|BORLANDC|APPLE|MACH|ANDROID|\w+BSD|DragonFly|sun|AIX\d*|MVS|PASE|HAIKU|QNX\w*|hpux|EMSCRIPTEN|wasi|wasm|Fuchsia|(?:Q_)?OS_(?:WIN\w*|MAC\w*))_*$/;

/** Comparisons with C++17 or an older standard. */
const VERSION_TESTS: Readonly<Record<string, Truth>> = { '>=': true, '<': false };

/** What the condition of an `#if`, `#ifdef`, `#elif` or `#else` comes to in the default configuration. */
export function truthOf(keyword: string, condition: string): Truth {
  if (keyword === 'else') return true;
  const tokens = condition.match(/\w+|&&|\|\||[!=<>]=|[^\s\\]/g) ?? [];
  const truth = truthOfTokens(
    tokens.filter((token) => token !== 'defined'),
    operand,
  );
  return keyword.endsWith('ndef') ? not(truth) : truth;
}

/** Names that the compiler or a configuration script defines. */
const PROBED = /^_|HA(?:VE|S)_/;

/** A file defines these where an old compiler lacks something. */
const SWITCHES_OFF = /(?:^|_)(?:NO|DISABLE)_/;

/** The same, where a switch is off unless the file itself defines it. */
export function likelyTruthOf(keyword: string, condition: string, defined: ReadonlySet<string>): Truth {
  const assumed = (test: string, name: string): string => {
    if (PROBED.test(name)) return test;
    return defined.has(name) && !SWITCHES_OFF.test(name) ? '1' : '0';
  };
  if (keyword.endsWith('def')) return truthOf(keyword, assumed(condition, condition.trim()));
  const tests = /\bdefined\s*(?:\(\s*(\w+)\s*\)|\b(\w+))/g;
  return truthOf(
    keyword,
    condition.replace(tests, (test, inner?: string, bare?: string) => assumed(test, inner ?? bare!)),
  );
}

function operand([first = '', second, third = '']: readonly string[]): Truth {
  if (first === '__cplusplus' && /^(?:199|201)\d+/.test(third)) return VERSION_TESTS[second!];
  if (UNDEFINED.test(first)) return second === undefined || second.startsWith('>') ? false : undefined;
  if (second !== undefined) return undefined;
  return first === '0' ? false : first === '1' || DEFINED.test(first) ? true : undefined;
}
