import type { QueryForm } from '../../model/api.js';
import { groupBy } from '../../model/groups.js';
import type { Found } from '../../query/naming/resolve-symbol.js';
import type { CodeMatch, SearchResult } from '../../search/index.js';
import type { Match } from '../../search/types.js';
import type { SampleResult } from '../../search/workers/protocol.js';
import { countFiles } from '../parts/extent.js';
import { byFile, fitListing, framed } from '../parts/listing.js';
import { lineNumbers } from '../parts/places.js';
import { othersLine, rowLabeller } from '../parts/symbols.js';
import { clip, count, lines, oneLine, paragraphs, someOf } from '../text.js';

const FORM_NAMES: Record<QueryForm, string> = {
  pattern: 'a code pattern',
  selector: 'an AST selector',
  'tree-sitter': 'a tree-sitter query',
};

const LONGEST_CAPTURE = 40;
const LONGEST_LINE = 140;

/** A capture that would be cut says less than the line that holds it whole. */
function capturesOf({ captures, lineText = '' }: Match & { lineText?: string }): string {
  const shown = Object.entries(captures)
    .filter(([, text]) => text && (text.length <= LONGEST_CAPTURE || !lineText.includes(text)))
    .map(([name, text]) => `${name}=${oneLine(text, LONGEST_CAPTURE)}`);
  return shown.length > 0 ? `  | ${shown.join(', ')}` : '';
}

/** A line with several matches is given once, and so is one that all have. */
function withSource(matches: readonly CodeMatch[]): string {
  const labelOfRow = rowLabeller(matches.length);
  const sourceOf = (onLine: CodeMatch[]) =>
    clip(onLine[0]!.lineText, LONGEST_LINE) +
    (onLine.map(capturesBeyondLine).join('') || (onLine.length > 1 ? `  (${onLine.length} matches)` : ''));
  const sources = Array.from(groupBy(matches, (match) => `${match.file} ${lineOf(match)}`).values(), sourceOf);
  if (sources.length > 2 && new Set(sources).size === 1) return lines(`Each reads: ${sources[0]}`, bySymbol(matches));
  const row = (onLine: CodeMatch[]) => {
    const { line, symbol } = onLine[0]!;
    return `${line}${symbol ? ` ${labelOfRow(symbol)}` : ''}: ${sourceOf(onLine)}`;
  };
  return byFile(matches, (inFile) => [...groupBy(inFile, lineOf).values()].map(row));
}

function lineOf({ line, lineText, symbol }: CodeMatch): string {
  return `${line} ${symbol?.id} ${lineText}`;
}

/** Captures that the line shows are not repeated. */
function capturesBeyondLine(match: CodeMatch): string {
  return Object.values(match.captures).every((text) => match.lineText.includes(text)) ? '' : capturesOf(match);
}

function bySymbol(matches: readonly CodeMatch[]): string {
  const labelOfRow = rowLabeller(matches.length);
  return byFile(matches, (inFile) =>
    Array.from(
      groupBy(inFile, ({ symbol }) => symbol?.id).values(),
      (own) => `${own[0]!.symbol ? labelOfRow(own[0]!.symbol) : '(top level)'} ${lineNumbers(own)}`,
    ),
  );
}

/** Without parameter types, an id means all overloads. */
function idOf({ symbols }: Found): string {
  return symbols.length > 1 ? symbols[0]!.id.replace(/\([^()]*\)$/, '') : symbols[0]!.id;
}

function heading({ matches, forms, filesSearched, reference, stopped }: SearchResult): string {
  const files = countFiles(matches);
  const reading = `Read as ${forms.map((form) => FORM_NAMES[form]).join(' and ')}`;
  const target = reference ? ` that ${matches.length === 1 ? 'refers' : 'refer'} to ${idOf(reference.target)}` : '';
  return lines(
    matches.length > 0
      ? `${stopped ? 'At least ' : ''}${count(matches.length, 'match', 'matches')}${target} in ${count(files, 'file')}. ${reading}.`
      : `No matches${target} in ${count(filesSearched - (stopped?.filesLeft ?? 0), 'file')}. ${reading}; try it on a snippet with sample.`,
    reference && othersLine(reference.target),
  );
}

/** As many matches as fit with their source, and then where the others are. */
export function renderSearch(result: SearchResult, budget: number, offset: number): string {
  const listing = { entries: result.matches, offset, forms: [withSource], summaries: [bySymbol], narrows: true };
  return framed(budget, heading(result), (room) => fitListing(listing, room));
}

function places(matches: readonly CodeMatch[]): string {
  return someOf([...new Set(matches.map(({ file, line }) => `${file}:${line}`))], 5);
}

/** What a search left out. */
export function searchNotes({ unread, templates, refused, stopped, reference }: SearchResult): string[] {
  const named = (files: typeof unread) =>
    someOf(
      files.map(({ file, reason }) => `${file} (${clip(reason, 80)})`),
      3,
    );
  const partly = unread.filter((file) => file.partly);
  const wholly = unread.filter((file) => !file.partly);
  const present = refused.filter(({ files }) => files > 0);
  const unsuited = present.filter(({ missingPack }) => !missingPack);
  const { possible = [], relative = [] } = reference ?? {};
  const notes = [
    stopped &&
      `Stopped ${stopped.reason}, with up to ${count(stopped.filesLeft, 'file')} not searched. Narrow it with path.`,
    wholly.length > 0 && `${count(wholly.length, 'file')} could not be parsed: ${named(wholly)}.`,
    partly.length > 0 &&
      `${count(partly.length, 'file')} could not be parsed in full; the rest was searched: ${named(partly)}.`,
    templates.length > 0 &&
      `${count(templates.length, 'template')} not searched: ${someOf(templates, 2)}. Use find with kind=text.`,
    ...present.map(
      ({ missingPack, files, message }) => missingPack && `${count(files, 'file')} not searched. ${message}`,
    ),
    unsuited.length > 0 &&
      `The query is not valid in, and did not search: ${unsuited.map(({ grammar, files }) => `${grammar} (${count(files, 'file')})`).join(', ')}.`,
    possible.length > 0 &&
      `${possible.length} more may refer to it, on a receiver of unknown type: ${places(possible)}.`,
    relative.length > 0 &&
      `${relative.length} more refer to a member that overrides it or that it overrides: ${places(relative)}.`,
  ];
  return notes.filter((note) => typeof note === 'string');
}

function verdict({ matches, form }: SampleResult): string | undefined {
  if (!matches) return undefined;
  if (matches.length === 0) return `The query does not match the sample. Read as ${FORM_NAMES[form]}.`;
  const rows = matches.map((match) => `  ${match.line}:${match.col} ${clip(match.source, 100)}${capturesOf(match)}`);
  const times = matches.length === 1 ? 'once' : `${matches.length} times`;
  return lines(`The query matches the sample ${times}. Read as ${FORM_NAMES[form]}.`, someOf(rows, 10, '\n'));
}

export function renderSample(result: SampleResult): string {
  const { grammar, form, tree, problem, queryFault } = result;
  const vocabulary = form === 'selector' ? 'Babel' : 'tree-sitter';
  return paragraphs(
    queryFault ?? verdict(result),
    problem && `The sample has a ${problem}, read as ${grammar}.`,
    tree && `Syntax tree (${grammar}, ${vocabulary} names):\n${tree}`,
  );
}
