// The one check of correctness, for every contestant: does the text hold each expected fact, under the right file?
import path from 'node:path';

const FILE_NAME = /[\w@./-]*\w\.(?:[cm]?[jt]sx?|go|py)\b/g;
const squeeze = (text) => text.replace(/\s+/g, '');

/** JSON comes on one line, so each object is given a line of its own. */
function linesOf(answer) {
  return answer.startsWith('{"')
    ? answer.replaceAll('\\n', ' ').split(/(?=\{"(?:id|from|file|reason)")/)
    : answer.split('\n');
}

/** Whether `written` names the file: in full, or by the end of its path when its folder has been named before. */
function names(written, file, before) {
  if (written === file) return true;
  return file.endsWith(`/${written}`) && before.includes(path.posix.dirname(file.slice(0, -written.length) + '.'));
}

/** Numbered source, and a list with a label such as `Imports:`, may name files without being a heading. */
function isHeading(line, written) {
  const isSource = /^\s*\d+[\s:-]/.test(line) && !/\.\w+:\d/.test(line);
  return written.length > 0 && !isSource && !/^\w[\w ,]*: /.test(line);
}

/** The lines that name the file, and those under a heading that does: the last one, or their parent in a tree. */
function partAbout(answer, file) {
  const part = [];
  let ancestors = [];
  let last;
  let before = '';
  for (const line of linesOf(answer)) {
    const written = line.match(FILE_NAME) ?? [];
    const indent = line.search(/\S|$/);
    before += line;
    const isNamed = written.some((name) => names(name, file, before));
    ancestors = ancestors.filter((heading) => heading.indent < indent);
    if (isHeading(line, written)) ancestors.push((last = { indent, isNamed }));
    if (isNamed || last?.isNamed || ancestors.at(-1)?.isNamed) part.push(line);
  }
  return part.join('\n');
}

function linesIn(source, file, [first, last]) {
  return Array.from({ length: last - first + 1 }, (_, index) => source.line(file, first + index));
}

/** A signature is held when the words of its parameters and result are there in order, however they are laid out. */
function holdsSignature(part, lines) {
  const words = (text) => ['', ...(text.match(/[A-Za-z_]\w*/g) ?? []), ''].join(' ');
  const text = lines.join('\n').replace(/^func \(/, '');
  return part !== '' && words(part).includes(words(text.slice(text.indexOf('('))));
}

/** A fact is a line number, a word (`a|b` accepts either), or a range of source or of a signature. */
function holds(part, fact, source, file) {
  if (fact.source) return linesIn(source, file, fact.source).every((line) => squeeze(part).includes(squeeze(line)));
  if (fact.signature) return holdsSignature(part, linesIn(source, file, fact.signature));
  return new RegExp(`(?<!\\w)(?:${fact})(?!\\w)`).test(part);
}

/** The expected facts that the answers lack. Those under the file `""` may stand anywhere. */
export function missingFacts(answers, expected, source) {
  return Object.entries(expected).flatMap(([file, facts]) => {
    const part = answers.map((answer) => (file === '' ? answer : partAbout(answer, file))).join('\n');
    if (facts.length === 0) return part.trim() === '' ? [file] : [];
    const missing = facts.filter((fact) => !holds(part, fact, source, file));
    return missing.map((fact) => `${file} ${typeof fact === 'object' ? JSON.stringify(fact) : fact}`.trim());
  });
}
