import type { ResolvedFile } from '../../../resolve/index.js';
import { plural } from './inflection.js';
import { modelTables } from '../../data/tables.js';
import type { Tables } from '../../data/tables.js';
import { ownMember } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import { libraryNameOf, textOf } from '../../values/value.js';
import { chainOf } from './chains.js';

const MODEL = /^Illuminate\.(?:Database\.Eloquent\.(?:Model|Relations\.(?:Morph)?Pivot)|Foundation\.Auth\.User)$/;

export const eloquent = modelTables({ name: 'eloquent', family: 'php' }, (file) => ({
  models: modelsIn(file),
  created: creationsIn(file),
}));

/** A model names its table in `$table`, or else by its own name: `BlogPost` has `blog_posts`. */
function modelsIn(file: ResolvedFile): Tables['models'] {
  return file.facts.declarations.flatMap(({ kind, name, signature = '', line, col = 1 }, id) => {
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
