import type { CodeSymbol } from '../../model/symbols.js';

/** For `Conventions.callsUnasked`. */
export function methodsLike(names: RegExp): (symbol: CodeSymbol) => boolean {
  return ({ kind, name }) => kind === 'method' && names.test(name);
}
