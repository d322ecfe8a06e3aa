import { calledName, declarationOf, dictionaryOf, itemsOf, joinedPath, text, textOf, UNKNOWN } from '../value.js';
import type { Idioms } from './index.js';

export const go: Idioms = {
  result(call) {
    const { callee, args } = call;
    const [first = UNKNOWN, ...others] = args;
    // A conversion, as to `http.HandlerFunc`, changes no value.
    if (callee.is === 'class' && declarationOf(callee).kind === 'type' && args.length === 1) return first;
    switch (calledName(call)) {
      case 'string':
      case 'net/http.HandlerFunc':
        return first;
      case 'ǂmap':
        return dictionaryOf(args);
      case 'append':
        return { is: 'list', items: [...(first.is === 'list' ? itemsOf(first) : []), ...others] };
      case 'path.Join':
        return joinedPath(args);
      case 'fmt.Sprintf':
        return text(textOf(first).replace(/%[^a-zA-Z%]*[a-zA-Z]/g, () => textOf(others.shift() ?? UNKNOWN)));
      default:
        return undefined;
    }
  },
};
