// The URLs that `option (google.api.http)` gives an rpc.
import type { PathPart } from '../../routes/paths/pattern.js';

export interface Binding {
  method: string;
  path: string;
  parts: PathPart[];
}

const OPTION = /\(\s*google\.api\.http\s*\)/;
const COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
const RULE = /\b(get|put|post|delete|patch)\s*[:=]\s*["'](\/[^"']*)["']/g;

/** `source` is the declaration of the rpc. */
export function bindingsIn(source: string): Binding[] {
  const code = source.replace(COMMENT, '$1');
  const rules = OPTION.test(code) ? [...code.slice(code.search(OPTION)).matchAll(RULE)] : [];
  return rules.map(([, method, path]) => ({ method: method!.toUpperCase(), path: path!, parts: partsOf(path!) }));
}

/** `{name}` is one segment, and `{name=memos/*}` is what its pattern says. */
function partsOf(path: string): PathPart[] {
  const opened = path.replace(/\{[^=}]*(?:=([^}]*))?\}/g, (_variable, pattern: string = '*') => pattern);
  return opened.split(/(\*\*?)/).flatMap((piece): PathPart[] => {
    if (piece === '**') return [{ kind: 'rest' }];
    // A colon starts a custom verb, as in `/memos/7:archive`.
    if (piece === '*') return [{ kind: 'parameter', name: '', accepts: '[^/:]+' }];
    return piece === '' ? [] : [{ kind: 'text', text: piece }];
  });
}
