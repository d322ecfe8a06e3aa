import path from 'node:path';
import * as z from 'zod';
import type { Graph } from '../../model/graph.js';
import { compareText } from '../../query/collections.js';
import { ownMembersOf, symbolsById } from '../../query/hierarchy.js';
import { completenessOfImporters } from '../../query/completeness/questions.js';
import { mentionNotes } from '../../render/parts/completeness.js';
import { filesOf, importersOf, importsOf } from '../../query/trace/imports.js';
import { filledText } from '../shared/adapter.js';
import { queryTool, type Body } from './define.js';
import { symbolList } from './symbol-tools.js';
import { absolutePath, fileAt, kindOf, KINDS, ofKind, type Kind } from './symbols.js';

const file_path = filledText.describe('Absolute, or relative to the project root');

function sorted(names: readonly string[]): string[] {
  return [...new Set(names)].sort();
}

function summarise(graph: Graph, file: string): Body {
  const symbols = ofKind(graph.symbolsIn(file));
  const topLevel = (kind: Kind) => symbols.filter((symbol) => symbol.parent === undefined && kindOf(symbol) === kind);
  const namesOf = (kind: Kind): string[] => sorted(topLevel(kind).map(({ name }) => name));
  const imports = importsOf(graph, [file]);
  const specifiers = (sideEffect: boolean): string[] =>
    sorted(imports.filter(({ form }) => (form === 'sideEffect') === sideEffect).map(({ specifier }) => specifier));
  const classes = topLevel('class').map((type) => {
    const members = ofKind(ownMembersOf(graph, type)).filter((member) => kindOf(member) !== 'property');
    return { name: type.name, members: sorted(members.map(({ name }) => name)) };
  });
  return {
    exports: graph.file(file) ? sorted(graph.exportsOf(file).map(({ name }) => name)) : [],
    classes: classes.sort((a, b) => compareText(a.name, b.name)),
    functions: namesOf('function'),
    interfaces: namesOf('interface'),
    type_aliases: namesOf('type_alias'),
    enums: namesOf('enum'),
    imports_from: specifiers(false),
    side_effect_imports: specifiers(true),
    has_top_level_effects: graph.outlineOf(file)?.hasTopLevelEffects ?? false,
    _meta: { count: symbols.length },
  };
}

function resolveExport(graph: Graph, file: string, name: string): Body | null {
  const exported = graph.file(file) && graph.exportsOf(file).find((entry) => entry.name === name);
  if (!exported) return null;
  const [symbol] = symbolsById(graph, exported.symbols);
  const last = exported.hops.at(-1) ?? { file, name };
  return {
    export_name: name,
    resolved_symbol_name: symbol?.name ?? last.name,
    resolved_file_path: absolutePath(graph, symbol?.file ?? last.file),
    line: symbol?.line ?? graph.exportsOf(last.file).find((entry) => entry.name === last.name)?.line ?? exported.line,
    hops: exported.hops.map((hop) => ({ file_path: absolutePath(graph, hop.file), exported_as: hop.name })),
    _warnings: symbol ? [] : ['It is not declared in the project; this is the last place that passes it on.'],
    _meta: {},
  };
}

export const fileTools = [
  queryTool(
    {
      name: 'get_file_symbols',
      description: 'List the declarations of a file, members included.',
      input: z.object({ file_path, kind: z.enum(KINDS).optional() }),
    },
    (graph, args) => {
      const { file, warnings } = fileAt(graph, args.file_path);
      return { ...symbolList(graph, ofKind(graph.symbolsIn(file), args.kind)), _warnings: warnings };
    },
  ),
  queryTool(
    {
      name: 'get_related_files',
      description: 'The files that a file imports, and those that import it.',
      input: z.object({ file_path }),
    },
    (graph, args) => {
      const { file, warnings } = fileAt(graph, args.file_path);
      const absolute = (files: string[]): string[] => sorted(files.map((one) => absolutePath(graph, one)));
      return {
        imports_from: absolute(importsOf(graph, [file]).flatMap(({ target }) => filesOf(target))),
        imported_by: absolute(importersOf(graph, symbolsById(graph, [file])).map((place) => place.file)),
        _warnings: [...warnings, ...mentionNotes(completenessOfImporters(graph, symbolsById(graph, [file])))],
        _meta: {},
      };
    },
  ),
  queryTool(
    {
      name: 'summarize_file_structure',
      description: "A file's exports, classes, functions, types and imports, by name.",
      input: z.object({ file_path }),
    },
    (graph, args) => {
      const { file, warnings } = fileAt(graph, args.file_path);
      return { file_path: path.resolve(graph.root, args.file_path), ...summarise(graph, file), _warnings: warnings };
    },
  ),
  queryTool(
    {
      name: 'resolve_exports',
      description: 'Follow an export through barrels and renames to its declaration.',
      input: z.object({ file_path, export_name: filledText }),
    },
    (graph, args) => resolveExport(graph, fileAt(graph, args.file_path).file, args.export_name),
  ),
];
