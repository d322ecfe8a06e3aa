import type * as ast from 'oxc-parser';
import type { FileFacts } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { read } from '../read.js';
import { forEachBoundName, isName, keyName } from '../syntax/nodes.js';
import { finish, walkProgram } from '../walk/program.js';
import { Walk } from '../walk/walk.js';
import { adoptSetupCode, declareComponent } from './component.js';
import { walkMarkup } from './markup-code.js';
import { scriptsOf } from './scripts.js';
import type { Block } from './scripts.js';
import { defineComponent, defineElsewhere } from './vue-definition.js';
import { optionsOf } from './vue-options.js';
import { typeTemplateRefs } from './vue-refs.js';

/** What a parent can reach through an instance of the component. */
interface Exposed {
  name: string;
  target: TermId;
}

/** The facts of a Vue or Svelte file. `name` is the file's name without its ending. */
export async function extractComponent(text: string, dialect: 'vue' | 'svelte', name: string): Promise<FileFacts> {
  const scripts = scriptsOf(text);
  const grammar = scripts.dialect === 'js' ? 'jsx' : scripts.dialect;
  const { program, comments, problem } = await read(scripts.text, grammar);
  const walk = new Walk({ text, comments, isJavaScript: grammar === 'jsx' });
  if (problem) walk.facts.file.problem = problem;
  const id = declareComponent(walk, name);
  const isDefinition = (node: ast.Statement): node is ast.ExportDefaultDeclaration =>
    node.type === 'ExportDefaultDeclaration';
  const body = program.body.filter((node) => !isDefinition(node));
  if (dialect === 'svelte') prepareSvelte(walk, body);
  walkProgram(walk, body);
  walk.facts.file.space = undefined;
  expose(walk, id, dialect === 'svelte' ? takeInstanceExports(walk, scripts.blocks) : exposedByMacro(walk, body));
  walk.offer('default', walk.facts.declared(id), 0);
  walk.owner = id;
  const definition = program.body.find(isDefinition);
  walk.scopes.open();
  if (definition) defineComponent(walk, id, definition);
  else if (dialect === 'vue') defineElsewhere(walk, id, scripts.blocks);

  // A component can use itself by the name of its file, or by Svelte's tag for that.
  const ownName = walk.facts.declaration(id).name;
  if (!walk.scopes.value(ownName)) walk.scopes.attach(walk.scopes.bindValue(ownName), id);
  walk.scopes.attach(walk.scopes.bindValue('svelte:self'), id);
  const { refs } = await walkMarkup(walk, dialect, scripts.blocks);
  typeTemplateRefs(walk, id, body, refs);
  adoptSetupCode(walk, id);
  return finish(walk, true);
}

/** `$: total = …` declares `total`, and `$name` is the value of the store `name`. */
function prepareSvelte(walk: Walk, body: ast.Statement[]): void {
  walk.hasStores = true;
  for (const node of body) {
    if (node.type !== 'LabeledStatement' || !isName(node.label, '$') || node.body.type !== 'ExpressionStatement')
      continue;
    const assignment = node.body.expression;
    if (assignment.type !== 'AssignmentExpression') continue;
    forEachBoundName(assignment.left, (name) => name.startsWith('$') || walk.scopes.bindValue(name));
  }
}

/** Outside the module script, `export` marks a prop or a method of the instance. */
function takeInstanceExports({ facts, lines }: Walk, blocks: readonly Block[]): Exposed[] {
  const shared = blocks.find(({ tag }) => /\s(?:module[\s>]|context=["']module)/.test(tag));
  const isShared = (line: number): boolean =>
    shared !== undefined && line >= lines.lineAt(shared.start) && line <= lines.lineAt(shared.end);
  const ofInstance = facts.aliases.filter(({ line, scope }) => scope === NONE && !isShared(line));
  facts.aliases.splice(0, Infinity, ...facts.aliases.filter((alias) => !ofInstance.includes(alias)));
  return ofInstance;
}

/** The names that Vue's `defineExpose({ … })` passes on. */
function exposedByMacro({ scopes }: Walk, body: readonly ast.Statement[]): Exposed[] {
  return body.flatMap((node) => {
    const call = node.type === 'ExpressionStatement' ? node.expression : undefined;
    const table = call?.type === 'CallExpression' && isName(call.callee, 'defineExpose') ? optionsOf(call) : undefined;
    return (table?.properties ?? []).flatMap((property) => {
      if (property.type !== 'Property' || property.value.type !== 'Identifier') return [];
      const [name, binding] = [keyName(property.key, property.computed), scopes.value(property.value.name)];
      return name !== undefined && binding ? { name, target: scopes.termOf(binding, 'value') } : [];
    });
  });
}

function expose({ facts }: Walk, id: DeclarationId, exposed: readonly Exposed[]): void {
  if (exposed.length === 0) return;
  const members = facts.term(['object', exposed.map(({ name }) => name), exposed.map(({ target }) => target)]);
  (facts.declaration(id).bases ??= []).push(members);
}
