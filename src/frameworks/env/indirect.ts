// Reads that name their variable in a string: `'CI' in process.env`, `process.env[KEY]`, `requireEnv('PORT')`.
import type { Reference } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { EnvFindings, EnvUse } from './observer.js';

export const USUAL_NAME = /^[A-Z][A-Z\d]*(_[A-Z\d]+)*$/;

/** What stands before or after the word for the environment in a test of presence. */
const TESTED_BEFORE = /['"](\w+)['"]\s+(?:not\s+)?in\s+(?:[\w.?]*|\(*await import\(\w+\)\)\.)$/;
const TESTED_AFTER = /^\w+(?:\??\.hasOwnProperty\(|,\s*)['"](\w+)['"]\s*\)/;

/** The function that a call like `requireEnv('PORT')` calls, and the name that it passes. */
export function namingCall(file: ResolvedFile, { term: id }: Reference): { callee: string; name: string } | undefined {
  const term = file.facts.terms[id];
  const first = term?.[0] === 'call' ? file.facts.terms[term[2][0]!] : undefined;
  if (first?.[0] !== 'literal' || first[2].length < 3 || !USUAL_NAME.test(first[2])) return undefined;
  const callee = file.expression(id).symbol();
  return callee === undefined ? undefined : { callee, name: first[2] };
}

/** Facts keep neither `in` nor a computed key, so what surrounds the environment as a whole is read from its line. */
export function indirectUses(findings: ReadonlyMap<string, EnvFindings>, graph: Graph): (EnvUse & { file: string })[] {
  const helpers = new Set<string>();
  const tests = [...findings].flatMap(([file, { whole }]) =>
    whole.flatMap((use) => {
      const line = graph.lines(file)[use.line - 1] ?? '';
      const [before, after] = [line.slice(0, use.col - 1), line.slice(use.col - 1)];
      const key = /^\w+(?:\??\.?\[|\.get\(|\()([a-z_$][\w$]*)\s*[\]),]/i.exec(after)?.[1];
      // The key is the function's first parameter.
      if (key !== undefined && /\(\s*([\w$]+)/.exec(graph.symbol(use.from)?.signature ?? '')?.[1] === key)
        helpers.add(use.from);
      const name = TESTED_BEFORE.exec(before)?.[1] ?? TESTED_AFTER.exec(after)?.[1];
      return name === undefined ? [] : [{ ...use, name, file }];
    }),
  );
  const passed = [...findings].flatMap(([file, { passed: calls }]) =>
    calls.flatMap(({ callee, ...use }) => (helpers.has(callee) ? [{ ...use, file, isInferred: true }] : [])),
  );
  return [...tests, ...passed];
}
