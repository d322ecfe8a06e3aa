import type { Reference } from '../../model/facts.js';
import type { Edge } from '../../model/symbols.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer } from '../framework.js';
import { calledExport } from '../shared/packages.js';
import { settingsUses } from './python-settings.js';
import { namingCall, USUAL_NAME } from './indirect.js';

export type EnvUse = Pick<Edge, 'kind' | 'from' | 'name' | 'line' | 'col' | 'flags'> & { isInferred?: boolean };

export interface EnvFindings {
  uses: EnvUse[];
  /** Uses of the environment that name no variable as a member. */
  whole: EnvUse[];
  /** Calls that pass what looks like the name of a variable to a function of the repository. */
  passed: (EnvUse & { callee: string })[];
}

/** The objects whose members are the environment, as `Expression.label` writes them. */
const ENVIRONMENTS = /^((node:)?process|import\.meta|Bun)\.env$/;

/** Modules that export the environment as `env`. */
const ENVIRONMENT_MODULES = /^(\$env\/dynamic\/|cloudflare:workers$)/;

/** SvelteKit exports the variables themselves from its static modules. */
const SVELTEKIT_STATIC = /^\$env\/static\//;

/** For each language, the functions that read a variable named by their first argument. */
const READERS: Readonly<Record<string, RegExp>> = {
  typescript: /^Deno\.env\.get$/,
  python: /^(os\.)?(getenv|environ\.(get|pop|setdefault))$/,
  go: /^os\.(Getenv|LookupEnv)$/,
  rust: /(^|\.)env\.var(_os)?$/,
  java: /(^|\.)System\.getenv$/,
  csharp: /(^|\.)Environment\.GetEnvironmentVariable$/,
  ruby: /^ENV\./,
  cpp: /^(std\.)?(secure_)?getenv$/,
};

const READER_NAMES = new Set([
  'get',
  'getOrThrow',
  'pop',
  'setdefault',
  'environ',
  'getenv',
  'secure_getenv',
  'ENV',
  'Getenv',
  'LookupEnv',
  'var',
  'var_os',
  'GetEnvironmentVariable',
]);

const HOLDERS = new Set(['local', 'declared', 'member', 'call']);

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

export const envUses: Observer<EnvFindings> = {
  name: 'env',
  makes: () => ['env'],
  leads: () => undefined,
  observe(file) {
    const found: EnvFindings = { uses: [], whole: [], passed: [] };
    const { references } = file.facts;
    const useOf = ({ kind, from, line, col, flags }: Reference, name: string): EnvUse => {
      return { kind: kind === 'write' ? 'write' : 'reference', from: file.symbolAt(from), name, line, col, flags };
    };
    references.forEach((reference, index) => {
      const isCall = reference.kind === 'call';
      const name = isCall ? readByCall(file, reference) : readAsMember(file, reference);
      if (name !== undefined && VARIABLE_NAME.test(name)) found.uses.push(useOf(reference, name));
      else if (isWholeEnvironment(file, reference)) {
        const key = constantKey(file, reference, references[index + 1]);
        (key === undefined ? found.whole : found.uses).push(useOf(reference, key ?? reference.name));
      } else if (isCall && (file.family === 'typescript' || file.family === 'python')) {
        const call = namingCall(file, reference);
        if (call) found.passed.push({ ...useOf(reference, call.name), callee: call.callee });
      }
    });
    if (file.family === 'python') found.uses.push(...settingsUses(file));
    const isStartOf = (whole: EnvUse, { line, col }: EnvUse): boolean =>
      line === whole.line && col >= whole.col && col <= whole.col + whole.name.length + 2;
    found.whole = found.whole.filter((whole) => !found.uses.some((use) => isStartOf(whole, use)));
    return Object.values(found).some((list) => list.length > 0) ? found : undefined;
  },
};

function isWholeEnvironment(file: ResolvedFile, { name, kind, term }: Reference): boolean {
  if (kind === 'import') return false;
  if (file.family === 'python') return name === 'environ' || name === 'getenv';
  if (name !== 'env' || file.family !== 'typescript') return false;
  const object = file.expression(term);
  // Code for several runtimes hides the import from bundlers: `(await import(name)).env`.
  const owner = object.asMember()?.owner;
  return isEnvironment(object.followed()) || (owner?.term?.[0] === 'unwrap' && owner.followed().term === undefined);
}

/** The `KEY` of `process.env[KEY]`, which is the next name in the line. */
function constantKey(file: ResolvedFile, environment: Reference, next: Reference | undefined): string | undefined {
  const isKey = next?.kind === 'reference' && next.offset === environment.offset + environment.name.length + 1;
  const key = isKey ? file.expression(next.term).text() : undefined;
  return key !== undefined && VARIABLE_NAME.test(key) ? key : undefined;
}

function readByCall(file: ResolvedFile, { name, term }: Reference): string | undefined {
  if (!READER_NAMES.has(name)) return undefined;
  const expression = file.expression(term);
  const call = expression.asCall();
  if (!call) return undefined;
  const isReader = READERS[file.family]?.test(call.callee.label()) && expression.symbol() === undefined;
  if (isReader || calledExport(expression, /^env-var$/) === 'get')
    return (call.args[0] ?? call.keywords.get('key'))?.text();
  // Nest's `ConfigService` looks in the environment for any key, but those in capitals are meant for it.
  const key = file.family === 'typescript' ? call.args[0]?.text() : undefined;
  return key !== undefined && USUAL_NAME.test(key) && calledExport(expression, /^@nestjs\/config$/) ? key : undefined;
}

function readAsMember(file: ResolvedFile, { kind, term: id }: Reference): string | undefined {
  const term =
    file.family === 'typescript' && (kind === 'reference' || kind === 'write') ? file.facts.terms[id] : undefined;
  const owner = term?.[0] === 'member' ? file.facts.terms[term[1]] : undefined;
  if (term?.[0] !== 'member' || !owner) return undefined;
  if (owner[0] === 'module') return SVELTEKIT_STATIC.test(owner[1]) ? term[2] : undefined;
  // Only a name in capitals is worth following through variables, as in `const { env } = process`.
  const isDirect = owner[0] === 'member' && owner[2] === 'env';
  const mayBeHeld = HOLDERS.has(owner[0]) && /^[A-Z][A-Z\d_]+$/.test(term[2]);
  const object = isDirect || mayBeHeld ? file.expression(term[1]).followed() : undefined;
  return object && (isEnvironment(object) || (mayBeHeld && isCheckedEnvironment(object))) ? term[2] : undefined;
}

/** What a library makes of the environment: `schema.parse(process.env)`, `cleanEnv(process.env, …)`, `createEnv(…)`. */
function isCheckedEnvironment(object: Expression): boolean {
  const result = object.asMember();
  const made = result?.name === 'data' || result?.name === 'value' ? result.owner.followed() : object;
  const call = made.asCall();
  if (!call || made.symbol() !== undefined) return false;
  return calledExport(made, /^@t3-oss\//) === 'createEnv' || call.args.some((each) => isEnvironment(each.followed()));
}

function isEnvironment(object: Expression, isInner = false): boolean {
  const { term } = object;
  // A parameter that is declared as the environment, or has it as its default.
  if (term?.[0] === 'local') return !isInner && isEnvironment(object.at(term[1]).followed(), true);
  if (term?.[0] === 'instance') return object.at(term[1]).label() === 'NodeJS.ProcessEnv';
  if (term?.[0] === 'call') return calledExport(object, /^hono$/) === 'env';
  if (term?.[0] === 'object')
    return (
      !isInner &&
      term[1].length === 1 &&
      term[1][0] === '' &&
      isEnvironment(object.properties()![0]![1].followed(), true)
    );
  const member = object.asMember();
  if (member?.name !== 'env') return false;
  const owner = member.owner.followed().term;
  return (owner?.[0] === 'module' && ENVIRONMENT_MODULES.test(owner[1])) || ENVIRONMENTS.test(object.label());
}
