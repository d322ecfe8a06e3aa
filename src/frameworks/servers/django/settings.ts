import { NONE } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { stepOf } from '../../routes/views.js';
import { evaluate } from '../../values/evaluate.js';
import { changedEntry, moduleNamed, moduleVariable } from '../../values/idioms/python-names.js';
import { memberOf } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { Statements } from '../../values/statements.js';
import { entryOf, itemsOf, lastName, textOf, UNKNOWN } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import type { Settings } from './findings.js';
import { POLICIES } from './policies.js';

/** The settings that patterns are built from. Others may be secrets, and are not kept. */
const URL_SETTING = /^[A-Z\d_]*(URL|URLCONF|PATH|PREFIX|VERSION|ROOT)$/;

/** What a module of settings comes to, with all that it takes from others. */
export function settingsIn(file: ResolvedFile): Settings | undefined {
  const { declarations, globs } = file.facts;
  const mayInherit = globs.length > 0 && /settings|conf/.test(file.path);
  if (!mayInherit && !declarations.some(({ name, parent }) => name === 'ROOT_URLCONF' && parent === NONE))
    return undefined;
  const scope = moduleScope(file);
  const setting = (name: string): Value | undefined => moduleVariable(file, name, scope);
  if (setting('ROOT_URLCONF')?.is !== 'text') return undefined;
  const files = withBases(scope);
  const names = files
    .flatMap(({ facts }) => facts.declarations.map(({ name }) => name))
    .filter((name) => URL_SETTING.test(name));
  const stepsOf = (role: string, list: Value | undefined, name: string): RouteStep[] =>
    itemsOf(list).map((item) => namedStep(role, item, placeOfSetting(name, files), scope));
  const policyOf = (policy: string): Value | undefined => {
    const key = `DEFAULT_${policy.toUpperCase()}`;
    return files.reduceRight(
      (value, each) => changedEntry('REST_FRAMEWORK', key, value, { ...scope, file: each }),
      entryOf(setting('REST_FRAMEWORK'), key),
    );
  };
  return {
    bases: files.slice(1).map(({ path }) => path),
    texts: Object.fromEntries(names.map((name) => [name, textOf(setting(name) ?? UNKNOWN)])),
    middleware:
      ['MIDDLEWARE', 'MIDDLEWARE_CLASSES']
        .map((name) => stepsOf('middleware', setting(name), name))
        .find((steps) => steps.length > 0) ?? [],
    policies: Object.fromEntries(
      POLICIES.map((policy) => [policy, stepsOf('guard', policyOf(policy), 'REST_FRAMEWORK')]),
    ),
    appendsSlash: textOf(setting('APPEND_SLASH') ?? UNKNOWN) !== 'False',
  };
}

/** A module, then those that it takes all names from. */
function withBases(scope: Scope): ResolvedFile[] {
  const files = new Map([[scope.file.path, scope.file]]);
  // Iterating a Map also visits the entries that are added on the way.
  for (const file of files.values()) {
    for (const { target } of file.facts.globs) {
      const module = evaluate(target, { ...scope, file });
      if (module.is === 'module' && module.file) files.set(module.file.path, module.file);
    }
  }
  return [...files.values()];
}

function placeOfSetting(name: string, files: readonly ResolvedFile[]): Place {
  const places = files.flatMap((file) => {
    const { path, facts } = file;
    const id = Statements.of(file).declarationIn(NONE, name);
    return id === undefined ? [] : [{ file: path, line: facts.declarations[id]!.line }];
  });
  return places[0] ?? { file: files[0]!.path, line: 1 };
}

/** The step for a dotted name in a list of settings. */
function namedStep(role: string, item: Value, at: Place, scope: Scope): RouteStep {
  if (item.is !== 'text') return stepOf(role, item, at, scope);
  const module = moduleNamed(item.text.replace(/\.\w+$/, ''), scope.file);
  const named = module ? memberOf(module, lastName(item.text), scope) : UNKNOWN;
  return { ...stepOf(role, named, { ...at, conditional: item.conditional }, scope), label: item.text };
}
