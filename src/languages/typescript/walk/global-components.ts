// A component that is registered with a Vue app is in reach of every template, as a global that no script can name.
import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { pascalCase } from '../syntax/casing.js';
import { isMemberNamed, isName, stringOf } from '../syntax/nodes.js';
import { placeOf } from './declare.js';
import { valueName } from './names.js';
import { declareGlobalBlock } from './namespaces.js';
import type { Walk } from './walk.js';

function globalNameOf(tag: string): string {
  return `<${pascalCase(tag)}>`;
}

export function registeredComponent({ facts }: Walk, tag: string): TermId {
  return facts.name(globalNameOf(tag), NONE, 'value');
}

/** `app.component('svg-icon', Icon)` or `Vue.component(Icon.name, Icon)`, where `Icon` is imported. */
export function noteRegistration(walk: Walk, node: ast.CallExpression): void {
  const [label, component, ...rest] = node.arguments;
  if (!label || component?.type !== 'Identifier' || rest.length > 0) return;
  if (!walk.scopes.value(component.name)?.imported) return;
  const isOwnName = isMemberNamed(label, 'name') && isName(label.object, component.name);
  const tag = isOwnName ? component.name : stringOf(label);
  if (tag === undefined) return;
  register(walk, [{ tag, target: valueName(walk, component.name) }], label);
}

/** The members of Vue's `GlobalComponents`, which was declared as `id` just now. */
export function noteGlobalComponents(walk: Walk, id: DeclarationId, place: ast.Span): void {
  const members = walk.facts.declarations.slice(id).filter(({ parent }) => parent === id);
  register(
    walk,
    members.flatMap(({ name, type = NONE }) => (type === NONE ? [] : [{ tag: name, target: type }])),
    place,
  );
}

function register(walk: Walk, components: readonly { tag: string; target: TermId }[], place: ast.Span): void {
  const outer = walk.enter(NONE);
  const scope = declareGlobalBlock(walk, place.start, placeOf(place));
  walk.owner = outer;
  const line = walk.lines.lineAt(place.start);
  for (const { tag, target } of components) {
    walk.facts.aliases.push({ name: globalNameOf(tag), target, scope, reach: 'outside', line });
  }
}
