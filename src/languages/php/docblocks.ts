// The tags of a doc comment that carry a type, as phpDocumentor, PHPStan and Psalm read them.
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { endOfType, readType } from './doc-types.js';

export interface Tag {
  /** Without the prefix of an analyser, and without suffixes such as `-read`. */
  name: string;
  /** It is written for an analyser, and so wins over the plain one. */
  isPrefixed: boolean;
  /** Its type as written, and where. */
  type: string;
  typeOffset: number;
  /** The variable, member, template or alias that it is about, without `$`, and where. */
  subject: string;
  subjectOffset: number;
  /** All that follows the tag's name on its line. */
  line: string;
  term?: TermId;
}

const TAG =
  /(?<=\s|\/\*\*)@(phpstan-|psalm-)?(?:template-(?=extends|implements|use))?(var|param|return|throws|property|method|mixin|extends|implements|use|template|type|import-type)(?:-(?:read|write|covariant|contravariant))?[ \t]+/g;

/** Tags that name their subject first, with what stands between it and the type. */
const SUBJECT_FIRST: Readonly<Record<string, RegExp>> = {
  template: /(\w+)(?:[ \t]+(?:of|as)[ \t]+|(?=\W))/y,
  type: /(\w+)[ \t]*=?[ \t]*/y,
  'import-type': /(\w+)[ \t]+from[ \t]+/y,
};
const VARIABLE = /\s*&?(?:\.{3})?\$([\w\P{ASCII}]+)/uy;
const METHOD = /[ \t]*([\w\P{ASCII}]+)(?:<[^(\n]*>)?[ \t]*\(/uy;
const STATIC_BEFORE_TYPE = /static[ \t]+(?!\w+[ \t]*\()/y;

export function isDocblock(node: Node, file: Extraction): boolean {
  return node.type === 'comment' && file.text.startsWith('/**', node.startIndex);
}

/** The tags of the doc comment before a declaration. */
export function tagsAbove(node: Node, file: Extraction): Tag[] {
  let above = node.previousSibling;
  while (above?.type === 'comment' && !isDocblock(above, file)) above = above.previousSibling;
  // It may also stand between the attributes and the rest.
  const comment = node.children[1]?.type === 'comment' ? node.children[1] : above;
  return comment && isDocblock(comment, file) ? tagsIn(comment, file) : [];
}

export function tagsIn(comment: Node, file: Extraction): Tag[] {
  const written = file.textOf(comment);
  if (!written.includes('@')) return [];
  const text = written.slice(0, -2).replace(/(\n[ \t]*)\*/g, '$1 ');
  return [...text.matchAll(TAG)].map(({ 0: head, 1: prefix, 2: name, index }) => {
    const start = index + head.length;
    const { type, subject } = partsOf(name!, text, start);
    const lineEnd = text.indexOf('\n', start);
    return {
      name: name!,
      isPrefixed: prefix !== undefined,
      type: text.slice(...type),
      typeOffset: comment.startIndex + type[0],
      subject: text.slice(...subject),
      subjectOffset: comment.startIndex + subject[0],
      line: text.slice(start, lineEnd < 0 ? undefined : lineEnd).trim(),
    };
  });
}

/** The tag that decides. With `subject`, one about that or about nothing. */
export function tagFor(tags: readonly Tag[], name: string, subject?: string): Tag | undefined {
  const isAbout = (tag: Tag): boolean =>
    subject === undefined || tag.subject === subject || (tag.subject === '' && name === 'var');
  const fitting = tags.filter((tag) => tag.name === name && isAbout(tag));
  return fitting.find((tag) => tag.isPrefixed) ?? fitting[0];
}

/** The type of a tag. The classes that it names are reported as used by `owner`, whose templates it sees. */
export function typeOfTag(tag: Tag, owner: DeclarationId, file: Extraction): TermId {
  return (tag.term ??= readType(tag.type, tag.typeOffset, owner, file));
}

type Span = [start: number, end: number];

function partsOf(name: string, text: string, start: number): { type: Span; subject: Span } {
  const matchAt = (pattern: RegExp, at: number): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const spanOf = (match: RegExpExecArray | null): Span => {
    const at = match ? match.index + match[0].indexOf(match[1]!) : 0;
    return [at, at + (match?.[1]!.length ?? 0)];
  };
  const typeAt = (at: number): Span => [at, endOfType(text, at)];

  if (name === 'method') {
    const from = start + (matchAt(STATIC_BEFORE_TYPE, start)?.[0].length ?? 0);
    const method = matchAt(METHOD, typeAt(from)[1]);
    return method
      ? { type: typeAt(from), subject: spanOf(method) }
      : { type: [from, from], subject: spanOf(matchAt(METHOD, from)) };
  }
  // Editors also accept `@var $name Type`.
  const first = name === 'return' ? null : matchAt(SUBJECT_FIRST[name] ?? VARIABLE, start);
  if (!first) return { type: typeAt(start), subject: spanOf(matchAt(VARIABLE, typeAt(start)[1])) };
  const end = start + first[0].length;
  return { type: typeAt(name === 'var' && text[end] === ' ' ? end + 1 : end), subject: spanOf(first) };
}
