import { Flag, Use } from '../../model/facts.js';
import { packStretches, STRETCH_KINDS } from '../../model/stretches.js';
import type { Stretch, StretchKind } from '../../model/stretches.js';
import { NONE } from '../../model/terms.js';
import type { FactsBuilder, NewDeclaration } from './facts-builder.js';

/** The mark of a character is the place of its kind in `STRETCH_KINDS`, counted from 1. */
const UNMARKED = 0;
const MARKS = Object.fromEntries(STRETCH_KINDS.map((kind, index) => [kind, index + 1])) as Record<StretchKind, number>;

/** Says of each word of a text what it is. A word that nobody marks stays in doubt, and so becomes a mention. */
export class TextMarks {
  private readonly marks: Uint8Array;

  constructor(private readonly text: string) {
    this.marks = new Uint8Array(text.length);
  }

  /** A later mark replaces an earlier one. */
  mark(kind: StretchKind, start: number, end: number): void {
    const { marks } = this;
    const mark = MARKS[kind];
    // Most stretches are one short word, for which `fill` is slower.
    for (let at = start; at < end; at++) marks[at] = mark;
  }

  /** Accounts for a name, if that is what stands at the offset. */
  account(name: string, offset: number): void {
    if (this.text.startsWith(name, offset)) this.mark('accounted', offset, offset + name.length);
  }

  /** Adds the stretches to the finished facts. `unmarked` says what a word without a mark is. */
  finish(facts: FactsBuilder, unmarked: (start: number, end: number) => StretchKind): void {
    for (const declaration of facts.declarations) {
      if (isLooseMember(declaration)) continue;
      this.account(declaration.name, declaration.offset);
      for (const offset of declaration.otherOffsets ?? []) this.account(declaration.name, offset);
    }
    for (const { name, offset, term, flags } of facts.references) {
      if (term !== NONE && !(flags & (Use.Anonymous | Use.Tentative))) this.account(name, offset);
    }
    facts.file.stretches = this.packed(unmarked);
  }

  packed(unmarked: (start: number, end: number) => StretchKind): string {
    return packStretches(this.stretches(unmarked));
  }

  private stretches(unmarked: (start: number, end: number) => StretchKind): Stretch[] {
    const { text, marks } = this;
    const stretches: Stretch[] = [];
    let current: StretchKind | undefined;
    for (let start = 0; start < text.length; start++) {
      if (!isWordCode(text.charCodeAt(start))) continue;
      const mark = marks[start]!;
      let end = start + 1;
      while (end < text.length && marks[end] === mark && isWordCode(text.charCodeAt(end))) end++;
      const kind = mark === UNMARKED ? unmarked(start, end) : STRETCH_KINDS[mark - 1]!;
      if (kind !== current) stretches.push({ start, kind: (current = kind) });
      start = end - 1;
    }
    return stretches;
  }
}

/** A member of a type or literal that has no name may stand in for any member of its name. */
function isLooseMember({ kind, flags }: NewDeclaration): boolean {
  return (flags & Flag.Hidden) !== 0 && (kind === 'property' || kind === 'method' || kind === 'field');
}

function isWordCode(code: number): boolean {
  const letter = code | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || (code >= 0x30 && code <= 0x39) || code === 0x5f || code > 0x7f;
}
