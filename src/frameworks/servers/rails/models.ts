// Active Record's models, and the tables that migrations and `schema.rb` create.
import { pluralize, underscore } from 'inflected';
import { isSymbol } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { modelTables } from '../../data/tables.js';
import { readCalls } from '../../values/sites.js';
import { textOf } from '../../values/value.js';

/** By convention, an abstract base of models is called like this. A model's subclass shares its table. */
const BASE = /Record$|^ActiveRecord\.Base$/;

export const activeRecord = modelTables({ name: 'active record', family: 'ruby' }, (file) => {
  const models = file.facts.declarations.flatMap((type, id) => {
    const name = type.kind === 'class' && isSymbol(type) ? tableOf(id, file) : undefined;
    return name === undefined
      ? []
      : [{ from: file.symbolAt(id), name, file: file.path, line: type.line, col: type.col ?? 1 }];
  });
  const created = readCalls(
    file,
    ({ name }) => name === 'create_table',
    ({ call, statement }) =>
      call.args.slice(0, 1).map((name) => ({ name: textOf(name), by: file.symbolAt(statement.from) })),
  );
  return { models, created };
});

/** A module may give its models a prefix or none, so only a table with the prefix is sure to be theirs. */
function tableOf(type: DeclarationId, file: ResolvedFile): string | undefined {
  const { declarations, references, terms } = file.facts;
  const { bases = [], key } = declarations[type]!;
  const base = terms[bases[0] ?? NONE];
  if (base?.[0] !== 'instance') return undefined;
  const given = references
    .flatMap(({ name, from, term }) => (name === 'table_name' && from === type ? [terms[term]!] : []))
    .find((term) => term[0] === 'binary');
  const value = given && terms[given[3]];
  if (given) return value?.[0] === 'literal' ? value[2] : undefined;
  return BASE.test(file.expression(base[1]).label()) ? pluralize(underscore(key).replaceAll('.', '_')) : undefined;
}
