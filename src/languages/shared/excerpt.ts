// Code that lies within a file of another kind is copied out, completed to valid source, and read by the language's own
// extractor. The facts are then moved to the places that the code came from.
import type { FileFacts } from '../../model/facts.js';
import { unpackStretches } from '../../model/stretches.js';
import { Lines } from '../../model/lines.js';
import { TextMarks } from './text-marks.js';

const ADDED = -1;

export class Excerpt {
  text = '';
  /** For each character, its offset in the file. */
  private readonly origins: number[] = [];

  constructor(private readonly file: string) {}

  /** Text that the file does not hold. With `origin`, its characters stand for what is written there. */
  add(text: string, origin = ADDED): this {
    this.text += text;
    for (let index = 0; index < text.length; index++) this.origins.push(origin);
    return this;
  }

  copy(start: number, end: number): this {
    this.text += this.file.slice(start, end);
    for (let offset = start; offset < Math.min(end, this.file.length); offset++) this.origins.push(offset);
    return this;
  }

  append(other: Excerpt, start = 0, end = other.text.length): this {
    this.text += other.text.slice(start, end);
    for (let index = start; index < end; index++) this.origins.push(other.origins[index]!);
    return this;
  }

  /** From offsets in the excerpt to those in the file. Added text stands where the code before it ends. */
  nearOrigins(): (offset: number) => number {
    let last = 0;
    const near = this.origins.map((origin) => (last = origin === ADDED ? last : origin));
    return (offset) => near[offset] ?? last;
  }

  /** The facts of the file, given those of the excerpt. `marks` says what the words outside the excerpt are. */
  relocated(facts: FileFacts, marks: TextMarks = new TextMarks(this.file)): FileFacts {
    const { origins } = this;
    const [inner, outer] = [new Lines(this.text), new Lines(this.file)];
    const offsetOf = this.nearOrigins();
    const last = offsetOf(origins.length);
    const firstOrigins: number[] = [];
    const lastOrigins: number[] = [];
    origins.forEach((origin, offset) => {
      const line = inner.lineAt(offset);
      if (origin !== ADDED) firstOrigins[line] ??= origin;
      lastOrigins[line] = offsetOf(offset);
    });
    const startOf = (line: number): number => outer.lineAt(firstOrigins[line] ?? lastOrigins[line] ?? last);
    const endOf = (line: number): number => outer.lineAt(lastOrigins[line] ?? last);
    const placeOf = (at: number): { offset: number; line: number; col: number } => {
      const offset = offsetOf(at);
      const line = outer.lineAt(offset);
      return { offset, line, col: outer.columnAt(offset, line) };
    };
    const onItsLine = <Entry extends { line: number }>(entry: Entry): Entry => ({
      ...entry,
      line: startOf(entry.line),
    });

    const stretches = unpackStretches(facts.stretches ?? '');
    stretches.forEach(({ start, kind }, index) => {
      for (const origin of origins.slice(start, stretches[index + 1]?.start)) {
        if (origin !== ADDED) marks.mark(kind, origin, origin + 1);
      }
    });
    return {
      ...facts,
      declarations: facts.declarations.map((each) => {
        const place = placeOf(each.offset);
        const [startLine, endLine] = [
          Math.min(startOf(each.startLine), place.line),
          Math.max(endOf(each.endLine), place.line),
        ];
        return { ...each, ...place, startLine, endLine, otherOffsets: each.otherOffsets?.map(offsetOf) };
      }),
      references: facts.references
        .flatMap((each) => (origins[each.offset] === ADDED ? [] : [{ ...each, ...placeOf(each.offset) }]))
        .sort((a, b) => a.offset - b.offset),
      imports: facts.imports.map(onItsLine),
      aliases: facts.aliases.map(onItsLine),
      globs: facts.globs.map(onItsLine),
      terms: facts.terms.map((term) => {
        if (term[0] !== 'function' || !term[2]) return term;
        const [tag, signature, [first, final], span] = term;
        const lines: [number, number] = [startOf(first), endOf(final)];
        return span ? [tag, signature, lines, [offsetOf(span[0]), offsetOf(span[1] - 1) + 1]] : [tag, signature, lines];
      }),
      problem: facts.problem?.replace(/(?<=line )\d+/, (line) => String(startOf(Number(line)))),
      stretches: marks.packed(() => 'unread'),
    };
  }
}
