import type * as ast from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { forEachBoundName, keyName } from '../syntax/nodes.js';
import { assignTo } from './assignments.js';
import { expression, visit } from './expressions.js';
import type { Walk } from './walk.js';

type PatternProperty = { key: ast.Node; computed: boolean; shorthand: boolean };
type Bind = (name: ast.BindingIdentifier, value: TermId) => void;

/** Gives the names in a pattern bindings of the innermost scope. */
export function bindLocals(walk: Walk, pattern: ast.Node): void {
  if (pattern.type === 'Identifier') walk.scopes.bindValue(pattern.name);
  else forEachBoundName(pattern, (name) => walk.scopes.bindValue(name));
}

/** Takes `value` apart. Each name gets its part through `bind`, or else as a local. */
export function bindPattern(walk: Walk, pattern: ast.Node | null, value: TermId, bind?: Bind): void {
  const { facts, scopes } = walk;
  switch (pattern?.type) {
    case undefined:
      return;
    case 'Identifier':
      walk.marks.account(pattern.name, pattern.start);
      if (bind) bind(pattern as ast.BindingIdentifier, value);
      else scopes.hold(scopes.bindValue(pattern.name), value);
      return;
    case 'AssignmentPattern': {
      const fallback = expression(walk, pattern.right, value);
      return bindPattern(walk, pattern.left, facts.combine('first', [value, fallback]), bind);
    }
    case 'RestElement':
      return bindPattern(walk, pattern.argument, value, bind);
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') bindPattern(walk, property, value, bind);
        else bindPattern(walk, property.value, propertyOf(walk, value, property), bind);
      }
      return;
    case 'ArrayPattern':
      pattern.elements.forEach((element, index) => {
        bindPattern(walk, element, element?.type === 'RestElement' ? value : facts.position(value, index), bind);
      });
      return;
    default:
      if (pattern) assignTo(walk, pattern, value);
  }
}

function propertyOf(walk: Walk, object: TermId, { key, computed, shorthand }: PatternProperty): TermId {
  const name = keyName(key, computed);
  if (name === undefined) {
    visit(walk, key);
    return object === NONE ? NONE : walk.facts.unwrap(object, 'indexed');
  }
  const term = walk.facts.member(object, name, 'value');
  walk.refer(
    'reference',
    term,
    name,
    key.type === 'Identifier' ? key.start : key.start + 1,
    shorthand ? Use.ShorthandKey : 0,
  );
  return term;
}
