import { appendParagraph, cutParagraph, lineEndOf, splice, Uneditable, type Edit } from './edit.js';

interface Marks {
  start: string;
  end: string;
}

const MARKDOWN: Marks = { start: '<!-- trigpoint:start -->', end: '<!-- trigpoint:end -->' };
const SHELL: Marks = { start: '# trigpoint:start', end: '# trigpoint:end' };
const SHELL_SHEBANG = /^#!.*\b(?:ba|da|k|z)?sh\b/;

/** Only a mark on a line of its own counts: prose may speak of one. */
function offsetsOf(text: string, mark: string): number[] {
  return Array.from(
    text.matchAll(new RegExp(String.raw`(?<=^\uFEFF?)${mark}(?=[ \t]*\r?$)`, 'gm')),
    ({ index }) => index,
  );
}

function findBlock(text: string, marks: Marks): { start: number; end: number } | undefined {
  const [start, ...moreStarts] = offsetsOf(text, marks.start);
  const [end, ...moreEnds] = offsetsOf(text, marks.end);
  if (start === undefined && end === undefined) return undefined;
  if (start === undefined || end === undefined || end < start || moreStarts.length + moreEnds.length > 0) {
    throw new Uneditable(`its marks ${marks.start} and ${marks.end} are not one pair`);
  }
  return { start, end: end + marks.end.length };
}

interface Placement {
  insert(text: string, block: string): string;
  cut(text: string, start: number, end: number): string;
}

function blockChanges(marks: Marks, body: string, placement: Placement): Pick<Edit, 'snippet' | 'add' | 'remove'> {
  const snippet = `${marks.start}\n${body}\n${marks.end}`;
  return {
    snippet,
    add(text) {
      const found = findBlock(text, marks);
      if (found === undefined) return placement.insert(text, snippet);
      return splice(text, found.start, found.end, snippet.replaceAll('\n', lineEndOf(text)));
    },
    remove(text) {
      const found = findBlock(text, marks);
      return found === undefined ? text : placement.cut(text, found.start, found.end);
    },
  };
}

export function instructionsEdit(body: string): Edit {
  const placement = { insert: appendParagraph, cut: cutParagraph };
  return { what: 'the instructions', blank: '', ...blockChanges(MARKDOWN, body, placement) };
}

/** At the top, because a hook may end in `exit` or `exec`, and its last command decides its status. */
const AFTER_SHEBANG: Placement = {
  insert(text, block) {
    const lineEnd = lineEndOf(text);
    const lines = block.replaceAll('\n', lineEnd);
    if (!text.startsWith('#!')) return lines + lineEnd + text;
    if (!SHELL_SHEBANG.test(text)) throw new Uneditable('it is not a shell script');
    return text.replace(/^.*/, (shebang) => shebang + lineEnd + lines);
  },
  cut(text, start, end) {
    if (start === 0) return text.slice(end).replace(/^\r?\n/, '');
    return text.slice(0, start).replace(/\r?\n$/, '') + text.slice(end);
  },
};

export function hookEdit(body: string): Edit {
  return { what: 'the hook', blank: '#!/bin/sh\n', ...blockChanges(SHELL, body, AFTER_SHEBANG) };
}
