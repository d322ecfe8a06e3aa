import type { Attribute, Selector } from 'esquery';
import { partsOf } from './parse.js';

/** Text without which a file cannot hold a node of that type. */
const KEYWORD_OF_TYPE: Readonly<Record<string, string>> = {
  AwaitExpression: 'await',
  YieldExpression: 'yield',
  NewExpression: 'new',
  ThisExpression: 'this',
  ThrowStatement: 'throw',
  TryStatement: 'try',
  CatchClause: 'catch',
  SwitchStatement: 'switch',
  SwitchCase: 'switch',
  DebuggerStatement: 'debugger',
  ForStatement: 'for',
  ForInStatement: 'for',
  ForOfStatement: 'for',
  WhileStatement: 'while',
  DoWhileStatement: 'while',
  ClassDeclaration: 'class',
  ClassExpression: 'class',
  ClassMethod: 'class',
  ClassProperty: 'class',
  FunctionDeclaration: 'function',
  FunctionExpression: 'function',
  ArrowFunctionExpression: '=>',
  TemplateLiteral: '`',
  TaggedTemplateExpression: '`',
  Decorator: '@',
  TSAnyKeyword: 'any',
  TSEnumDeclaration: 'enum',
  TSInterfaceDeclaration: 'interface',
};

/** These also stand for values that are not written in the code. */
const NOT_SOURCE_TEXT = /^(?:undefined|null|true|false|Infinity)$/;

function requiredValue({ name, operator, value }: Attribute): string[][] {
  if (operator !== '=' || value?.type !== 'literal' || !/(?:^|\.)(?:name|value)$/.test(name)) return [];
  const text = String(value.value);
  return /^[A-Za-z_$][\w$-]*$/.test(text) && !NOT_SOURCE_TEXT.test(text) ? [[text]] : [];
}

/** A file can match only if it holds one word of each list. */
export function requiredWords(selector: Selector): string[][] {
  switch (selector.type) {
    case 'identifier': {
      const keyword = KEYWORD_OF_TYPE[selector.value];
      return keyword ? [[keyword]] : [];
    }
    case 'attribute':
      return requiredValue(selector);
    case 'not':
      return [];
    case 'has':
    case 'matches': {
      const options = selector.selectors.map(requiredWords);
      if (options.length === 1) return options[0]!;
      return options.every((lists) => lists.length > 0) ? [options.flatMap((lists) => lists.at(-1)!)] : [];
    }
    default:
      return partsOf(selector).flatMap(requiredWords);
  }
}
