import { annotationNamed, annotationsOn } from '../../routes/by-annotations/annotations.js';
import { readTable } from '../../routes/by-table.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { returnedBy } from '../../values/calls.js';
import { methodsOf } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import {
  calledMethod,
  calledName,
  declarationOf,
  entryOf,
  flattened,
  lastName,
  libraryNameOf,
  text,
  textOf,
  truthOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Call, Definition, Value } from '../../values/value.js';
import { controllers, enhancerStep } from './controllers.js';
import type { EnhancerRole, Module } from './findings.js';

const PROVIDED_ROLES = new Map<string, EnhancerRole>([
  ['APP_GUARD', 'guard'],
  ['APP_INTERCEPTOR', 'interceptor'],
  ['APP_PIPE', 'pipe'],
]);

/** What a class says of itself, if it is a module. */
export function moduleOf(type: Definition, scope: Scope): Module[] {
  const annotations = annotationsOn(type, controllers, scope);
  const marked = annotationNamed(annotations, /^Module$/);
  if (!marked) return [];
  // Static methods such as `forRoot` add to it.
  const dynamic = [...methodsOf(type, scope).values()].map((method) => returnedBy(method, scope));
  const parts = [marked.call.args[0], ...dynamic.filter((each) => entryOf(each, 'module'))];
  const all = (key: string): Value[] => flattened(parts.map((part) => entryOf(part, key)));
  const at = { file: type.file.path, line: declarationOf(type).startLine };
  const globals = all('providers').flatMap((provider) => {
    const role = PROVIDED_ROLES.get(lastName(libraryNameOf(entryOf(provider, 'provide') ?? UNKNOWN)));
    const enhancer = ['useClass', 'useExisting', 'useValue', 'useFactory']
      .map((key) => entryOf(provider, key))
      .find(Boolean);
    return role && enhancer ? [enhancerStep(role, enhancer, at)] : [];
  });
  const routers = all('imports').filter((each): each is Call => calledName(each).endsWith('.RouterModule.register'));
  return [
    {
      id: type.file.symbolAt(type.id),
      isGlobal:
        annotationNamed(annotations, /^Global$/) !== undefined ||
        parts.some((part) => truthOf(entryOf(part, 'global'))),
      imports: all('imports').flatMap((each) => classNamedBy(each, scope) ?? []),
      controllers: [...new Set(all('controllers').flatMap((each) => classNamedBy(each, scope) ?? []))],
      // `forRoot` and `forRootAsync` mostly say the same.
      globals: globals.filter((step, index) => globals.findIndex(({ label }) => label === step.label) === index),
      prefixes: routers.flatMap((router) => prefixesOf(router.args[0], scope)),
    },
  ];
}

/** The id of the class in `UsersModule`, `UsersModule.forRoot(…)` or `forwardRef(() => UsersModule)`. */
export function classNamedBy(value: Value | undefined, scope: Scope): string | undefined {
  if (value?.is === 'class') return value.file.symbolAt(value.id);
  const call = value?.via ?? value;
  if (call?.is !== 'call')
    return value?.is === 'dictionary' ? classNamedBy(entryOf(value, 'module'), scope) : undefined;
  if (calledName(call).endsWith('.forwardRef')) return classNamedBy(returnedBy(call.args[0], scope), scope);
  return classNamedBy(calledMethod(call)?.owner ?? entryOf(value, 'module'), scope);
}

function prefixesOf(routes: Value | undefined, scope: Scope): Module['prefixes'] {
  return readTable<Module['prefixes'][number], string>(routes, '', (route, inside, above) => {
    const prefix = joinPaths(above, textOf(entryOf(route, 'path') ?? text('')));
    const module = classNamedBy(route, scope);
    const below = inside(entryOf(route, 'children'), prefix);
    return module === undefined ? below : [[module, prefix], ...below];
  });
}
