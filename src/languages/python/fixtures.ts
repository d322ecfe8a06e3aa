/** pytest fills a test's parameters from the fixtures of its class, its module and the `conftest` files around it. */
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { stringContent } from './definitions.js';
import type { Definition } from './definitions.js';
import { CONFTESTS } from './specifiers.js';
import { stateOf } from './state.js';

/** Without `annotated`, the parameter holds what the fixture gives. */
export function bindFixture(
  name: Node,
  from: number,
  definition: Definition,
  file: Extraction,
  annotated?: () => TermId,
): void {
  const text = file.textOf(name);
  // A fixture that asks for its own name gets the one that it overrides.
  const scopes = text === file.textOf(definition.name) ? [] : [definition.parent, NONE];
  const fixture = (): TermId => fixtureNamed(text, scopes, file);
  const valueOf = annotated ?? ((): TermId => file.facts.term(['call', fixture(), []]));
  file.bindName(text, valueOf, from, file.regions.scopeAt(name.startIndex));
  file.later(() => file.refer('reference', name, fixture()));
}

/** The strings of `usefixtures(…)` and `getfixturevalue(…)`. */
export function referToFixtures(call: Node, file: Extraction): void {
  const method = call.childForFieldName('function')?.childForFieldName('attribute')?.text;
  if (method !== 'usefixtures' && method !== 'getfixturevalue') return;
  const scopes = [file.enclosing(call, ({ kind }) => kind === 'class'), NONE];
  for (const string of childrenOf(call.childForFieldName('arguments')).filter(({ type }) => type === 'string')) {
    const name = stringContent(string, file);
    if (!/^\w+$/.test(name)) continue;
    file.referWithin(string, string.text.lastIndexOf(name), name, 'reference', fixtureNamed(name, scopes, file));
  }
}

/** `@fixture(name="client")` offers a function under that name. */
export function offerFixture({ decorators, parent, node }: Definition, id: DeclarationId, file: Extraction): void {
  const name = decorators.map(({ text }) => /\bfixture\([^]*\bname\s*=\s*["'](\w+)/.exec(text)?.[1]).find(Boolean);
  if (name === undefined || parent !== NONE) return;
  file.facts.aliases.push({ name, target: file.facts.declared(id), scope: NONE, reach: 'outside', line: node.line });
}

/** A file with `pytest_plugins` offers the fixtures of those modules as its own. */
export function importPlugins(assignment: Node, file: Extraction): void {
  if (assignment.firstNamedChild?.text !== 'pytest_plugins') return;
  for (const string of assignment.descendantsOfType('string')) {
    const target = file.importModule(stringContent(string, file), string, 'dynamic');
    file.facts.globs.push({ target, scope: NONE, reach: 'both', line: string.line });
  }
}

function fixtureNamed(name: string, scopes: readonly DeclarationId[], file: Extraction): TermId {
  const { facts } = file;
  const isFixture = (id: DeclarationId | undefined): id is DeclarationId =>
    id !== undefined && facts.declaration(id).decorators?.some((each) => each.includes('fixture')) === true;
  const own = scopes.map((parent) => stateOf(file).definitions.get(`${parent} ${name}`)).find(isFixture);
  if (own !== undefined) return facts.declared(own);
  const modules = [
    ...CONFTESTS.map((conftest) => file.impliedModule(conftest)),
    ...facts.globs.map(({ target }) => target),
  ];
  const imported = facts.aliases.filter((alias) => alias.name === name && scopes.includes(alias.scope));
  return facts.combine('first', [
    ...modules.map((module) => facts.member(module, name)),
    ...imported.map(({ target }) => target),
  ]);
}
