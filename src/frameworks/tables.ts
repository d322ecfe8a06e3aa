// A model refers to its table: to the SQL that creates it, or else to the migration that does.
import { groupBy } from '../model/groups.js';
import type { Edge } from '../model/symbols.js';
import type { ResolvedFile } from '../resolve/index.js';
import { isTable } from './concerns.js';
import type { Framework } from './framework.js';
import { packageFolderOf } from './shared/packages.js';

export interface Tables {
  /** Each at the name of its class, with the `name` of its table. */
  models: Pick<Edge, 'from' | 'name' | 'file' | 'line' | 'col'>[];
  /** The tables that a migration creates, with the id of its method. */
  created: { name: string; by: string }[];
}

export function modelTables(name: string, read: (file: ResolvedFile) => Tables | undefined): Framework<Tables> {
  const observe = (file: ResolvedFile): Tables | undefined => {
    const found = read(file);
    return found && found.models.length + found.created.length > 0 ? found : undefined;
  };
  return { observer: { name, observe }, assemble };
}

const assemble: Framework<Tables>['assemble'] = (findings, { graph }) => {
  const migrations = groupBy(
    [...findings].flatMap(([file, { created }]) => created.map((each) => ({ ...each, file }))),
    (table) => table.name,
  );
  const edges = [...findings.values()].flatMap(({ models }) =>
    models.flatMap((model): Edge[] => {
      const inSql = graph.symbolsNamed(model.name).filter(isTable);
      const all = [...inSql.map(({ id, file }) => ({ by: id, file })), ...(migrations.get(model.name) ?? [])];
      const real = all.filter(({ file }) => !graph.file(file)?.test);
      const near = real.filter(({ file }) => packageFolderOf(file, graph) === packageFolderOf(model.file, graph));
      const [table] = near.length > 0 ? near : real;
      return table ? [{ ...model, kind: 'reference', to: table.by, confidence: 'inferred', flags: 0 }] : [];
    }),
  );
  return { edges };
};
