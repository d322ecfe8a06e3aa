import type { Item, Outline } from '../outline.js';
import { isWord, itemOf, splitBefore, tokenize } from './tokens.js';
import type { Token } from './tokens.js';

const LEXICON =
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))|(?<string>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|[\w.]+|\S/g;

const BLOCKS = new Map<string, Item['kind']>([
  ['message', 'struct'],
  ['enum', 'enum'],
  ['service', 'interface'],
]);
const SETTINGS = /^(?:syntax|edition|option)$/;

export function read(text: string): Outline {
  const { tokens, outline } = tokenize(text, LEXICON);
  const blocks = [{ tokens, keyword: '' }];
  // The loop also visits what it adds.
  for (const block of blocks) {
    for (const statement of splitBefore(block.tokens, (_, at) => /^[;{]$/.test(block.tokens[at - 1]?.text ?? ''))) {
      const [keyword, name] = [statement[0]!.text, statement[1]];
      const body = statement.find((token) => token.text === '{');
      if (block.keyword === '' && keyword === 'package') outline.space = name?.text;
      if (SETTINGS.test(keyword)) continue;
      const item = declaredBy(statement, body, block.keyword);
      if (item) outline.items.push(item);
      if (body && keyword !== 'rpc') blocks.push({ tokens: body.inner!, keyword });
    }
  }
  return outline;
}

function declaredBy(statement: readonly Token[], body: Token | undefined, within: string): Item | undefined {
  const [keyword, name] = statement as [Token, Token?];
  const kind = within === 'service' && keyword.text === 'rpc' ? 'method' : body && BLOCKS.get(keyword.text);
  if (kind && isWord(name)) return itemOf(kind, name, statement, body);
  const numbered = statement[statement.findIndex(({ text }) => text === '=') - 1];
  if (!isWord(numbered)) return undefined;
  const options = statement.find(({ text }) => text === '[');
  return itemOf(within === 'enum' ? 'enumMember' : 'field', numbered, statement, options ?? body);
}
