import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId } from '../../../model/terms.js';
import { isFunction, isPath, memberName, stringOf } from '../syntax/nodes.js';
import { declare, headText, placeOf } from './declare.js';
import type { Walk } from './walk.js';

const TEST_FUNCTIONS = new Set(['it', 'test', 'specify', 'xit', 'fit', 'xtest']);

const MODIFIERS = new Set(
  'only skip todo each for concurrent sequential serial fails failing fail fixme slow skipIf runIf if'.split(' '),
);

const LONGEST_TITLE = 200;

/** Declares the test that a call such as `it('title', () => …)` defines, if it is one. */
export function declareTest(walk: Walk, node: ast.CallExpression): DeclarationId {
  const args = node.arguments;
  if (args.length < 2 || !isTestFunction(node.callee) || !args.some(isTestBody)) return NONE;
  const title = args[0]!;
  if (isFunction(title) || title.type === 'ObjectExpression') return NONE;
  const inset = title.type === 'TemplateLiteral' ? 1 : 0;
  const written = stringOf(title) ?? headText(walk, title.start + inset, title.end - inset, LONGEST_TITLE);
  const name = written.replace(/\s+/g, ' ').trim() || 'test';
  const id = declare(walk, 'test', name, title.start, placeOf(node, Flag.Test), walk.owner);
  walk.facts.declaration(id).signature = `${headText(walk, node.start, title.end, LONGEST_TITLE)})`;
  return id;
}

/** A function, bare or inside a wrapper such as `fakeAsync(…)`. */
function isTestBody(node: ast.Argument): boolean {
  return isFunction(node) || (node.type === 'CallExpression' && node.arguments.some(isFunction));
}

function isTestFunction(node: ast.Expression): boolean {
  switch (node.type) {
    case 'Identifier':
      return TEST_FUNCTIONS.has(node.name);
    case 'MemberExpression':
      if (MODIFIERS.has(memberName(node) ?? '')) return isTestFunction(node.object);
      return ['Deno', 't', 'tap', 'QUnit'].some((object) => isPath(node, object, 'test'));
    case 'CallExpression':
      return node.callee.type === 'MemberExpression' && isTestFunction(node.callee);
    case 'TaggedTemplateExpression':
      return isTestFunction(node.tag);
    default:
      return false;
  }
}
