import type { ExportOptions } from '../../model/api.js';
import { UsageError } from '../../model/errors.js';
import type { Graph } from '../../model/graph.js';
import { areaMap, packageMap } from '../../query/export/areas.js';
import { distinctionsOf } from '../../query/export/labels.js';
import { backboneOf, linksAmong, type Arrow } from '../../query/export/arrows.js';
import { shortNameOf, surroundingsOf } from '../../query/export/surroundings.js';
import { confinedPath, explainMissingPath, foldersOf } from '../../query/paths.js';
import { resolveSymbol } from '../../query/naming/resolve-symbol.js';
import { DEFAULT_BUDGET, fits, largestCount } from '../budget.js';
import { renderNotFound } from '../parts/not-found.js';
import { count, lines, oneLine } from '../text.js';

/** Mermaid refuses a diagram of over 500 edges or 50,000 characters. */
const MOST_NODES = 150;
const LARGEST_BUDGET = 10_000;
const LONGEST_LABEL = 100;

interface Diagram {
  /** The most important first. */
  nodes: { id: string; label: string }[];
  links: Arrow[];
  hasCentre: boolean;
  notes: string[];
}

/**
 * Writes as entities all that Mermaid could take for syntax, HTML or Markdown. Its lexer finds `direction TB` even
 * between quotes.
 */
function quoted(label: string): string {
  const unsafe = /[^\p{L}\p{N} ./,@_-]|(?<=direction) |(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|(?<=^\d+)\./giu;
  const text = oneLine(label, LONGEST_LABEL).replace(unsafe, (character) => `#${character.codePointAt(0)};`);
  return `"${text || '#32;'}"`;
}

function areaDiagram(graph: Graph, { path, tests }: ExportOptions): Diagram {
  const folder = confinedPath(graph.root, path ?? '');
  if (graph.file(folder)) throw new UsageError(`${folder} is a file. Give a folder, or draw the file with --symbol.`);
  if (!foldersOf(graph).has(folder)) throw new UsageError(explainMissingPath(graph, folder));
  const packages = path === undefined ? packageMap(graph, tests) : undefined;
  const { areas, links } = packages && packages.areas.length > 1 ? packages : areaMap(graph, folder, { tests });
  return { nodes: areas.map((area) => ({ id: area.path, label: area.name })), links, hasCentre: false, notes: [] };
}

function symbolDiagram(graph: Graph, name: string, choice: ExportOptions): Diagram {
  const found = resolveSymbol(graph, name);
  if (found.status !== 'found') throw new UsageError(renderNotFound(found, DEFAULT_BUDGET));
  const { symbols, links, possible, testsLeftOut, isCut } = surroundingsOf(graph, found.symbols, choice);
  const notes = [
    possible > 0 && `Not drawn: ${count(possible, 'possible use')} on a receiver of unknown type.`,
    testsLeftOut > 0 && `Not drawn: ${count(testsLeftOut, 'test')}. Add --tests.`,
    isCut && 'The search stopped short of the depth.',
  ];
  const labelled = symbols.map((symbol) => ({ ...symbol, label: shortNameOf(symbol) }));
  const distinctions = distinctionsOf(labelled);
  const nodes = labelled.map((one) => ({
    id: one.id,
    label: distinctions.has(one) ? `${one.label} in ${distinctions.get(one)}` : one.label,
  }));
  return { nodes, links, hasCentre: true, notes: notes.filter((note) => note !== false) };
}

function render({ nodes, links, hasCentre, notes }: Diagram, shown: number): string {
  const names = new Map(nodes.slice(0, shown).map(({ id }, index) => [id, `n${index}`]));
  const among = linksAmong(links, new Set(names.keys()));
  const drawn = backboneOf(among);
  const arrow = ({ label, weight }: Arrow): string => {
    if (label !== undefined) return `-.->|${quoted(label)}|`;
    return weight > 1 ? `-->|${weight}|` : '-->';
  };
  const body = lines(
    nodes.slice(0, shown).map(({ id, label }) => `${names.get(id)}[${quoted(label)}]`),
    drawn.map((link) => `${names.get(link.from)} ${arrow(link)} ${names.get(link.to)}`),
    hasCentre && shown > 0 && 'style n0 stroke-width:3px',
    shown < nodes.length && `%% Not drawn: ${count(nodes.length - shown, 'lower-ranked node')}.`,
    drawn.length < among.length && `%% Not drawn: ${count(among.length - drawn.length, 'weaker link')}.`,
    notes.map((note) => `%% ${note}`),
  );
  return `flowchart LR\n${body.replace(/^(?=.)/gm, '  ')}\n`;
}

/** The packages, a folder, or the surroundings of a symbol. */
export function mermaidDiagram(graph: Graph, choice: ExportOptions): string {
  const budget = Math.min(choice.budget ?? DEFAULT_BUDGET, LARGEST_BUDGET);
  const diagram =
    choice.symbol === undefined ? areaDiagram(graph, choice) : symbolDiagram(graph, choice.symbol, choice);
  const shown = largestCount(budget, Math.min(diagram.nodes.length, MOST_NODES), (some) => render(diagram, some));
  const text = render(diagram, shown);
  if (!fits(text, budget)) throw new UsageError(`A budget of ${budget} holds no diagram. Give a larger one.`);
  return text;
}
