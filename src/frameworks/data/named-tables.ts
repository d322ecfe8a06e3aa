// The models and annotated statements that write out the name of their table.
import type { ResolvedFile } from '../../resolve/index.js';
import { annotationsOn } from '../routes/by-annotations/annotations.js';
import { modelTables, tablesInSql } from './tables.js';
import type { Tables } from './tables.js';
import { moduleScope } from '../values/scope.js';
import { readCalls } from '../values/sites.js';
import { argumentOf, entryOf, textsIn } from '../values/value.js';
import type { Call, Value } from '../values/value.js';
import { declaredValue } from '../values/variables.js';

/** Of JPA, Spring Data, MyBatis-Plus, TypeORM, MikroORM, sequelize-typescript and Entity Framework. */
const ON_MODEL = /^(?:[\w.]+\.)?(?:Table|TableName|Entity|ViewEntity)(?:Attribute)?\b/;
const ON_STATEMENT = /^(?:[\w.]+\.)?(?:Select|Insert|Update|Delete)\b/;

type Model = Tables['models'][number];

export const namedTables = modelTables({ name: 'named tables' }, (file) => ({
  models: file.family === 'python' ? inPython(file) : [...annotatedIn(file), ...ofSequelize(file)],
  created: [],
}));

function annotatedIn(file: ResolvedFile): Model[] {
  return file.facts.declarations.flatMap(({ kind, decorators, line, col = 1 }, id) => {
    const marks = kind === 'class' ? ON_MODEL : kind === 'method' && file.family === 'java' ? ON_STATEMENT : undefined;
    if (!marks || !decorators?.some((each) => marks.test(each) && /\([^)]/.test(each))) return [];
    const annotations = annotationsOn({ is: 'class', file, id }, { annotations: /./ }, moduleScope(file));
    const names = annotations.flatMap(({ name, call, isOwn }) => {
      // JPA's `@Entity(name = …)` names the entity.
      if (isOwn || !marks.test(name) || (name === 'Entity' && file.family === 'java')) return [];
      if (marks === ON_MODEL) return textsIn(tableArgumentOf(call));
      return tablesInSql(textsIn(argumentOf(call, 'value', 0)).join(' ')).map((table) => table.name);
    });
    return [...new Set(names)].map((name) => ({ from: file.symbolAt(id), name, file: file.path, line, col }));
  });
}

function tableArgumentOf(call: Call): Value | undefined {
  const first = argumentOf(call, 'name') ?? argumentOf(call, 'value', 0);
  return entryOf(first, 'tableName') ?? entryOf(first, 'name') ?? first;
}

/** `User.init(columns, { tableName })` and `sequelize.define('user', columns, { tableName })`. */
function ofSequelize(file: ResolvedFile): Model[] {
  const setsName = (): boolean =>
    file.facts.terms.some((term) => term[0] === 'object' && term[1].includes('tableName'));
  return readCalls(
    file,
    ({ name }) => (name === 'init' || name === 'define') && setsName(),
    ({ call, owner, statement: { from, line, col } }) => {
      const model = owner?.is === 'class' ? owner.file.symbolAt(owner.id) : file.symbolAt(from);
      const names = call.args.length > 1 ? textsIn(entryOf(call.args.at(-1), 'tableName')) : [];
      return names.map((name) => ({ from: model, name, file: file.path, line, col }));
    },
  );
}

/** SQLAlchemy's `__tablename__`, and `db_table` in the `Meta` of a Django model. */
function inPython(file: ResolvedFile): Model[] {
  const { declarations } = file.facts;
  return declarations.flatMap(({ name: field, parent, line, col = 1 }, id) => {
    const isInMeta = field === 'db_table' && declarations[parent]?.name === 'Meta';
    if (field !== '__tablename__' && !isInMeta) return [];
    const from = file.symbolAt(isInMeta ? declarations[parent]!.parent : parent);
    return textsIn(declaredValue(id, moduleScope(file))).map((name) => ({ from, name, file: file.path, line, col }));
  });
}
