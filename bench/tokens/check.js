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

/** The lines that name the file, and those below them as far as the next heading that names another. */
function partAbout(answer, file) {
  const part = [];
  let before = '';
  let isUnderIt = false;
  for (const line of linesOf(answer)) {
    const written = line.match(FILE_NAME) ?? [];
    before += line;
    const isNamed = written.some((name) => names(name, file, before));
    const isSource = /^\s*\d+[\s:-]/.test(line) && !/\.\w+:\d/.test(line);
    if (isNamed || (isUnderIt && (written.length === 0 || isSource))) part.push(line);
    if (written.length > 0 && !isSource) isUnderIt = isNamed;
  }
  return part.join('\n');
}

function linesIn(source, file, [first, last]) {
  return Array.from({ length: last - first + 1 }, (_, index) => source.line(file, first + index));
}

/** A signature is held when the words after its name are there in order, however they are laid out. */
function holdsSignature(part, lines) {
  const words = (text) => ` ${text.match(/[A-Za-z_]\w*/g)?.join(' ')} `;
  const text = lines
    .join('\n')
    .replace(/^\s*(?:(?:export|const|func|def|async|public|protected|private|static) )*/, '');
  const [, ...afterName] = words(text).trim().split(' ');
  return words(part).includes(` ${afterName.join(' ')} `);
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
