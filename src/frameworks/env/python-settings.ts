// Python's libraries for settings read the environment on the code's behalf.
import { NONE } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { callOf } from '../values/calls.js';
import { externalBases, ownMember } from '../values/members.js';
import { moduleScope } from '../values/scope.js';
import type { Scope } from '../values/scope.js';
import { argumentOf, calledName, entryOf, textOf } from '../values/value.js';
import type { Value } from '../values/value.js';
import { declaredValue } from '../values/variables.js';
import { importsAny } from '../shared/packages.js';
import type { EnvUse } from './observer.js';

/** django-environ, environs, python-decouple and Starlette's configuration. */
const READING_PACKAGES = /^(environ|environs|decouple|starlette\.config)$/;
const READER_CLASSES = /^(environs?\.(FileAware)?Env|(decouple|starlette\.config)\.(Auto)?Config)$/;
const TYPED_READERS = /^(str|bool|int|float|list|tuple|dict|json|url|db|db_url|cache|cache_url|email|email_url|path)$/;

export function settingsUses(file: ResolvedFile): EnvUse[] {
  const hasSettings = file.sites.some(({ name }) => name === 'BaseSettings');
  return [...(hasSettings ? fieldUses(file) : []), ...(importsAny(file, READING_PACKAGES) ? readerUses(file) : [])];
}

/** `env('DEBUG')`, `env.bool('DEBUG')` and `config('DEBUG')`. */
function readerUses(file: ResolvedFile): EnvUse[] {
  const scope = moduleScope(file);
  return file.calls.flatMap(({ term, from, line, col, flags }): EnvUse[] => {
    const name = file.expression(term).asCall()?.args[0]?.text();
    if (name === undefined) return [];
    const { callee } = callOf(term, scope);
    const reader = callee.is === 'member' && TYPED_READERS.test(callee.name) ? callee.owner : callee;
    const isReader =
      reader.is === 'external' ? reader.name === 'decouple.config' : READER_CLASSES.test(calledName(reader));
    return isReader ? [{ kind: 'reference', from: file.symbolAt(from), name, line, col, flags }] : [];
  });
}

/** Each field of Pydantic's `BaseSettings` is read from the variable of its name. */
function fieldUses(file: ResolvedFile): EnvUse[] {
  const scope = moduleScope(file);
  const { declarations } = file.facts;
  return declarations.flatMap(({ kind, name, parent, line, col = 1, initializer = NONE }, id): EnvUse[] => {
    const owner = kind === 'field' && !/^(_|model_config$)/.test(name) ? declaredValue(parent, scope) : undefined;
    if (!owner || !externalBases(owner, scope).some((base) => /^pydantic\w*\.BaseSettings$/.test(base))) return [];
    const options = file.expression(initializer).asCall()?.keywords;
    const alias = (options?.get('validation_alias') ?? options?.get('alias') ?? options?.get('env'))?.text();
    const variable = (alias ?? prefixOf(owner, scope) + name).toUpperCase();
    const use: EnvUse = { kind: 'reference', from: file.symbolAt(id), name: variable, line, col, flags: 0 };
    return /^\w+$/.test(variable) ? [{ ...use, isInferred: true }] : [];
  });
}

function prefixOf(settings: Value, scope: Scope): string {
  const config = ownMember(settings, 'model_config', scope);
  const older = ownMember(settings, 'Config', scope);
  const prefix =
    config?.is === 'call'
      ? argumentOf(config, 'env_prefix')
      : (entryOf(config, 'env_prefix') ?? (older && ownMember(older, 'env_prefix', scope)));
  return prefix ? textOf(prefix) : '';
}
