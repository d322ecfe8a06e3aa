import { STRING } from '../forms/detect.js';
import { isJavaScriptFamily, type Grammar } from '../grammars.js';
import { PHP_EXPANDO } from './packs.js';

/** In Go and Python it is no part of a statement, and code seldom has it. */
const CLOSING_SEMICOLON = /(?<=[^;\s]) *;$/;

/** A metavariable where PHP allows only a variable: assigned, caught, or declared after a type or modifier. */
const PHP_VARIABLE =
  /(?<![\w$]|->|::|const )\$([A-Z_][A-Z_\d]*)(?=\s*(?:[-+.*]|\?\?)?=(?![=>]))|(?<=(?:\$[A-Z_]+|\b[A-Z]\w*|\b(?:public|protected|private|readonly|static|int|string|bool|float|array|mixed)) )\$([A-Z_][A-Z_\d]*)(?=\s*[,;)])/g;

function quotedWith(pattern: string, quote: string): string {
  return pattern.replace(STRING, (string) => {
    const content = string.slice(1, -1);
    return /["'\\]/.test(content) ? string : quote + content + quote;
  });
}

/** Mends what people write and the grammar does not allow: a head without its body, a name in place of a path. */
function completed(pattern: string, grammar: Grammar): string {
  if (grammar === 'python') return pattern.replace(/:$/, () => ': $$$').replace(CLOSING_SEMICOLON, '');
  if (grammar === 'php') return pattern.replace(PHP_VARIABLE, `$$${PHP_EXPANDO}$1$2`);
  return pattern.replace(/(?<=^export\b.*\bfrom\s+)\$[A-Z_][A-Z_\d]*/, '"$&"');
}

/** The pattern, and then the same with the other quotes, in the languages where they make no difference. */
export function spellingsOf(pattern: string, grammar: Grammar): string[] {
  if (grammar === 'go') return [pattern.replace(CLOSING_SEMICOLON, '')];
  if (grammar !== 'python' && grammar !== 'php' && !isJavaScriptFamily(grammar)) return [pattern];
  const whole = completed(pattern, grammar);
  return [...new Set([whole, quotedWith(whole, '"'), quotedWith(whole, "'")])];
}
