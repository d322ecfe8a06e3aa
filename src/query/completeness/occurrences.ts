/** Where a word stands in the text, and what it is there. */
import type { Graph } from '../../model/graph.js';
import { unpackStretches } from '../../model/stretches.js';
import type { StretchKind } from '../../model/stretches.js';
import { indexOfWord } from '../../model/words.js';

export interface Occurrence {
  line: number;
  col: number;
  kind: StretchKind | 'prose';
  /** The text of its line. */
  source: string;
}

const PROSE_FILE =
  /\.(?:mdx?|markdown|rst|txt|adoc|asciidoc|org|tex|pot?|xlf|xliff|licen[cs]e)$|(?:^|\/)(?:README|CHANGE\w*|HISTORY|NEWS|LICEN[CS]E|COPYING|NOTICE|AUTHORS|\w*-?RELEASENOTES)$/i;
const BUILD_SCRIPT = /(?:^|\/)(?:CMakeLists|meson_options|requirements[\w-]*|entry_points)\.txt$|(?:^|\/)templates?\//;
/** The code of an MDX page: an import, an element or an expression. */
const MDX_CODE = /^(?:import|export)\s|<[A-Z]|\{/;
/** A line that is a comment in any language that could begin so. */
const COMMENT_LINE = /^\s*(?:\/\/|\/\*(?!.*\*\/\s*\S)|[#*]+\s|--\s|<!--(?!.*-->\s*\S))/;

/** For each text, the word that was last looked for: a question runs again whenever the index has learnt more. */
const latest = new WeakMap<readonly string[], { file: string; word: string; found: Occurrence[] }>();

export function occurrencesIn(graph: Graph, file: string, word: string): readonly Occurrence[] {
  const lines = graph.lines(file);
  const known = latest.get(lines);
  if (known?.word === word && known.file === file) return known.found;
  const kindAt = kindsIn(graph, file);
  const found: Occurrence[] = [];
  let offset = 0;
  for (const [index, text] of lines.entries()) {
    for (let at = indexOfWord(text, word); at !== -1; at = indexOfWord(text, word, at + word.length)) {
      found.push({
        source: text,
        line: index + 1,
        col: at + 1,
        kind: kindAt(offset + at + Math.max(0, word.search(/[^$#~@]/)), text),
      });
    }
    offset += text.length + 1;
  }
  latest.set(lines, { file, word, found });
  return found;
}

export function isProse(file: string): boolean {
  return PROSE_FILE.test(file) && !BUILD_SCRIPT.test(file);
}

/** Tells what stands at each of rising offsets, given the line around it. */
function kindsIn(graph: Graph, file: string): (offset: number, line: string) => Occurrence['kind'] {
  if (isProse(file)) return (_, line) => (file.endsWith('.mdx') && MDX_CODE.test(line) ? 'unread' : 'prose');
  const packed = graph.outlineOf(file)?.stretches;
  if (packed === undefined) return (_, line) => (COMMENT_LINE.test(line) ? 'comment' : 'unread');
  const stretches = unpackStretches(packed);
  let next = 0;
  return (offset) => {
    while (next < stretches.length && stretches[next]!.start <= offset) next++;
    return stretches[next - 1]?.kind ?? 'unread';
  };
}
