import { calledName } from '../value.js';
import { referredValue } from '../variables.js';
import type { Idioms } from './index.js';

/** These wrap a value, and change nothing that frameworks ask about. */
const WRAPPER = /^(?:Ok|Some|String\.from)$/;
const SAME_VALUE = /^(?:clone|to_owned|to_string|into|as_str|as_ref|unwrap|expect)$/;

export const rust: Idioms = {
  /** A path through modules means what the resolver finds, since a module is no value. */
  value(id, term, scope) {
    const owner = term[0] === 'member' ? scope.file.referentOf(term[1]) : undefined;
    const isModule =
      owner?.is === 'module' ||
      (owner?.is === 'declaration' && owner.file.facts.declarations[owner.id]!.kind === 'module');
    const value = isModule ? referredValue(scope.file.referentOf(id), scope) : undefined;
    return value && { ...value, written: scope.file.expression(id) };
  },

  result(call) {
    const { callee, args } = call;
    if (callee.is === 'member' && SAME_VALUE.test(callee.name)) return callee.owner;
    // A router of `utoipa-axum` comes apart into itself and its documentation.
    if (callee.is === 'member' && callee.name === 'split_for_parts') return { is: 'list', items: [callee.owner] };
    return WRAPPER.test(calledName(call)) ? args[0] : undefined;
  },
};
