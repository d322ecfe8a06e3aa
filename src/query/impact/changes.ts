/** Which declarations a diff changes, and which uses it leaves dangling. */
import type { ChangeStatus } from '../../model/api.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { spansLine, symbolId } from '../../model/symbols.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { symbolsById } from '../hierarchy.js';
import { keyOf } from '../naming/symbol-names.js';
import { isDerived } from '../trace/uses.js';
import { bindingsOf } from './bindings.js';
import { workingVersion } from './diff.js';
import type { FileDiff, FileVersion } from './diff.js';
import { inlineRoutesIn, withoutHandler } from './routes.js';
import { normalized, unitsOf } from './units.js';
import type { Unit } from './units.js';

export interface Change {
  status: ChangeStatus;
  /** For what is gone, all of these are as they were. */
  id: string;
  key: string;
  name: string;
  kind: SymbolKind;
  file: string;
  line: number;
  /** What it is in the index now, under its new name if it has one. */
  symbol?: CodeSymbol;
  /** What it was renamed or moved to. After a range in the past, that may be gone as well. */
  successor?: Pick<Change, 'key' | 'file' | 'line'>;
}

export interface Changes {
  changes: Change[];
  /** The declarations that are gone from where they were, with the members of those. */
  gone: Change[];
  /** Changed files that are not indexed source. */
  otherFiles: string[];
  /** Source files in which only comments, layout or the list of imports changed. */
  cosmeticFiles: string[];
}

interface Difference {
  file: string;
  unit: Unit;
  status: ChangeStatus;
  /** For what is in both versions: its own text before. */
  was?: string;
  /** It came or went with the declaration around it. */
  withParent?: boolean;
}

export function changesOf(graph: Graph, diffs: readonly FileDiff[]): Changes {
  const differences: Difference[] = [];
  const rebound: Change[] = [];
  const otherFiles: string[] = [];
  const cosmeticFiles: string[] = [];
  const skipped = new Set(diffs.length > 0 ? graph.status().skipped.map(({ path }) => path) : []);
  for (const { path, before, after: written, formerLines, isUnreadable } of diffs) {
    const after = written === 'working' ? workingVersion(graph, path) : written;
    // A file that still exists and is no longer indexed has not lost its declarations.
    if ((!after && (!before || written === 'working')) || skipped.has(path)) {
      const { changed, hasMore } = changesOutsideSource(graph, path, formerLines);
      rebound.push(...changed.map((symbol) => changeOfSymbol(symbol, 'changed')));
      if (hasMore) otherFiles.push(path);
      continue;
    }
    if (isUnreadable) {
      rebound.push(...symbolsById(graph, [path]).map((symbol) => changeOfSymbol(symbol, 'named')));
      continue;
    }
    const { found, routes } = withRoutesApart(graph, path, compare(path, before, after));
    const byImports = before ? changesByImports(graph, path, before, after) : [];
    differences.push(...found);
    rebound.push(...byImports, ...routes.map((route) => changeOfSymbol(route, 'changed')));
    if (found.length + routes.length + byImports.length === 0) cosmeticFiles.push(path);
  }
  const changeOf = ({ file, unit, status }: Difference): Change => {
    const { key, name, kind, line } = unit;
    const id = symbolId(file, key);
    const symbol = graph.symbol(id);
    return { status, id, key, name, kind, file, line: symbol?.line ?? line, symbol };
  };
  const outermost = differences.filter((one) => !one.withParent);
  const successors = successorsOf(outermost);
  const arrivals = new Set(successors.values());
  const changes = outermost.flatMap((one): Change[] => {
    const successor = successors.get(one);
    if (!successor) return arrivals.has(one) ? [] : [changeOf(one)];
    const status = successor.unit.name === one.unit.name ? 'moved' : 'renamed';
    const arrival = changeOf(successor);
    return [{ ...changeOf(one), status, symbol: arrival.symbol, successor: arrival }];
  });
  const gone = [...differences.map(changeOf), ...rebound].filter(({ status }) => status === 'deleted');
  return { changes: uniqueBy([...changes, ...rebound], ({ id }) => id), gone, otherFiles, cosmeticFiles };
}

/** The templates and statements of a file that are not as they were, and whether anything else in it is new. */
function changesOutsideSource(graph: Graph, path: string, formerLines: readonly string[] = []) {
  const symbols = graph.symbolsIn(path, ['template', 'statement']).filter(isDerived);
  const lines = symbols.length > 0 ? graph.lines(path) : [];
  const [former, known] = [formerLines.join('\n'), new Set(formerLines)];
  const changed = symbols.filter(
    ({ kind, startLine, endLine }) =>
      kind === 'template' || !former.includes(lines.slice(startLine - 1, endLine).join('\n')),
  );
  const isInSymbol = (line: number) => symbols.some((symbol) => spansLine(symbol, line));
  const isNewElsewhere = lines.some((text, row) => text.trim() !== '' && !known.has(text) && !isInSymbol(row + 1));
  return { changed, hasMore: changed.length === 0 || isNewElsewhere };
}

function compare(file: string, before: FileVersion | undefined, after: FileVersion | undefined): Difference[] {
  const [old, current] = [before, after].map((version) => (version ? unitsOf(version) : new Map<string, Unit>())) as [
    Map<string, Unit>,
    Map<string, Unit>,
  ];
  const differences: Difference[] = [];
  const alone = (unit: Unit, status: ChangeStatus, others: Map<string, Unit>) => {
    const withParent = unit.parentKey !== '' && !others.has(unit.parentKey);
    // A file that comes or goes counts by itself only if it has code outside its declarations, or nothing else.
    const isMere = unit.isBare === true && (status === 'added' ? current : old).size > 1;
    differences.push({ file, unit, status, withParent: withParent || isMere });
  };
  for (const unit of current.values()) {
    const was = old.get(unit.key);
    if (!was) alone(unit, 'added', old);
    else if (was.text !== unit.text) {
      const isSignature = was.signature !== unit.signature && unit.kind !== 'constant' && unit.kind !== 'variable';
      differences.push({ file, unit, status: isSignature ? 'signature' : 'changed', was: was.text });
    }
  }
  for (const unit of old.values()) if (!current.has(unit.key)) alone(unit, 'deleted', current);
  return differences;
}

/** A change within a route's anonymous handler is one of that route, and not of the code that registers it. */
function withRoutesApart(graph: Graph, file: string, differences: readonly Difference[]) {
  const routes: CodeSymbol[] = [];
  const found = differences.filter(({ unit, was }) => {
    if (was === undefined) return true;
    let [old, current] = [was, unit.text];
    for (const route of inlineRoutesIn(graph, file)) {
      const head = normalized(graph.lines(file).slice(route.line - 1, route.endLine)).split(',', 1)[0]!;
      const [before, after] = [withoutHandler(old, head), withoutHandler(current, head)];
      if (after && before?.handler !== after.handler) routes.push(route);
      if (before && after) [old, current] = [before.rest, after.rest];
    }
    return old !== current;
  });
  return { found, routes };
}

/** Whether most lines of each are in the other. Braces and the like are in any code, and do not count. */
function areMostlyAlike(one: Unit, other: Unit): boolean {
  const [these, those] = [one, other].map(({ wholeText }) => new Set(wholeText.match(/[\p{L}\p{N}].*/gu)));
  return 2 * [...these!].filter((line) => those!.has(line)).length > Math.max(these!.size, those!.size);
}

/** Across files, a name alone or a line alone is a coincidence: many files have a `main`, or a constant that is 1. */
function mayHaveBecome({ file, unit: went }: Difference, { file: laterFile, unit: came }: Difference): boolean {
  if (file === laterFile) return true;
  return went.name === came.name ? areMostlyAlike(went, came) : went.wholeText.includes('\n');
}

/** Pairs what went with what came, where they have the same text but for the name, or else the same place and head. */
function successorsOf(differences: readonly Difference[]): Map<Difference, Difference> {
  const nameless = (text: string, { name }: Unit) => (name === '' ? text : text.replaceAll(name, '\0'));
  const likenesses = [
    ({ unit }: Difference) => `${unit.kind} ${unit.name} ${unit.wholeText}`,
    ({ unit }: Difference) => `${unit.kind} ${nameless(unit.wholeText, unit)}`,
    ({ unit }: Difference) => `${unit.kind} ${unit.key}`,
    ({ unit, file }: Difference) => `${unit.kind} ${file} ${unit.parentKey} ${unit.name}`,
  ];
  const successors = new Map<Difference, Difference>();
  let open = differences.filter(({ status }) => status === 'added' || status === 'deleted');
  for (const likeness of likenesses) {
    for (const group of groupBy(open, likeness).values()) {
      const [went, came] = (['deleted', 'added'] as const).map((status) =>
        group.filter((one) => one.status === status),
      );
      const isPair = went!.length === 1 && came!.length === 1 && mayHaveBecome(went![0]!, came![0]!);
      if (isPair) successors.set(went![0]!, came![0]!);
    }
    const paired = new Set([...successors].flat());
    open = open.filter((one) => !paired.has(one));
  }
  return successors;
}

/** An import that now names something else changes the code that uses it, and a re-export can be taken away. */
function changesByImports(graph: Graph, file: string, before: FileVersion, after: FileVersion | undefined): Change[] {
  const current = after ? bindingsOf(after) : undefined;
  const altered = [...bindingsOf(before)].filter(([name, { origin }]) => current?.get(name)?.origin !== origin);
  if (altered.length === 0) return [];
  const names = new Set(altered.map(([name]) => name));
  const uses = graph.file(file) ? [...graph.quickEdgesIn(file), ...graph.unresolvedIn(file)] : [];
  const users = uses.filter(({ name, kind }) => names.has(name) && kind !== 'import' && kind !== 'reexport');
  const changed = symbolsById(
    graph,
    users.map((use) => use.from),
  ).map((symbol) => changeOfSymbol(symbol, 'changed'));
  const reexports = altered.flatMap(([name, { line, isOffered }]): Change[] => {
    if (!isOffered) return [];
    const exported = graph.file(file) ? graph.exportsOf(file).find((one) => one.name === name) : undefined;
    if (exported) return symbolsById(graph, exported.symbols).map((symbol) => changeOfSymbol(symbol, 'changed'));
    return [{ status: 'deleted', id: symbolId(file, name), key: name, name, kind: 'variable', file, line }];
  });
  return [...changed, ...reexports];
}

export function changeOfSymbol(symbol: CodeSymbol, status: ChangeStatus): Change {
  const { id, name, kind, file, line } = symbol;
  return { status, id, key: keyOf(symbol), name, kind, file, line, symbol };
}
