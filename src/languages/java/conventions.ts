import type { Conventions, Spelling } from '../../model/conventions.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { jvmConventions } from '../shared/jvm/conventions.js';

export const conventions: Conventions = {
  ...jvmConventions,
  spellings,
  callsUnasked: methodsLike(/^(?:toString|equals|hashCode|compareTo|iterator|close)$/),
};

/** Lombok names a builder after its class. */
function spellings({ name, decorators = [] }: CodeSymbol): Spelling[] {
  const hasBuilder = decorators.some((decorator) => /^(?:\w+\.)*(?:Super)?Builder\b/.test(decorator));
  return hasBuilder ? [{ word: `${name}Builder`, before: /(?:)/, files: /\.(?:java|kt)$/ }] : [];
}
