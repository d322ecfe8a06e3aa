import type * as ast from 'oxc-parser';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { isPath, memberName } from '../syntax/nodes.js';
import type { Walk } from './walk.js';

/** The term of a name used as a value. */
export function valueName(walk: Walk, name: string): TermId {
  const binding = walk.scopes.value(name);
  if (binding) return walk.scopes.termOf(binding, 'value');
  if (name === 'undefined' || name === 'arguments') return NONE;
  if (name === 'exports') return ownExports(walk);
  if (name === 'window' || name === 'globalThis' || name === 'global') return globalObject(walk);
  const isImplicit = walk.implicitReceiver !== NONE && !/^[A-Z$]|^(?:console|parse(?:Int|Float)|require)$/.test(name);
  return isImplicit ? walk.facts.member(walk.implicitReceiver, name, 'value') : walk.facts.name(name, NONE, 'value');
}

function globalObject(walk: Walk): TermId {
  const { facts } = walk;
  if (walk.globalObject === NONE) {
    walk.globalObject = facts.combine('intersection', [facts.term(['space', '']), facts.builtin('Window')]);
  }
  return walk.globalObject;
}

export function typeName(walk: Walk, name: string): TermId {
  // In a doc comment, a constructor function or a required class names a type.
  const binding = walk.scopes.type(name) ?? (walk.isJavaScript ? walk.scopes.value(name) : undefined);
  return binding ? walk.scopes.termOf(binding, 'type') : walk.facts.name(name, NONE, 'type');
}

/** The term of a name that may be a namespace, a type or a value. */
export function anyName(walk: Walk, name: string): TermId {
  const binding = walk.scopes.type(name) ?? walk.scopes.value(name);
  if (binding?.imported) return walk.facts.member(binding.imported.module, binding.imported.name, 'any');
  return binding ? walk.scopes.termOf(binding, 'any') : walk.facts.name(name, NONE, 'any');
}

/** Reads or writes a name, with a reference unless it is a local. */
export function useName(walk: Walk, name: string, offset: number, kind: 'reference' | 'write'): TermId {
  const binding = walk.scopes.value(name);
  if (!binding && walk.hasStores && name.startsWith('$') && walk.scopes.value(name.slice(1))) {
    return storeValue(walk, useName(walk, name.slice(1), offset + 1, kind));
  }
  const term = binding ? walk.scopes.termOf(binding, 'value') : valueName(walk, name);
  if (binding ? binding.isLinked : term !== NONE && name !== 'exports') walk.refer(kind, term, name, offset);
  else walk.marks.account(name, offset);
  return walk.unwrapsRefs && term !== NONE ? inVueMarkup(walk, name, term, binding !== undefined) : term;
}

/** To Svelte, a store is whatever has `subscribe`, and its value is what a subscriber gets. */
function storeValue({ facts }: Walk, store: TermId): TermId {
  const subscriber = facts.term(['expectedParameter', facts.member(store, 'subscribe', 'value'), 0]);
  return facts.term(['expectedParameter', subscriber, 0]);
}

/** In Vue's markup, a ref stands for its value, and props need no prefix. */
function inVueMarkup({ facts, props }: Walk, name: string, term: TermId, isBound: boolean): TermId {
  if (name === '$props') return props;
  const prop = isBound || props === NONE ? NONE : facts.member(props, name, 'value');
  return facts.combine('first', [prop, facts.member(term, '__unwrapped', 'value'), term]);
}

export function isFree(walk: Walk, node: ast.Node, name: string): boolean {
  return node.type === 'Identifier' && node.name === name && !walk.scopes.value(name);
}

export function isModuleExports(walk: Walk, node: ast.Node): boolean {
  return isPath(node, 'module', 'exports') && !walk.scopes.value('module')?.isLinked;
}

export function ownExports(walk: Walk): TermId {
  if (walk.ownExports === NONE) walk.ownExports = walk.facts.local();
  return walk.ownExports;
}

/** The term of `a`, `this` or `a.b.c`, without any reference. Anything else has none. */
export function pathTerm(walk: Walk, node: ast.Node): TermId {
  switch (node.type) {
    case 'Identifier':
      return valueName(walk, node.name);
    case 'ThisExpression':
      return walk.frame.receiver.term;
    case 'ChainExpression':
    case 'TSNonNullExpression':
      return pathTerm(walk, node.expression);
    case 'MemberExpression': {
      const name = memberName(node);
      const object = name === undefined ? NONE : pathTerm(walk, node.object);
      return object === NONE ? NONE : walk.facts.member(walk.narrowed(object), name!, 'value');
    }
    default:
      return NONE;
  }
}
