// Regular expressions that come from the repository. None may hold up an answer, whatever it is.
import { createRequire } from 'node:module';
import vm from 'node:vm';

const LONGEST_BACKTRACKING_MS = 200;

/** Gives the named groups of the first match in a text, or nothing if there is no match. */
export type Matcher = (text: string) => Record<string, string | undefined> | undefined;

/** An expression that is not valid matches nothing. */
export function matcherOf(source: string, ignoreCase = false): Matcher {
  // Loaded here, as most questions match no URL.
  const { RE2JS } = createRequire(import.meta.url)('re2js') as typeof import('re2js');
  try {
    const linear = RE2JS.compile(RE2JS.translateRegExp(source), ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    const names = Object.keys(linear.namedGroups());
    return (text) => {
      const match = linear.matcher(text);
      return match.find() ? Object.fromEntries(names.map((name) => [name, match.group(name) ?? undefined])) : undefined;
    };
  } catch {
    return backtracking(source, ignoreCase);
  }
}

let sandbox: vm.Context | undefined;

/** Look-around and back-references need an engine that backtracks. A URL that stalls it would stall the server too. */
function backtracking(source: string, ignoreCase: boolean): Matcher {
  return (text) => {
    sandbox = Object.assign(sandbox ?? vm.createContext(), { source, flags: ignoreCase ? 'i' : '', text });
    try {
      const options = { timeout: LONGEST_BACKTRACKING_MS };
      const match: RegExpExecArray | null = vm.runInContext('new RegExp(source, flags).exec(text)', sandbox, options);
      return match ? { ...match.groups } : undefined;
    } catch {
      return undefined;
    }
  };
}
