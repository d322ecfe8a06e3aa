import type * as ast from 'oxc-parser';
import { parseFragment } from './fragments.js';

/** A tag such as `@param {Type} name`. `type` is empty if it has none. */
export interface TypedTag {
  tag: string;
  start: number;
  type: string;
  typeOffset: number;
  name: string;
  nameOffset: number;
}

const SYNONYMS: Readonly<Record<string, string>> = {
  arg: 'param',
  argument: 'param',
  return: 'returns',
  augments: 'extends',
  prop: 'property',
};

const TAG =
  /(?<![\w{])@(param|arg|argument|returns?|type|typedef|callback|prop|property|template|extends|augments|implements|this)\b[ \t]*/g;
const NAME = /([\s*]*\[?)([\p{L}\p{N}_$.]+(?:,\s*[\p{L}\p{N}_$]+)*)/uy;

export function typedTags(comment: ast.Comment): TypedTag[] {
  const { value } = comment;
  const base = comment.start + 2;
  const tags: TypedTag[] = [];
  for (const match of value.matchAll(TAG)) {
    const start = match.index + match[0].length;
    const end = value[start] === '{' ? afterBraces(value, start) : start;
    NAME.lastIndex = end;
    const [, gap = '', name = ''] = NAME.exec(value) ?? [];
    const tag = SYNONYMS[match[1]!] ?? match[1]!;
    const type = end > start ? value.slice(start + 1, end - 1) : '';
    const ownName = tag === 'template' ? name : name.split(',')[0]!;
    tags.push({
      tag,
      start: base + match.index,
      type,
      typeOffset: base + start + 1,
      name: ownName,
      nameOffset: base + end + gap.length,
    });
  }
  return tags;
}

function afterBraces(text: string, start: number): number {
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    if (text[index] === '{') depth++;
    else if (text[index] === '}' && --depth === 0) return index + 1;
  }
  return start;
}

/** Blanks the stars at the start of a comment's lines. */
export function withoutMargin(text: string): string {
  return text.replace(/(\n[ \t]*)\*/g, '$1 ');
}

export function parseType({ type, typeOffset }: TypedTag): ast.TSType | undefined {
  if (/^\s*(?:\*|\?|[oO]bject|any)?=?\s*$/.test(type)) return undefined;
  // Closure's spellings become TypeScript's, with every name staying where it is.
  const spelled = withoutMargin(type)
    .replace(/\bObject(?=\.?<)/g, 'Record')
    .replace(/\.</g, ' <')
    .replace(/\*/g, '0')
    .replace(/=\s*$/, '')
    .replace(/^(\s*)\.\.\.(.*)$/s, '$1  ($2)[]');
  const [alias] = parseFragment('type T=', spelled, '', typeOffset) ?? [];
  return alias?.type === 'TSTypeAliasDeclaration' ? alias.typeAnnotation : undefined;
}
