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
/** A line that is a comment in any language that could begin so. */
const COMMENT_LINE = /^\s*(?:\/\/|\/\*(?!.*\*\/\s*\S)|[#*]+\s|--\s|<!--(?!.*-->\s*\S))/;

/** For each text, the word that was last looked for: a question runs again whenever the index has learnt more. */
const latest = new WeakMap<readonly string[], { file: string; word: string; found: Occurrence[] }>();

export function occurrencesIn(graph: Graph, file: string, word: string): readonly Occurrence[] {
  const lines = graph.lines(file);
  const known = latest.get(lines);
  if (known?.word === word && known.file === file) return known.found;
  const stretchAt = stretchesIn(graph, file);
  // The sign before a private or special name has no mark of its own.
  const sigils = Math.max(0, word.search(/[^$#~@]/));
  const found: Occurrence[] = [];
  let offset = 0;
  for (const [index, source] of lines.entries()) {
    let ofLine: Occurrence['kind'] | undefined;
    for (let at = indexOfWord(source, word); at !== -1; at = indexOfWord(source, word, at + word.length)) {
      const kind = stretchAt?.(offset + at + sigils) ?? (ofLine ??= kindOfLine(file, source));
      found.push({ line: index + 1, col: at + 1, kind: kind === 'comment' && isProse(file) ? 'prose' : kind, source });
    }
    offset += source.length + 1;
  }
  latest.set(lines, { file, word, found });
  return found;
}

export function isProse(file: string): boolean {
  return PROSE_FILE.test(file) && !BUILD_SCRIPT.test(file);
}

/** Where no parser has told what the words are. */
function kindOfLine(file: string, line: string): Occurrence['kind'] {
  if (isProse(file)) return 'prose';
  return COMMENT_LINE.test(line) ? 'comment' : 'unread';
}

/** For a parsed file: tells what stands at each of rising offsets. */
function stretchesIn(graph: Graph, file: string): ((offset: number) => StretchKind) | undefined {
  const packed = graph.outlineOf(file)?.stretches;
  if (packed === undefined) return undefined;
  const stretches = unpackStretches(packed);
  let next = 0;
  return (offset) => {
    while (next < stretches.length && stretches[next]!.start <= offset) next++;
    return stretches[next - 1]?.kind ?? 'unread';
  };
}
