/** True, false, or not known without the build's configuration. */
export type Truth = boolean | undefined;

/** The default configuration is Linux with a compiler like GCC. */
const DEFINED = /^(?:__linux(?:__)?|__unix(?:__)?|__GNUC__|__GLIBC__)$/;
const UNDEFINED =
  /^_*(?:WIN(?:32|64|DOWS)\w*|MSC_VER|MINGW\d*|CYGWIN|MSYS|BORLANDC|APPLE|MACH|ANDROID|\w+BSD|DragonFly|sun|AIX\d*|MVS|PASE|HAIKU|QNX\w*|hpux|EMSCRIPTEN|wasi|wasm|Fuchsia|(?:Q_)?OS_(?:WIN\w*|MAC\w*))_*$/;

/** What the condition of an `#if`, `#ifdef`, `#elif` or `#else` comes to in the default configuration. */
export function truthOf(keyword: string, condition: string): Truth {
  if (keyword === 'else') return true;
  const tokens = condition.match(/\w+|&&|\|\||[!=<>]=|[^\s\\]/g) ?? [];
  const truth = disjunction(tokens.filter((token) => token !== 'defined'));
  return keyword.endsWith('ndef') ? not(truth) : truth;
}

function disjunction(tokens: readonly string[]): Truth {
  const options = splitAt('||', tokens).map((option) => {
    const parts = splitAt('&&', option).map(operand);
    return parts.includes(false) ? false : parts.includes(undefined) ? undefined : true;
  });
  return options.includes(true) ? true : options.includes(undefined) ? undefined : false;
}

function operand(tokens: readonly string[]): Truth {
  const [first = '', second] = tokens;
  if (first === '!') return not(operand(tokens.slice(1)));
  if (first === '(' && tokens.at(-1) === ')') return disjunction(tokens.slice(1, -1));
  if (UNDEFINED.test(first)) return second === undefined || second.startsWith('>') ? false : undefined;
  if (second !== undefined) return undefined;
  return first === '0' ? false : first === '1' || DEFINED.test(first) ? true : undefined;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function splitAt(operator: string, tokens: readonly string[]): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === operator && depth === 0) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}
