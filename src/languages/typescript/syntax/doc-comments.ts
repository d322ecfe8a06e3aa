import type { Comment } from 'oxc-parser';
import type { DocTag } from '../../../model/symbols.js';

/** The tags that TypeScript gives a meaning. */
const KNOWN_TAGS = new Set(
  `arg argument augments author callback class constructor deprecated enum exception extends implements import link
  linkcode linkplain overload override param private prop property protected public readonly return returns satisfies
  see template this throws type typedef`.split(/\s+/),
);

export function isDocComment(comment: Comment): boolean {
  return comment.type === 'Block' && comment.value.startsWith('*');
}

/** Doc comments by the offset of the code that follows them. Other comments may stand in between. */
export function docsByOffset(text: string, comments: readonly Comment[]): Map<number, Comment> {
  const docs = new Map<number, Comment>();
  let waiting: Comment | undefined;
  comments.forEach((comment, index) => {
    if (isDocComment(comment)) waiting = comment;
    if (!waiting) return;
    let next = comment.end;
    while (text.charCodeAt(next) <= 32) next++;
    if (comments[index + 1]?.start === next) return;
    docs.set(next, waiting);
    waiting = undefined;
  });
  return docs;
}

export function docText(comment: Comment): string {
  return comment.value
    .slice(1)
    .replace(/\r?\n[ \t]*(?:\* ?)?/g, '\n')
    .trim();
}

export function unknownTags(doc: string): DocTag[] {
  const tags: DocTag[] = [];
  for (const section of doc.replace(/```[^]*?```/g, '').split(/^[ \t]*(?=@[a-z])/im)) {
    const name = /^@([\w-]+)/.exec(section)?.[1];
    if (name === undefined || KNOWN_TAGS.has(name)) continue;
    tags.push({
      name,
      text: section
        .slice(name.length + 1)
        .replace(/\s+/g, ' ')
        .trim(),
    });
  }
  return tags;
}

/** The dotted names in `{@link …}`, each with its offset in the file. */
export function docLinks(comment: Comment): { path: string; offset: number }[] {
  const links = comment.value.matchAll(/(\{@link(?:code|plain)?\s+)([\p{L}_$][\p{L}\p{N}_$.#]*)(?=[\s|}(])/gu);
  return Array.from(links, (link) => ({ path: link[2]!, offset: comment.start + 2 + link.index + link[1]!.length }));
}
