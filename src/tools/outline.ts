import type { OutlineItem, ReexportItem, ToolItems } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import { isUnder } from '../model/paths.js';
import { isTypeKind } from '../model/symbols.js';
import { findSymbols } from '../query/find/find.js';
import { gapsIn, gapsOf } from '../query/completeness/gaps.js';
import { folderNamed } from '../query/naming/module-names.js';
import { outlineFile, outlineFolder, outlineType } from '../query/read/outline.js';
import type { OutlineEntry } from '../query/read/outline.js';
import { confinedPath, foldersOf, isSettingsFile, pathFilter, pathInRoot } from '../query/paths.js';
import { resolveSymbol } from '../query/naming/resolve-symbol.js';
import { renderHits } from '../render/answers/find.js';
import { gapNotes } from '../render/parts/notes.js';
import { renderFileOutline, renderFolderOutline, renderTypeOutline } from '../render/answers/outline.js';
import { othersNotes } from '../render/parts/symbols.js';
import { askFor, defineTool, notFoundDraft, symbolItem } from './define.js';
import type { Draft } from './define.js';

export const outlineTool = defineTool({
  name: 'outline',
  description: 'Signatures in a file, folder or type.',
  parameters: { target: { type: 'string' }, offset: { type: 'integer' } },
  required: ['target'],
  answer: (project, { target, offset }, options) => askFor(project, (graph) => outline(graph, target, offset), options),
});

function outline(graph: Graph, target: string, offset?: number): Draft<ToolItems['outline']> {
  const path = pathInRoot(graph.root, target);
  if (path !== undefined && isSettingsFile(graph, path)) {
    const keys = findSymbols(graph, '', { path });
    return {
      render: (budget) => renderHits(keys, budget, offset),
      items: keys.map(({ symbol }) => symbolItem(symbol)),
      offset,
      notes: [],
    };
  }
  const isFolder = path !== undefined && foldersOf(graph).has(path);
  // A bare word can be both a folder and a type, as with `Store/Store.cs`.
  const isType = !graph.file(path ?? '') && graph.declarationsNamed(target).some(({ kind }) => isTypeKind(kind));
  if (isFolder && !isType) return folderDraft(graph, path, (file) => isUnder(file, path), offset);

  const found = resolveSymbol(graph, target, ({ kind }) => isTypeKind(kind) || kind === 'file');
  const isContainer =
    found.status === 'found' && found.symbols.some(({ kind }) => kind === 'file' || kind === 'namespace');
  const folder = isType || isContainer ? undefined : folderNamed(graph, target);
  if (folder !== undefined) return folderDraft(graph, folder, (file) => isUnder(file, folder), offset);
  if (found.status === 'unknown' && /^[^#:]*[/\\*][^#:]*$/.test(target) && found.reason === undefined) {
    return folderDraft(graph, confinedPath(graph.root, target), pathFilter(graph, target), offset);
  }
  if (found.status !== 'found') return notFoundDraft(found, gapNotes(gapsOf(graph, undefined, [target])), offset);
  const symbol = found.symbols.find(({ kind }) => isTypeKind(kind)) ?? found.symbols[0]!;
  const notes = [...othersNotes(found), ...gapNotes(gapsIn(graph, [symbol.file]))];
  const file = symbol.kind === 'file' ? graph.file(symbol.file) : undefined;
  if (file) {
    const contents = outlineFile(graph, file);
    const reexported = contents.reexports.map(({ name, line, origin }): ReexportItem => ({
      file: file.path,
      line,
      name,
      kind: 'reexport',
      id: origin?.id,
    }));
    const items = [...itemsOf(contents.entries), ...reexported];
    return { render: (budget) => renderFileOutline(contents, budget, offset), items, offset, notes };
  }
  const contents = outlineType(graph, symbol);
  return {
    render: (budget) => renderTypeOutline(contents, budget, offset),
    items: itemsOf(contents.entries),
    offset,
    notes,
  };
}

function folderDraft(
  graph: Graph,
  folder: string,
  isInside: (file: string) => boolean,
  offset?: number,
): Draft<ToolItems['outline']> {
  const contents = outlineFolder(graph, isInside);
  return {
    render: (budget) => renderFolderOutline(folder, contents, budget, offset),
    items: itemsOf(contents.entries),
    offset,
    notes: gapNotes(gapsOf(graph, isInside)),
  };
}

function itemsOf(entries: readonly OutlineEntry[]): OutlineItem[] {
  return entries.map(({ symbol, inheritedFrom }) => ({ ...symbolItem(symbol), inheritedFrom: inheritedFrom?.id }));
}
