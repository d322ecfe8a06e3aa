// Reads the marked cases of test/cases, and checks an export against their marks.
import fs from 'node:fs';
import path from 'node:path';

export function parseCase(text: string) {
  const files: Record<string, string> = {};
  const definitions = new Map();
  const marks = [];
  const [, ...parts] = text.split(/^-- (.+) --\r?\n/m);
  for (let index = 0; index < parts.length; index += 2) {
    const file = parts[index];
    files[file] = parts[index + 1];
    files[file].split('\n').forEach((source, row) => {
      const line = row + 1;
      for (const [, label] of source.matchAll(/@def ([^\s;]+)/g)) definitions.set(label, { file, line });
      for (const [, kind, name, labels] of source.matchAll(MARK)) marks.push({ file, line, kind, name, labels });
    });
  }
  return { files, definitions, marks };
}

const MARK = /@(call|reference|write|type|extends|implements|overrides) (\S+) -> ([^\s;]+)/g;

export function faultsIn({ definitions, marks }, jsonl: string) {
  const records = jsonl.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
  const symbols = new Map(records.filter(({ type }) => type === 'symbol').map((symbol) => [symbol.id, symbol]));
  const edges = records.filter(
    ({ type, confidence, to }) => type === 'edge' && confidence !== 'possible' && symbols.get(to)?.file,
  );

  return marks.flatMap(({ file, line, kind, name, labels }) => {
    const wanted = labels === 'none' ? [] : labels.split('|').map((label) => definitions.get(label));
    const targets = edges
      .filter((edge) => edge.file === file && edge.line === line && edge.kind === kind && edge.name === name)
      .map((edge) => symbols.get(edge.to));
    const wrong = targets.find((target) => !wanted.some((place) => isAt(target, name, place)));
    if (wrong) return [`${file}:${line} ${name} goes to ${wrong.id}, not ${labels}`];
    return wanted.length > 0 && targets.length === 0 ? [`${file}:${line} ${name} does not reach ${labels}`] : [];
  });
}

/** A symbol's line is that of its first overload. */
function isAt(target, name, place) {
  if (target.file !== place.file) return false;
  return (
    target.line === place.line || (target.name === name && target.line <= place.line && place.line <= target.endLine)
  );
}

/** The cases below a folder, as sorted paths with `/`. */
export function casesIn(folder: string) {
  return (fs.readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => name.endsWith('.txt'))
    .map((name) => name.split(path.sep).join('/'))
    .sort();
}
