// Draws questions, with their right answers, from a compiler's calls. No product has a say in the choice.
// Usage: node bench/tokens/draw.js REPO TRUTH.jsonl > bench/tokens/questions/NAME.drawn.json
// TRUTH is the output of an oracle in bench/accuracy. questions/NAME.json must give the language and the source folder.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isTest, Source } from './source.js';

const [root, truthFile] = process.argv.slice(2);
const { language, sourceFolder } = JSON.parse(
  fs.readFileSync(new URL(`questions/${path.basename(root)}.json`, import.meta.url), 'utf8'),
);
const source = new Source(root, language);
const rows = fs.readFileSync(truthFile, 'utf8').trim().split('\n');
const calls = rows.map((row) => JSON.parse(row)).filter((call) => call.counted);

const isWithin = (count, least, most) => count >= least && count <= most;
const callsOf = ({ file, line }) =>
  calls.filter((call) => call.targets.some((it) => it.file === file && it.line === line));
const outsideTests = (places) => places.filter(({ file }) => !isTest(file));

/** The called functions and methods of the source folder that have a body, and a qualified name of their own. */
function candidates() {
  const targets = calls.filter((call) => call.targets.length === 1).map((call) => call.targets[0]);
  const distinct = [...new Map(targets.map((target) => [`${target.file}:${target.line}`, target])).values()];
  const named = outsideTests(distinct)
    .filter(({ file, line }) => source.declaredAt(file, line) && !/\bclass /.test(source.line(file, line)))
    .map(({ file, line }) => ({ symbol: source.qualifiedName(file, line), file, line, end: source.endOf(file, line) }));
  const isUnique = ({ symbol }) => named.filter((other) => other.symbol === symbol).length === 1;
  const hasBody = ({ file, line, end }) => end > source.endOfSignature(file, line);
  return named.filter((it) => it.file.startsWith(sourceFolder) && hasBody(it) && isUnique(it));
}

function byFile(facts) {
  const expected = {};
  for (const [file, fact] of facts) expected[file] = [...new Set([...(expected[file] ?? []), fact ?? []].flat())];
  return expected;
}

/** The calls of a function outside tests, each with the function that makes it. */
function callersOf(target) {
  return outsideTests(callsOf(target)).map(({ file, line }) => ({
    file,
    line,
    caller: source.functionAround(file, line),
  }));
}

const callerFact = ({ file, line }) => [file, source.functionNamesAround(file, line).join('|') || line];
const placeOf = ({ file, line }) => `${file}:${line}`;

/** For each kind, the rest of a question about a function, or nothing when the function does not suit it. */
const KINDS = {
  definition: ({ symbol, file, line }) => ({ text: `Where is ${symbol} defined?`, expected: { [file]: [line] } }),

  signature({ symbol, file, line }) {
    const end = source.endOfSignature(file, line);
    return { text: `What is the signature of ${symbol}?`, end, expected: { [file]: [{ signature: [line, end] }] } };
  },

  source: ({ symbol, file, line, end }) =>
    end - line >= 10 && { text: `Show the source of ${symbol}.`, end, expected: { [file]: [{ source: [line, end] }] } },

  outline({ file }) {
    const declared = calls.flatMap((call) => call.targets).filter((target) => target.file === file);
    const names = declared.map(({ line }) => source.declaredAt(file, line)).filter(Boolean);
    const expected = byFile(names.map((name) => [file, name]));
    return expected[file].length >= 5 && { text: `What does ${file} declare?`, symbol: undefined, expected };
  },

  callers(target) {
    const sites = callersOf(target);
    const text = `Which functions call ${target.symbol}, outside tests?`;
    return (
      isWithin(sites.length, 3, 50) && {
        text,
        outsideTests: true,
        sites: sites.map(placeOf),
        expected: byFile(sites.map(callerFact)),
      }
    );
  },

  callees({ symbol, file, line, end }) {
    const made = calls.filter((call) => call.file === file && isWithin(call.line, line + 1, end));
    const expected = byFile(made.map((call) => [call.targets[0].file, call.name]));
    const text = `Which of the repository's functions does ${symbol} call, and in which files are they?`;
    return Object.values(expected).flat().length >= 4 && { text, end, expected };
  },

  impact(target) {
    const direct = callersOf(target);
    if (!isWithin(direct.length, 2, 10) || direct.some(({ caller }) => caller === undefined)) return false;
    const callers = direct.map(({ file, caller }) => ({ file, line: caller.line }));
    const second = callers.flatMap(callersOf);
    const tests = [target, ...callers].flatMap(callsOf).filter(({ file }) => isTest(file));
    const expected = byFile([...[...direct, ...second].map(callerFact), ...tests.map(({ file }) => [file])]);
    const text = `What does a change to ${target.symbol} reach within two calls: which functions, and which test files?`;
    const rest = { sites: direct.map(placeOf), secondSites: [...new Set(second.map(placeOf))] };
    return second.length > 0 && tests.length > 0 && { text, ...rest, expected };
  },
};

/** The first `count` functions that suit a kind, in the order of a hash of the kind and their name. */
function draw(functions, kind, count) {
  const hash = ({ symbol }) => createHash('sha1').update(`${kind} ${symbol}`).digest('hex');
  const drawn = [];
  for (const target of functions.toSorted((a, b) => hash(a).localeCompare(hash(b)))) {
    const rest = KINDS[kind](target);
    if (rest) drawn.push({ kind, symbol: target.symbol, file: target.file, line: target.line, ...rest });
    if (drawn.length === count) break;
  }
  return drawn;
}

const functions = candidates();
console.log(JSON.stringify(Object.keys(KINDS).flatMap((kind) => draw(functions, kind, kind === 'callers' ? 2 : 1))));
