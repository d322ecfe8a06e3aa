// Each part of `filter(owner__name=…)` or `order_by('-owner__name')` refers to the field that it names.
import type { Reference } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { Edge } from '../../model/symbols.js';
import type { TermOf } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { Framework } from '../framework.js';
import { Statements } from '../values/statements.js';
import { modelsIn, Schema } from './django-models.js';
import type { Model } from './django-models.js';
import { operandsOf, rowsOf, rowsOfModel } from './django-rows.js';
import type { Rows } from './django-rows.js';
import { positionAfter } from './places.js';
import type { Position } from './places.js';

const BY_KEYWORDS = /^a?(?:filter|exclude|get|create|update|(?:get|update)_or_create)$/;
const BY_STRINGS =
  /^(?:values(?:_list)?|order_by|only|defer|distinct|(?:select|prefetch)_related|a?(?:earliest|latest))$/;
const SHORTCUT = /^a?get_(?:object|list)_or_404$/;
const WRITES = /^a?(?:create|update)$/;

/** The position is that of the call which it is an argument of. */
interface Lookup extends Position {
  path: string;
  isString?: boolean;
}

interface Query {
  from: string;
  rows: Rows;
  kind: Edge['kind'];
  lookups: Lookup[];
}

export const djangoLookups: Framework<{ models: Model[]; queries: Query[] }> = {
  observer: {
    name: 'django lookups',
    family: 'python',
    onlyLinks: true,
    leads: () => undefined,
    // A lookup such as `owner__name` does not hold a field's name as a word.
    reachesUnnamed: 'field',
    observe(file) {
      const [models, queries] = [modelsIn(file), file.calls.flatMap((call) => queryAt(call, file))];
      return models.length + queries.length > 0 ? { models, queries } : undefined;
    },
  },
  assemble(findings, { graph }) {
    const schema = new Schema([...findings.values()].flatMap(({ models }) => models));
    const edges = [...findings].flatMap(([file, { queries }]) =>
      queries.flatMap((query) => query.lookups.flatMap((lookup) => edgesOf(lookup, query, file, schema, graph))),
    );
    return { edges };
  },
};

function queryAt(call: Reference, file: ResolvedFile): Query[] {
  const { name } = call;
  if (!BY_KEYWORDS.test(name) && !BY_STRINGS.test(name) && !SHORTCUT.test(name)) return [];
  const { terms } = file.facts;
  const [, calleeId, args] = terms[call.term] as TermOf<'call'>;
  const lookups = BY_STRINGS.test(name) ? stringsOf(call, file) : keywordsOf(call, file);
  const callee = terms[calleeId];
  const subject = SHORTCUT.test(name) ? args[0] : callee?.[0] === 'member' ? callee[1] : undefined;
  if (lookups.length === 0 || subject === undefined) return [];
  const rows = (SHORTCUT.test(name) && rowsOfModel(file.referentOf(subject))) || rowsOf(subject, file);
  return rows
    ? [{ from: file.symbolAt(call.from), rows, kind: WRITES.test(name) ? 'write' : 'reference', lookups }]
    : [];
}

function stringsOf({ term, line, col }: Reference, { facts: { terms } }: ResolvedFile): Lookup[] {
  return (terms[term] as TermOf<'call'>)[2].flatMap((id) => {
    const argument = terms[id];
    const path = argument?.[0] === 'literal' ? /^-?(\w+)$/.exec(argument[2])?.[1] : undefined;
    return path === undefined ? [] : [{ path, isString: true, line, col }];
  });
}

/** The keywords of a call, and those of the `Q` objects among its arguments. */
function keywordsOf(call: Reference, file: ResolvedFile): Lookup[] {
  const { terms } = file.facts;
  const lookups: Lookup[] = [];
  const calls = [call];
  for (const { term, line, col } of calls) {
    const parts = new Set((terms[term] as TermOf<'call'>)[2]);
    for (const id of parts) {
      const part = terms[id];
      if (part?.[0] === 'keyword') lookups.push({ path: part[1], line, col });
      const inner = part?.[0] === 'call' ? Statements.of(file).callsByTerm.get(id) : undefined;
      if (inner?.name === 'Q' && calls.every((each) => each.term !== id)) calls.push(inner);
      else for (const operand of operandsOf(id, file)) parts.add(operand);
    }
  }
  return lookups;
}

function edgesOf(lookup: Lookup, { from, rows, kind }: Query, file: string, schema: Schema, graph: Graph): Edge[] {
  const { path, isString } = lookup;
  const written = isString ? `(?<=['"]-?)${path}['"]` : String.raw`(?<![\w.])${path}\s*=(?!=)`;
  const position = positionAfter(lookup, new RegExp(written, 'g'), file, graph);
  if (!position) return [];
  const edges: Edge[] = [];
  let model = rows[1] === undefined ? rows[0] : schema.step(rows[0], rows[1])?.next;
  let { col } = position;
  for (const part of path.split('__')) {
    const { field, next } = (model === undefined ? undefined : schema.step(model, part)) ?? {};
    const at = { file, line: position.line, col };
    if (field) edges.push({ kind, from, to: field.id, name: field.name, ...at, confidence: 'inferred', flags: 0 });
    model = next;
    col += part.length + '__'.length;
  }
  return edges;
}
