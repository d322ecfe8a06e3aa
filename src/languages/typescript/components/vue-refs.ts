// Template refs: `<Dialog ref="dialog">` hands the script an instance of that component.
import type * as ast from 'oxc-parser';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { isName, stringOf } from '../syntax/nodes.js';
import type { Walk } from '../walk/walk.js';

/** Gives a type to `this.$refs.dialog`, and to the `const dialog = ref()` that has none written. */
export function typeTemplateRefs(
  { facts, scopes }: Walk,
  id: DeclarationId,
  body: readonly ast.Statement[],
  refs: ReadonlyMap<string, TermId>,
): void {
  if (refs.size === 0) return;
  const all = facts.term(['object', [...refs.keys()], [...refs.values()]]);
  (facts.declaration(id).bases ??= []).push(facts.term(['object', ['$refs'], [all]]));
  for (const { id: name, init } of body.flatMap((node) =>
    node.type === 'VariableDeclaration' ? node.declarations : [],
  )) {
    if (name.type !== 'Identifier' || name.typeAnnotation || init?.type !== 'CallExpression') continue;
    const instance = refs.get(refNamedBy(init, name.name) ?? '');
    const variable = scopes.value(name.name)?.declarations?.[0];
    if (instance === undefined || variable === undefined || init.typeArguments) continue;
    facts.declaration(variable).type = facts.term(['object', ['value', '__unwrapped'], [instance, instance]]);
  }
}

function refNamedBy({ callee, arguments: [key] }: ast.CallExpression, variable: string): string | undefined {
  if (isName(callee, 'useTemplateRef')) return stringOf(key);
  return isName(callee, 'ref') || isName(callee, 'shallowRef') ? variable : undefined;
}
