// Components that stand for another: `memo(Card)`, `connect(select)(Card)`, `lazy(() => import('./Card'))`.
import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { isFunction, isMemberNamed, keyName, memberName, stringOf, withoutCasts } from '../syntax/nodes.js';
import type { FunctionNode } from '../syntax/nodes.js';
import { pathTerm } from './names.js';
import type { Walk } from './walk.js';

const COMPONENT_NAME = /^_?[A-Z]\w*[a-z]/;

/** What a value would show if it were used as a component. It makes no reference. */
export function wrappedComponent(walk: Walk, written: ast.Expression): TermId {
  const node = withoutCasts(written);
  if (isFunction(node)) return loadedBy(walk, node);
  if (node.type === 'TaggedTemplateExpression') return wrappedComponent(walk, node.tag);
  if (node.type !== 'CallExpression') return NONE;
  const [first] = node.arguments;
  const inner = first && first.type !== 'SpreadElement' ? componentIn(walk, withoutCasts(first)) : NONE;
  if (inner !== NONE) return inner;
  // `styled(Button)({ … })` and `styled(Button).attrs({ … })` name the component first.
  const head = node.callee.type === 'MemberExpression' ? node.callee.object : node.callee;
  return head.type === 'CallExpression' ? wrappedComponent(walk, head) : NONE;
}

function componentIn(walk: Walk, node: ast.Expression): TermId {
  if (node.type === 'ObjectExpression') {
    const loader = propertyOf(node, 'loader');
    return loader ? wrappedComponent(walk, loader) : NONE;
  }
  const name = node.type === 'Identifier' ? node.name : node.type === 'MemberExpression' ? memberName(node) : undefined;
  if (name === undefined) return wrappedComponent(walk, node);
  return COMPONENT_NAME.test(name) ? pathTerm(walk, node) : NONE;
}

/** The export that a function loads: the default, unless it picks another. */
function loadedBy(walk: Walk, loader: FunctionNode): TermId {
  let result = resultOf(loader);
  let module = importedBy(result);
  if (module === undefined && result?.type === 'CallExpression' && isMemberNamed(result.callee, 'then')) {
    const [pick] = result.arguments;
    module = importedBy(result.callee.object);
    result = pick && isFunction(pick) ? resultOf(pick) : undefined;
  } else if (module === undefined && loader.async) {
    module = awaitedImport(loader);
  }
  if (module === undefined || !result) return NONE;
  const name = importedBy(result) === undefined ? pickedExport(result) : 'default';
  return name === undefined ? NONE : walk.facts.member(walk.facts.module(module), name, 'value');
}

function resultOf({ body }: FunctionNode): ast.Expression | undefined {
  if (body?.type !== 'BlockStatement') return body ?? undefined;
  const last = body.body.at(-1);
  return (last?.type === 'ReturnStatement' && last.argument) || undefined;
}

function importedBy(node: ast.Node | null | undefined): string | undefined {
  if (node?.type === 'AwaitExpression') return importedBy(node.argument);
  return node?.type === 'ImportExpression' ? stringOf(node.source) : undefined;
}

/** The one module of `const page = await import('./page')`, or of `(await import('./page')).Page`. */
function awaitedImport(loader: FunctionNode): string | undefined {
  const statements = loader.body?.type === 'BlockStatement' ? loader.body.body : [];
  const held = statements.flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []));
  const picked = unboxed(resultOf(loader));
  const sources = [...held.map(({ init }) => init), picked?.type === 'MemberExpression' ? picked.object : undefined];
  const modules = sources.flatMap((source) => importedBy(source) ?? []);
  return modules.length === 1 ? modules[0] : undefined;
}

/** The `Page` of `module.Page`, `Page` or `{ default: module.Page }`. */
function pickedExport(result: ast.Expression): string | undefined {
  const node = unboxed(result);
  const name = node?.type === 'Identifier' ? node.name : node?.type === 'MemberExpression' ? memberName(node) : '';
  return name && (name === 'default' || COMPONENT_NAME.test(name)) ? name : undefined;
}

function unboxed(node: ast.Expression | undefined): ast.Expression | undefined {
  return node?.type === 'ObjectExpression' ? propertyOf(node, 'default') : node;
}

export function propertyOf({ properties }: ast.ObjectExpression, name: string): ast.Expression | undefined {
  const property = properties.find((each) => each.type === 'Property' && keyName(each.key, each.computed) === name);
  return property?.type === 'Property' ? property.value : undefined;
}
