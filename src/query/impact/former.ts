/** What the places of today's code meant before a change. */
import { languageById } from '../../languages/index.js';
import type { Graph, OtherState } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { ModuleTarget } from '../../model/links.js';
import { baseName, folderOf, withoutEnding } from '../../model/paths.js';
import type { Edge } from '../../model/symbols.js';
import { spansLine } from '../../model/symbols.js';
import { indexOfWord } from '../../model/words.js';
import { modulePathOf } from '../conventions.js';
import type { Change } from './changes.js';
import type { CommittedVersion, FileDiff } from './diff.js';

/** The ids of the members that these declarations overrode before the change. */
export function formerOverrides(graph: Graph, diffs: readonly FileDiff[], members: readonly Change[]): string[] {
  if (members.length === 0) return [];
  const distinct = (field: 'id' | 'file' | 'name') => new Set(members.map((member) => member[field]));
  const ids = distinct('id');
  const edges = graph.edgesAsIf(stateBefore(graph, versionsBefore(diffs)), [...distinct('file')], distinct('name'));
  return edges.filter(({ kind, from }) => kind === 'overrides' && ids.has(from)).map(({ to }) => to);
}

/** The edges that the places with these names had before the change, at the lines where those stand now. */
export function formerEdges(graph: Graph, diffs: readonly FileDiff[], names: ReadonlySet<string>): Edge[] {
  const versions = versionsBefore(diffs);
  if (versions.size === 0 || names.size === 0) return [];
  const paths = new Set([...names].flatMap((name) => graph.filesWithWord(name)).filter((path) => graph.file(path)));
  const edges = graph.edgesAsIf(stateBefore(graph, versions), [...paths], names);
  return [...groupBy(edges, ({ file }) => file)].flatMap(([file, inFile]) =>
    versions.has(file) ? carriedOver(graph, file, inFile, versions.get(file)!.lines) : inFile,
  );
}

function versionsBefore(diffs: readonly FileDiff[]): Map<string, CommittedVersion> {
  return new Map(diffs.flatMap(({ path, before }) => (before ? [[path, before]] : [])));
}

function stateBefore(graph: Graph, versions: ReadonlyMap<string, CommittedVersion>): OtherState {
  const deleted = [...versions].filter(([path]) => !graph.file(path));
  const restored = new Map<string, ModuleTarget | undefined>();
  return {
    files: new Map(Array.from(versions, ([path, { family, outline }]) => [path, { family, facts: outline }])),
    moduleTarget(_, specifier, now) {
      if (now.kind !== 'missing' && (now.kind !== 'package' || now.installed)) return now;
      const key = `${now.kind} ${specifier}`;
      if (!restored.has(key)) restored.set(key, deletedModule(specifier, now.kind === 'missing', deleted));
      return restored.get(key) ?? now;
    },
  };
}

/** An import of a deleted file finds nothing. One of a deleted package looks like that of a dependency. */
function deletedModule(
  specifier: string,
  isMissing: boolean,
  deleted: readonly [string, CommittedVersion][],
): ModuleTarget | undefined {
  const file = isMissing ? deleted.find(([path]) => namesFile(specifier, path)) : undefined;
  if (file) return { kind: 'file', path: file[0] };
  const inPackage = deleted.filter(([path, { outline }]) => outline.space && specifier.endsWith(`/${folderOf(path)}`));
  if (inPackage.length === 0) return undefined;
  const [path, { family, outline }] = inPackage[0]!;
  const key = languageById(family).spaceOf?.(path, outline) ?? outline.space!;
  return { kind: 'space', key, name: outline.space!, files: inPackage.map(([one]) => one) };
}

/** Whether a specifier ends in the name of a file, or of the folder that the file stands for. */
export function namesFile(specifier: string, file: string): boolean {
  const stem = withoutEnding(baseName(file));
  const moduleName = baseName(modulePathOf(file));
  return [specifier, withoutEnding(specifier)]
    .map((written) => (stem !== moduleName && baseName(written) === stem ? folderOf(written) : written))
    .some((written) => written.endsWith(moduleName) && !/[\w-]$/.test(written.slice(0, -moduleName.length)));
}

/**
 * In a file that has changed too, a place is found again by its line's text. On a line that was edited, it means what
 * its name meant everywhere in the same declaration.
 */
function carriedOver(graph: Graph, file: string, edges: readonly Edge[], oldLines: readonly string[]): Edge[] {
  const lines = graph.lines(file);
  const indentOf = (text: string) => text.length - text.trimStart().length;
  const linesByText = groupBy(lines.keys(), (index) => lines[index]!.trim());
  const oldTexts = new Set(oldLines.map((text) => text.trim()));
  const onSameLines = edges.flatMap((edge) => {
    const old = oldLines[edge.line - 1] ?? '';
    const around = graph.symbol(edge.from);
    return (linesByText.get(old.trim()) ?? [])
      .filter((index) => !around || spansLine(around, index + 1))
      .map((index) => ({ ...edge, line: index + 1, col: edge.col - indentOf(old) + indentOf(lines[index]!) }));
  });
  const usesOf = groupBy(edges, ({ from, name }) => `${from} ${name}`);
  const onEditedLines = graph.unresolvedIn(file).flatMap(({ from, name, line, col }) => {
    const uses = oldTexts.has(lines[line - 1]!.trim()) ? [] : (usesOf.get(`${from} ${name}`) ?? []);
    return uses.length > 0 && uses.every(({ to }) => to === uses[0]!.to) ? [{ ...uses[0]!, line, col }] : [];
  });
  return [...onSameLines, ...onEditedLines].filter(({ name, line }) => indexOfWord(lines[line - 1]!, name) >= 0);
}
