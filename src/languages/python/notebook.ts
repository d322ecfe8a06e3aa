// The code cells of a Jupyter notebook are one module. Its lines are those of the JSON, which is what an editor of text sees.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import type { FileFacts } from '../../model/facts.js';
import type { EmbeddedCode, Extractor } from '../../model/language.js';
import { Excerpt } from '../shared/excerpt.js';
import { TextMarks } from '../shared/text-marks.js';

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** A cell for another program: `%%bash`, `%%sql`. */
const FOREIGN_CELL = /^\s*%%(?!(?:time|timeit|capture|prun)\b)/;
/** IPython's own syntax: a magic that runs the code after it, a line for the shell or another magic, a call for help. */
const MAGIC =
  /(?<=^[ \t]*)(%(?:time|timeit|prun)[ \t]+(?!-))|(?<=^[ \t]*|^[\w, ]+= *)(?:%%?[a-z]|!(?!=)).*|^\?*[\w.]+\?+$/gm;

export async function extractNotebook(text: string, extract: Extractor): Promise<FileFacts> {
  const { code, marks, problem } = readCells(text);
  const facts = code.relocated(await extract(code.text, 'python'), marks);
  return problem === undefined ? facts : { ...facts, problem };
}

export function embeddedCode(text: string): EmbeddedCode {
  const { code, problem } = readCells(text);
  return { dialect: 'python', parts: [code.text], originOf: code.nearOrigins(), problem };
}

function readCells(text: string): { code: Excerpt; marks: TextMarks; problem: string | undefined } {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const at = (node: Node | undefined, ...path: string[]): Node | undefined => node && findNodeAtLocation(node, path);
  const language = at(root, 'metadata', 'kernelspec', 'language') ?? at(root, 'metadata', 'language_info', 'name');
  const isPython = /^i?python/i.test(String(language?.value ?? 'python'));
  const code = new Excerpt(text);
  const marks = new TextMarks(text);
  // Prose, outputs and settings use no code.
  if (errors.length === 0) marks.mark('comment', 0, text.length);
  for (const cell of at(root, 'cells')?.children ?? []) {
    const source = at(cell, 'source');
    if (!source || at(cell, 'cell_type')?.value !== 'code') continue;
    marks.mark('unread', source.offset, source.offset + source.length);
    const written = decoded(text, source);
    if (isPython && !FOREIGN_CELL.test(written.text)) appendPython(code, written);
  }
  return { code, marks, problem: errors.length === 0 ? undefined : 'the notebook is no valid JSON' };
}

/** A cell's source is a string, or a list of them. */
function decoded(text: string, source: Node): Excerpt {
  const cell = new Excerpt(text);
  for (const { offset, length } of (source.children ?? [source]).filter(({ type }) => type === 'string')) {
    const [start, end] = [offset + 1, offset + length - 1];
    let from = start;
    for (const { 0: escape, index } of text.slice(start, end).matchAll(ESCAPE)) {
      cell.copy(from, start + index).add(JSON.parse(`"${escape}"`) as string, start + index);
      from = start + index + escape.length;
    }
    cell.copy(from, end);
  }
  return cell;
}

function appendPython(code: Excerpt, cell: Excerpt): void {
  let from = 0;
  for (const { 0: magic, 1: prefix, index } of cell.text.matchAll(MAGIC)) {
    code.append(cell, from, index).add(prefix ? '' : '...');
    from = index + magic.length;
  }
  code.append(cell, from).add('\n');
}
