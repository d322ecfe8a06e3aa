// The definition of a Vue component without `<script setup>`. Its template sees the instance, and not the module.
import type * as ast from 'oxc-parser';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { document } from '../walk/declare.js';
import { expression, visit } from '../walk/expressions.js';
import { statement } from '../walk/statements.js';
import type { Walk } from '../walk/walk.js';
import type { Block } from './scripts.js';
import { declareOptions, mixinMembers, optionsOf } from './vue-options.js';

/** What a script exports by default describes the component. */
export function defineComponent(walk: Walk, id: DeclarationId, node: ast.ExportDefaultDeclaration): void {
  const { facts, scopes } = walk;
  const value = node.declaration;
  const options = optionsOf(value);
  let holder = id;
  document(walk, id, node.start);
  if (options) {
    if (value.type === 'CallExpression') visit(walk, value.callee);
    for (const [name, term] of declareOptions(walk, id, options)) register(walk, name, term);
  } else if (value.type === 'ClassDeclaration' && value.id) {
    statement(walk, value);
    const binding = scopes.bindValue(value.id.name);
    holder = binding.declarations?.[0] ?? id;
    facts.declaration(id).bases = [facts.instance(scopes.termOf(binding, 'value'))];
  } else if (value.type === 'Identifier') {
    facts.declaration(id).bases = [mixinMembers(walk, expression(walk, value))];
  } else {
    visit(walk, value);
  }
  // Beside `<script setup>`, the options hold little more than a name.
  if (!/<script\b[^>]*\ssetup\b/.test(walk.text)) showInstance(walk, id, holder);
}

/** `<script src="./card.js">` */
export function defineElsewhere(walk: Walk, id: DeclarationId, blocks: readonly Block[]): void {
  const { facts } = walk;
  for (const { tag, start, isScript } of blocks) {
    const source = isScript ? /(\ssrc=["'])(\.[^"']+)/.exec(tag) : null;
    if (!source) continue;
    const module = walk.dependOn(source[2]!, start - tag.length + source.index + source[1]!.length, 'static');
    facts.declaration(id).bases = [mixinMembers(walk, facts.member(module, 'default', 'value'))];
    showInstance(walk, id, id);
  }
}

/** A method is often named after the imported function that it calls, so the members of `holder` hide such names. */
function showInstance(walk: Walk, id: DeclarationId, holder: DeclarationId): void {
  const { facts, scopes } = walk;
  walk.implicitReceiver = facts.self(id);
  for (const { name, parent } of facts.declarations) {
    if (parent !== holder || !scopes.value(name)) continue;
    scopes.alias(scopes.bindValue(name), facts.member(walk.implicitReceiver, name, 'value'));
  }
}

function register({ scopes }: Walk, name: string, component: TermId): void {
  const asTag = name.replace(/(?:^|-)(\w)/g, (_dash, letter: string) => letter.toUpperCase());
  scopes.alias(scopes.bindValue(asTag), component);
}
