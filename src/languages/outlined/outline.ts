// What a reader finds in a file of an outlined language, and the facts that follow from it.
import { Flag } from '../../model/facts.js';
import type { DeclarationKind, FileFacts } from '../../model/facts.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import { FactsBuilder } from '../shared/facts-builder.js';
import { Lines } from '../../model/lines.js';
import { countBefore } from '../shared/masking.js';
import { TextMarks } from '../shared/text-marks.js';
import { commentText, LONGEST_HEAD, LONGEST_SIGNATURE, oneLine, saysGenerated, tidyDoc } from '../shared/text.js';

export interface Span {
  start: number;
  end: number;
}

export interface Name {
  text: string;
  start: number;
}

/** A declaration. It belongs to the one whose span holds its own. */
export interface Item extends Span {
  kind: DeclarationKind;
  name: Name;
  /** What stands before the name in `M.save` or `billing.invoices`. */
  qualifier?: string;
  head: Span;
  doc?: string;
  decorators?: string[];
  isPrivate?: boolean;
}

export interface Outline {
  items: Item[];
  calls: Name[];
  /** In source order. */
  comments: Span[];
  /** Strings and the code within them, outer ones first. */
  quoted: (Span & { isCode?: boolean })[];
  space?: string;
  errorAt?: number;
  /** Namesakes that follow each other are the clauses of one function. */
  hasClauses?: boolean;
}

interface Declared extends Span {
  id: DeclarationId;
  kind: DeclarationKind;
}

const MEMBER_KINDS = new Map<DeclarationKind, DeclarationKind>([
  ['function', 'method'],
  ['variable', 'field'],
]);

export function factsOf(text: string, outline: Outline): FileFacts {
  const facts = new FactsBuilder();
  const lines = new Lines(text);
  const owners = declareAll(text, outline, facts, lines);

  const marks = new TextMarks(text);
  for (const { start, end, isCode } of outline.quoted) marks.mark(isCode ? 'unread' : 'string', start, end);
  for (const { start, end } of outline.comments) marks.mark('comment', start, end);
  // Calls come after this, so that they stay unread: any of them may name a supertype, or a symbol of another language.
  marks.finish(facts, () => 'unread');

  for (const { text: name, start: offset } of outline.calls) {
    const line = lines.lineAt(offset);
    const term = facts.term(['call', facts.member(NONE, name), []]);
    const from = ownerAt(offset, owners);
    facts.references.push({
      kind: 'call',
      term,
      name,
      line,
      col: lines.columnAt(offset, line),
      offset,
      from,
      flags: 0,
    });
  }
  const { space, errorAt } = outline;
  if (space !== undefined) facts.file.space = space;
  if (errorAt !== undefined) facts.file.problem = `code that the parser cannot read at line ${lines.lineAt(errorAt)}`;
  if (saysGenerated(text)) facts.file.generated = true;
  return facts.finish();
}

/** From which offset on the text belongs to which declaration. */
type Owners = { start: number; id: DeclarationId }[];

function ownerAt(offset: number, owners: Owners): DeclarationId {
  return owners[countBefore(owners, 'start', offset + 1) - 1]?.id ?? NONE;
}

function declareAll(text: string, outline: Outline, facts: FactsBuilder, lines: Lines): Owners {
  const owners: Owners = [];
  const open: Declared[] = [];
  const closeUpTo = (offset: number): void => {
    while (open.length > 0 && open.at(-1)!.end <= offset)
      owners.push({ start: open.pop()!.end, id: open.at(-1)?.id ?? NONE });
  };
  let previous: Declared | undefined;
  for (const item of outline.items.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    // The names of `let a, b` have one span.
    if (previous?.start === item.start && previous.end === item.end) open.pop();
    closeUpTo(item.start);
    const around = open.at(-1);
    const line = lines.lineAt(item.name.start);
    const place = { line, startLine: lines.lineAt(item.start), endLine: lines.lineAt(item.end - 1) };
    const signature = headOf(text, item, outline.comments);
    let parent = around?.id ?? NONE;
    const last = outline.hasClauses && previous ? facts.declaration(previous.id) : undefined;
    if (last?.name === item.name.text && last.kind === item.kind && last.parent === parent) {
      last.endLine = place.endLine;
      (last.otherOffsets ??= []).push(item.name.start);
      previous = { ...item, id: previous!.id };
    } else {
      const isMember = around !== undefined && (isTypeKind(around.kind) || around.kind === 'block');
      const isLocal = around !== undefined && (isCallableKind(around.kind) || around.kind === 'test');
      const kind = (isMember ? MEMBER_KINDS.get(item.kind) : undefined) ?? item.kind;
      if (item.qualifier)
        parent = facts.declare({ name: item.qualifier, kind: 'block', parent, flags: 0, offset: item.start, ...place });
      const id = facts.declare({
        name: item.name.text,
        kind,
        parent,
        flags: kind === 'test' ? Flag.Test : isLocal ? Flag.Local : item.isPrivate ? 0 : Flag.Exported,
        ...place,
        // A block uses the name of its type, so the name must not count as declared there.
        offset: kind === 'block' ? item.start : item.name.start,
        col: lines.columnAt(item.name.start, line),
        signature,
        doc: item.doc ?? commentAbove(text, item.start, outline.comments),
        decorators: item.decorators,
        visibility: item.isPrivate ? 'private' : undefined,
      });
      previous = { ...item, kind, id };
    }
    open.push(previous);
    owners.push({ start: item.start, id: previous.id });
  }
  closeUpTo(text.length);
  return owners;
}

function headOf(text: string, { head, kind }: Item, comments: readonly Span[]): string {
  const longest = isCallableKind(kind) ? LONGEST_SIGNATURE : LONGEST_HEAD;
  const end = Math.min(head.end, head.start + longest * 8);
  let written = '';
  let from = head.start;
  for (const comment of comments.slice(countBefore(comments, 'start', from), countBefore(comments, 'start', end))) {
    written += text.slice(from, comment.start);
    from = comment.end;
  }
  return oneLine(written + text.slice(from, end), longest).replace(/\s*[,;:=]$/, '');
}

/** The comments that have the lines right above the offset to themselves. */
function commentAbove(text: string, offset: number, comments: readonly Span[]): string | undefined {
  const found: string[] = [];
  let below = offset;
  for (let index = countBefore(comments, 'start', offset) - 1; index >= 0; index--) {
    const { start, end } = comments[index]!;
    const comment = text.slice(start, end).trimEnd();
    const isAdjacent = /^[^\S\n]*(?:\n[^\S\n]*)?$/.test(text.slice(start + comment.length, below));
    if (!isAdjacent || comment.startsWith('#!') || /\S/.test(text.slice(text.lastIndexOf('\n', start) + 1, start)))
      break;
    if (comment.startsWith('/*')) return found.length > 0 ? tidyDoc(found.join('\n')) : commentText(comment);
    found.unshift(comment.replace(/^--\[=*\[([^]*)\]=*\]$/, '$1').replace(/^(?:\/\/+|--+|#+)[ !]?/, ''));
    below = start;
  }
  return tidyDoc(found.join('\n'));
}
