// A model refers to its table: to the SQL that creates it, or else to the migration that does.
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { Framework } from '../framework.js';
import { nearest } from '../shared/packages.js';

export interface Tables {
  /** Each at the name of its class, with the `name` of its table. */
  models: Pick<Edge, 'from' | 'name' | 'file' | 'line' | 'col'>[];
  /** The tables that a migration creates, with the id of its method. */
  created: { name: string; by: string }[];
}

export function modelTables(
  signs: { name: string; family?: string },
  read: (file: ResolvedFile) => Tables,
): Framework<Tables> {
  const observe = (file: ResolvedFile): Tables | undefined => {
    const found = read(file);
    return found.models.length + found.created.length > 0 ? found : undefined;
  };
  return { observer: { ...signs, onlyLinks: true, leads: ({ created }) => created, observe }, assemble };
}

const assemble: Framework<Tables>['assemble'] = (findings, { graph }) => {
  const migrations = groupBy(
    [...findings].flatMap(([file, { created }]) => created.map((each) => ({ ...each, file }))),
    (table) => table.name,
  );
  const edges = [...findings.values()].flatMap(({ models }) =>
    models.flatMap((model): Edge[] => {
      const to = tableNamed(model.name, model.file, graph, migrations.get(model.name));
      return to === undefined ? [] : [{ ...model, kind: 'reference', to, confidence: 'inferred', flags: 0 }];
    }),
  );
  return { edges };
};

export function isTable({ kind, file }: CodeSymbol): boolean {
  return kind === 'struct' && file.endsWith('.sql');
}

/** The id of what declares a table, as seen from a file. */
export function tableNamed(
  name: string,
  from: string,
  graph: Graph,
  migrations: readonly { by: string; file: string }[] = [],
): string | undefined {
  // SQL takes a name in any case, and with its schema before it.
  const bare = name.slice(name.lastIndexOf('.') + 1).replace(/["`]/g, '');
  const spellings = new Set([bare, bare.toLowerCase(), bare.toUpperCase()]);
  const inSql = [...spellings].flatMap((each) => graph.symbolsNamed(each).filter(isTable));
  const all = [...inSql.map(({ id, file }) => ({ by: id, file })), ...migrations];
  const real = all.filter(({ file }) => !graph.file(file)?.test);
  return nearest(real, from, graph)[0]?.by;
}

/** The names that stand where a statement has its tables. A tag such as `<update id=…>` is no keyword. */
export function tablesInSql(sql: string): { name: string; offset: number }[] {
  const named = /(?<![\w<.]|key\s)(?:from|join|into|update)\s+(?:[`"\w]+\.)?[`"]?(\w+)(?![\w$#])/dgi;
  return [...sql.matchAll(named)].map(({ 1: name, indices }) => ({ name: name!, offset: indices![1]![0] }));
}

const MODEL_BASE = /^\W*\w+ \w+\b.*\b(?:Model|ActiveRecord::Base|DeclarativeBase)\b/;
const MODEL_MARK = /^@?(?:Entity|Table|TableName)\b/;

/** Whether the head of a class says that it, and whatever extends it, is stored in a table. */
export function isModel({ signature = '', decorators = [] }: CodeSymbol): boolean {
  return MODEL_BASE.test(signature) || decorators.some((each) => MODEL_MARK.test(each));
}
