import type { Reference } from '../../model/facts.js';
import type { Edge } from '../../model/symbols.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer } from '../framework.js';

export type EnvUse = Pick<Edge, 'kind' | 'from' | 'name' | 'line' | 'col' | 'flags'>;

/** The objects whose members are the environment, as `Expression.label` writes them. */
const ENVIRONMENTS = /^((node:)?process|import\.meta|Bun)\.env$/;

/** SvelteKit exports the variables themselves from the static modules, and an object from the dynamic ones. */
const SVELTEKIT_STATIC = /^\$env\/static\//;
const SVELTEKIT_DYNAMIC = /^\$env\/dynamic\//;

/** For each language, the functions that read a variable named by their first argument. */
const READERS: Readonly<Record<string, RegExp>> = {
  typescript: /^Deno\.env\.get$/,
  python: /^(os\.)?(getenv|environ\.(get|pop|setdefault))$/,
  go: /^os\.(Getenv|LookupEnv)$/,
  rust: /(^|\.)env\.var(_os)?$/,
  java: /(^|\.)System\.getenv$/,
  csharp: /(^|\.)Environment\.GetEnvironmentVariable$/,
  cpp: /^(std\.)?(secure_)?getenv$/,
};

const READER_NAMES = new Set([
  'get',
  'pop',
  'setdefault',
  'environ',
  'getenv',
  'secure_getenv',
  'Getenv',
  'LookupEnv',
  'var',
  'var_os',
  'GetEnvironmentVariable',
]);

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

export const envUses: Observer<EnvUse[]> = {
  name: 'env',
  observe(file) {
    const uses: EnvUse[] = [];
    for (const reference of file.facts.references) {
      const name = reference.kind === 'call' ? readByCall(file, reference) : readAsMember(file, reference);
      if (name === undefined || !VARIABLE_NAME.test(name)) continue;
      const { line, col, flags } = reference;
      uses.push({
        kind: reference.kind === 'write' ? 'write' : 'reference',
        from: file.symbolAt(reference.from),
        name,
        line,
        col,
        flags,
      });
    }
    return uses.length > 0 ? uses : undefined;
  },
};

function readByCall(file: ResolvedFile, { name, term }: Reference): string | undefined {
  if (!READER_NAMES.has(name)) return undefined;
  const expression = file.expression(term);
  const call = expression.asCall();
  const isReader = call && READERS[file.family]?.test(call.callee.label()) && expression.symbol() === undefined;
  return isReader ? call.args[0]?.text() : undefined;
}

function readAsMember(file: ResolvedFile, { kind, term: id }: Reference): string | undefined {
  const term =
    file.family === 'typescript' && (kind === 'reference' || kind === 'write') ? file.facts.terms[id] : undefined;
  const owner = term?.[0] === 'member' ? file.facts.terms[term[1]] : undefined;
  if (term?.[0] !== 'member' || !owner) return undefined;
  if (owner[0] === 'module') return SVELTEKIT_STATIC.test(owner[1]) ? term[2] : undefined;
  // Only a name in capitals is worth following through variables, as in `const { env } = process`.
  const isDirect = owner[0] === 'member' && owner[2] === 'env';
  const mayBeHeld = (owner[0] === 'local' || owner[0] === 'declared') && /^[A-Z][A-Z\d_]+$/.test(term[2]);
  return (isDirect || mayBeHeld) && isEnvironment(file.expression(term[1]).followed()) ? term[2] : undefined;
}

function isEnvironment(object: Expression): boolean {
  const member = object.asMember();
  if (member?.name !== 'env') return false;
  const { term } = member.owner;
  return (term?.[0] === 'module' && SVELTEKIT_DYNAMIC.test(term[1])) || ENVIRONMENTS.test(object.label());
}
