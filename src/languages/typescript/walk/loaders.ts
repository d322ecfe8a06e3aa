// Modules that a bundler or a worker loads, without an import statement.
import type * as ast from 'oxc-parser';
import { contextSpecifier, globSpecifier } from '../modules/patterns.js';
import { isName, isPath, memberName, stringOf } from '../syntax/nodes.js';
import { requiredPath } from './imports.js';
import type { Walk } from './walk.js';

const RELATIVE_SCRIPT = /^(?![/#]|\w+:).*\.(?:[cm]?[jt]s|[jt]sx)$/;

export function noteLoading(walk: Walk, node: ast.CallExpression | ast.NewExpression): void {
  const [first] = node.arguments;
  const specifier = first && (node.type === 'NewExpression' ? startedScript(node) : matchedModules(node));
  if (specifier) walk.dependOnPath(specifier, first.start, 'dynamic');
}

/** `new URL('./worker.js', import.meta.url)`, or `new Worker(path.join(__dirname, 'worker.js'))`. */
function startedScript({ callee, arguments: [first, base] }: ast.NewExpression): string | undefined {
  const isOwnUrl = isName(callee, 'URL') && base?.type === 'MemberExpression' && base.object.type === 'MetaProperty';
  const isBeside = isName(callee, 'Worker') && stringOf(first) === undefined;
  const path = isOwnUrl ? stringOf(first) : isBeside ? requiredPath(first) : undefined;
  return path !== undefined && RELATIVE_SCRIPT.test(path) ? path.replace(/^(?!\.\.?\/)/, './') : undefined;
}

function matchedModules({ callee, arguments: [first, second, third] }: ast.CallExpression): string | undefined {
  if (callee.type !== 'MemberExpression') return undefined;
  if (callee.object.type === 'MetaProperty' && /^glob(?:Eager)?$/.test(memberName(callee) ?? '')) {
    const patterns = (first?.type === 'ArrayExpression' ? first.elements : [first]).map(stringOf);
    return patterns.every((each) => each !== undefined) ? globSpecifier(patterns) : undefined;
  }
  const folder = isPath(callee, 'require', 'context') ? stringOf(first) : undefined;
  if (folder === undefined) return undefined;
  const filter = third?.type === 'Literal' && 'regex' in third ? third.regex : undefined;
  const isDeep = second?.type !== 'Literal' || second.value !== false;
  return third && !filter ? undefined : contextSpecifier(folder, isDeep, filter);
}

/** Bundlers take in every file that `` import(`./locales/${name}.js`) `` may name. */
export function noteComputedImport(walk: Walk, source: ast.Expression): void {
  if (source.type !== 'TemplateLiteral') return;
  const pattern = source.quasis.map(({ value }) => value.cooked).join('*');
  const isBounded = /^(?:\.\.?|[@~])\/(?:\.\.\/)*[^*.].*\.\w+$/.test(pattern);
  if (isBounded) walk.dependOnPath(globSpecifier([pattern]), source.start, 'dynamic');
}
