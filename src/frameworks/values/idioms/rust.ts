import { calledName } from '../value.js';
import type { Idioms } from './index.js';

/** These wrap a value, and change nothing that frameworks ask about. */
const WRAPPER = /^(?:Ok|Some|String\.from)$/;
const SAME_VALUE = /^(?:clone|to_owned|to_string|into|as_str|as_ref|unwrap|expect)$/;

export const rust: Idioms = {
  result(call) {
    const { callee, args } = call;
    if (callee.is === 'member' && SAME_VALUE.test(callee.name)) return callee.owner;
    return WRAPPER.test(calledName(call)) ? args[0] : undefined;
  },
};
