import { tidyDoc } from '../../shared/text.js';
import type { Item, Outline } from '../outline.js';
import { isWord, itemOf, splitBefore, tokenize } from './tokens.js';
import type { Token } from './tokens.js';

const LEXICON = /(?<comment>#.*)|(?<string>"""(?:\\"""|[^])*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?)|\w+|[^\s,]/g;

const KINDS = new Map<string, Item['kind']>([
  ['type', 'struct'],
  ['input', 'struct'],
  ['interface', 'interface'],
  ['enum', 'enum'],
  ['union', 'type'],
  ['scalar', 'type'],
  ['directive', 'macro'],
  ['query', 'function'],
  ['mutation', 'function'],
  ['subscription', 'function'],
  ['fragment', 'constant'],
]);

/** After these, a word goes on with a definition and starts none. */
const CONTINUES = /^(?:[@:=|&]|on|implements|extend)$/;

export function read(text: string): Outline {
  const { tokens, outline } = tokenize(text, LEXICON);
  const startsDefinition = (token: Token, before: string) =>
    (KINDS.has(token.text) || /^(?:extend|schema)$/.test(token.text)) && !KINDS.has(before) && !CONTINUES.test(before);
  for (const { written, doc } of definitionsIn(tokens, startsDefinition)) {
    const isExtension = written[0]!.text === 'extend';
    const [keyword, ...rest] = written.slice(isExtension ? 1 : 0);
    const kind = KINDS.get(keyword?.text ?? '');
    const name = rest[kind === 'macro' ? 1 : 0];
    if (!kind || !isWord(name)) continue;
    const body = rest.find((token) => token.text === '{');
    outline.items.push({ ...itemOf(isExtension ? 'block' : kind, name, written, body), doc });
    if (!body || kind === 'function' || kind === 'constant') continue;
    for (const member of definitionsIn(body.inner!, (token, before) => isWord(token) && !/^[@:=]$/.test(before))) {
      const [first, second] = member.written as [Token, Token?];
      const memberKind = kind === 'enum' ? 'enumMember' : second?.text === '(' ? 'method' : 'field';
      if (isWord(first)) outline.items.push({ ...itemOf(memberKind, first, member.written), doc: member.doc });
    }
  }
  // A block string is always a description.
  const descriptions = outline.quoted.filter(({ start }) => text.startsWith('"""', start));
  return { ...outline, comments: [...outline.comments, ...descriptions].sort((a, b) => a.start - b.start) };
}

/** Each with the description that stands before it. */
function definitionsIn(
  tokens: readonly Token[],
  starts: (token: Token, before: string) => boolean,
): { written: Token[]; doc: string | undefined }[] {
  const isDescription = (at: number) => tokens[at]?.text.startsWith('"') === true && tokens[at - 1]?.text !== '=';
  const parts = splitBefore(
    tokens,
    (token, at) => isDescription(at) || (!isDescription(at - 1) && starts(token, tokens[at - 1]?.text ?? '')),
  );
  return parts.flatMap((part) => {
    const description = part[0]!.text.startsWith('"') ? part.shift()!.text : undefined;
    const doc = description && tidyDoc(description.replace(/^"(?:"")?|"(?:"")?$/g, ''));
    return part.length > 0 ? [{ written: part, doc }] : [];
  });
}
