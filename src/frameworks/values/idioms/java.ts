import { calledName } from '../value.js';
import type { Idioms } from './index.js';

const LIST_MAKER = /(^|\.)(Arrays\.asList|(List|Set)\.of|singleton(List)?|(list|set|array)Of)$/;

/** For Kotlin too. */
export const java: Idioms = {
  result: (call) => (LIST_MAKER.test(calledName(call)) ? { is: 'list', items: call.args } : undefined),
};
