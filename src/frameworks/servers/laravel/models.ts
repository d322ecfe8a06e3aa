// An Eloquent model refers to its table: to the SQL that creates it, or else to the migration that does.
import { groupBy } from '../../../model/groups.js';
import type { Edge } from '../../../model/symbols.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { isTable } from '../../concerns.js';
import type { Framework } from '../../framework.js';
import { packageFolderOf } from '../../shared/packages.js';
import { ownMember } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import { libraryNameOf, textOf } from '../../values/value.js';
import { chainOf } from './chains.js';
import { plural } from './words.js';

const MODEL = /^Illuminate\.(?:Database\.Eloquent\.(?:Model|Relations\.(?:Morph)?Pivot)|Foundation\.Auth\.User)$/;

interface Tables {
  /** Each at the name of its class. */
  models: Pick<Edge, 'from' | 'name' | 'file' | 'line' | 'col'>[];
  /** The tables that a migration creates, with the id of its method. */
  created: { name: string; by: string }[];
}

export const eloquent: Framework<Tables> = {
  observer: {
    name: 'eloquent',
    observe(file) {
      if (file.family !== 'php') return undefined;
      const [models, created] = [modelsIn(file), creationsIn(file)];
      return models.length + created.length > 0 ? { models, created } : undefined;
    },
  },

  assemble(findings, { graph }) {
    const migrations = groupBy(
      [...findings].flatMap(([file, { created }]) => created.map((each) => ({ ...each, file }))),
      ({ name }) => name,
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
  },
};

/** A model names its table in `$table`, or else by its own name: `BlogPost` has `blog_posts`. */
function modelsIn(file: ResolvedFile): Tables['models'] {
  return file.facts.declarations.flatMap(({ kind, name, signature = '', line, col = 1 }, id) => {
    // Its ancestors' files are read only once the resolver has said that it is a model.
    if (kind !== 'class' || !/^(?:final )?class \w+ extends/.test(signature)) return [];
    const base = file.libraryBasesOf(id).find((each) => MODEL.test(each));
    if (base === undefined) return [];
    const given = ownMember({ is: 'class', file, id }, 'table', moduleScope(file));
    const words = name.replace(/(?<=.)(?=\p{Lu})/gu, '_').toLowerCase();
    const table = given?.is === 'text' ? given.text : base.endsWith('Pivot') ? words : plural(words);
    return [{ from: file.symbolAt(id), name: table, file: file.path, line, col }];
  });
}

function creationsIn(file: ResolvedFile): Tables['created'] {
  const { declarations } = file.facts;
  return readCalls(
    file,
    ({ name, from }) => name === 'create' && declarations[from]?.name === 'up',
    ({ call, statement }) => {
      const isSchema = /^(?:global|Illuminate\.Support\.Facades)\.Schema$/.test(libraryNameOf(chainOf(call).start));
      return isSchema && call.args[0] ? [{ name: textOf(call.args[0]), by: file.symbolAt(statement.from) }] : [];
    },
  );
}
