import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { calledExport } from '../../shared/packages.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { booleanOf, listed, textsOf } from '../../shared/values.js';
import { enhancerStep, NEST } from './decorators.js';
import type { Decorator } from './decorators.js';
import type { EnhancerRole, Module } from './findings.js';

const PROVIDED_ROLES = new Map<string | undefined, EnhancerRole>([
  ['APP_GUARD', 'guard'],
  ['APP_INTERCEPTOR', 'interceptor'],
  ['APP_PIPE', 'pipe'],
]);

const DEEPEST_CHILDREN = 8;

export function moduleOf(file: ResolvedFile, id: number, decorators: readonly Decorator[]): Module {
  const fixed = decorators.find(({ name }) => name === 'Module')?.args[0]?.entries();
  const parts = [...(fixed ? [fixed] : []), ...dynamicParts(file, id)];
  const all = (key: string): Expression[] =>
    parts.flatMap((part) => listed(part.get(key))).flatMap(({ item }) => possibleValues(item, 0));
  const at = { file: file.path, line: file.facts.declarations[id]!.startLine };
  const globals = all('providers').flatMap((provider) => {
    const entries = provider.entries();
    const role = PROVIDED_ROLES.get(entries?.get('provide')?.origin()?.path.at(-1));
    const enhancer =
      entries?.get('useClass') ?? entries?.get('useExisting') ?? entries?.get('useValue') ?? entries?.get('useFactory');
    return role && enhancer ? [enhancerStep(role, enhancer.written(), at)] : [];
  });
  const routers = all('imports').filter(
    (each) => each.asCall()?.callee.origin()?.path.join('.') === 'RouterModule.register',
  );
  return {
    id: file.symbolAt(id),
    isGlobal: decorators.some(({ name }) => name === 'Global') || parts.some((part) => booleanOf(part.get('global'))),
    imports: all('imports').flatMap((each) => importedModule(each) ?? []),
    controllers: [...new Set(all('controllers').flatMap((each) => each.symbol() ?? []))],
    // `forRoot` and `forRootAsync` mostly say the same.
    globals: globals.filter((step, index) => globals.findIndex(({ label }) => label === step.label) === index),
    prefixes: routers.flatMap((router) => prefixesOf(router.asCall()!.args[0], '', 0)),
  };
}

/** What static methods such as `forRoot` add to a module. */
function dynamicParts(file: ResolvedFile, module: number): Map<string, Expression>[] {
  return file.facts.declarations.flatMap(({ parent, signatures: [signature] = [] }) => {
    const result =
      parent === module && signature ? file.expression(signature.returned ?? signature.returns) : undefined;
    const entries = result?.entries();
    return entries?.has('module') ? [entries] : [];
  });
}

/** Every branch of `isLocal ? LocalModule : isTest ? FakeModule : CloudModule`. */
function possibleValues(value: Expression, depth: number): Expression[] {
  const choices = depth < DEEPEST_CHILDREN ? value.choices() : undefined;
  return choices?.flatMap((choice) => possibleValues(choice, depth + 1)) ?? [value];
}

/** `UsersModule`, `UsersModule.forRoot(…)` or `forwardRef(() => UsersModule)`. */
export function importedModule(expression: Expression): string | undefined {
  const call = expression.followed().asCall();
  if (!call) return expression.symbol();
  return (
    calledExport(expression, NEST) === 'forwardRef' ? call.args[0]?.returned() : call.callee.asMember()?.owner
  )?.symbol();
}

function prefixesOf(routes: Expression | undefined, above: string, depth: number): Module['prefixes'] {
  return ((depth < DEEPEST_CHILDREN && routes?.items()) || []).flatMap((route): Module['prefixes'] => {
    const entries = route.entries();
    const prefix = joinPaths(above, textsOf(entries?.get('path'))?.[0] ?? '');
    const module = (entries ? entries.get('module') : route)?.written().symbol();
    const below = prefixesOf(entries?.get('children'), prefix, depth + 1);
    return module === undefined ? below : [[module, prefix], ...below];
  });
}
