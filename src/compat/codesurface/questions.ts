import { groupBy } from '../../model/groups.js';
import { bestFirst } from '../../query/collections.js';
import { membersOf, partsOf } from '../../query/hierarchy.js';
import { categoryOf } from '../../query/category.js';
import { lines, paragraphs, someOf } from '../../render/text.js';
import { formatClass, formatRecord, signatureOf } from './format.js';
import type { ApiRecord } from './records.js';
import type { RecordFilter, Surface } from './surface.js';

const MOST_RESULTS = 20;
const MOST_MATCHES = 10;
const MOST_SUGGESTIONS = 5;
const MOST_NAMESPACES = 10;

function dotted(name: string): string {
  return name.replaceAll('::', '.');
}

/** `Type.member`, where a supertype declares the member. */
function inheritedRecords({ graph }: Surface, written: string, records: readonly ApiRecord[]): ApiRecord[] {
  const [member, type = ''] = dotted(written).split('.').reverse();
  const members = graph.symbolsNamed(type).flatMap((symbol) => membersOf(graph, symbol));
  const ids = new Set(members.flatMap(({ symbol }) => (symbol.name === member ? [symbol.id] : [])));
  return records.filter(({ symbol }) => ids.has(symbol.id));
}

export function search(
  surface: Surface,
  args: RecordFilter & { query: string; n_results: number; member_type?: string },
): string {
  const type = args.member_type?.toLowerCase();
  const all = surface.search(args.query, args).filter((record) => !type || record.type === type);
  const shown = all.slice(0, Math.min(MOST_RESULTS, Math.max(1, args.n_results)));
  if (shown.length === 0) return `No results found for '${args.query}'. Try fewer or other words.`;
  const results = shown.map((record, index) => `--- Result ${index + 1} ---\n${formatRecord(surface.graph, record)}\n`);
  return [`Found ${shown.length} result(s) for '${args.query}':\n`, ...results].join('\n');
}

export function getSignature(surface: Surface, args: RecordFilter & { name: string }): string {
  const { name } = args;
  const formatted = (some: readonly ApiRecord[]): string[] => some.map((record) => formatRecord(surface.graph, record));
  const records = surface.records(args);
  const exact = records.filter(({ fqn }) => fqn === name);
  if (exact.length > 0) return paragraphs(formatted(exact));

  const wanted = dotted(name).toLowerCase();
  const own = records.filter(({ fqn }) => dotted(fqn).toLowerCase().includes(wanted));
  const holding = own.length > 0 ? own : inheritedRecords(surface, name, records);
  const matches = bestFirst(holding, ({ symbol }) =>
    Number(`.${symbol.qualifiedName.toLowerCase()}`.endsWith(`.${wanted}`)),
  );
  if (matches.length > 0) {
    const rest = matches.length > MOST_MATCHES && `... and ${matches.length - MOST_MATCHES} more`;
    return paragraphs(
      `Found ${matches.length} match(es) for '${name}':`,
      formatted(matches.slice(0, MOST_MATCHES)),
      rest,
    );
  }
  const near = surface.search(name, args).slice(0, MOST_SUGGESTIONS);
  return near.length > 0
    ? paragraphs(`No exact match for '${name}'. Did you mean:`, formatted(near))
    : `No results found for '${name}'.`;
}

export function getClass(surface: Surface, args: RecordFilter & { class_name: string }): string {
  const { graph } = surface;
  const written = args.class_name;
  const name = written.split(/::|\./).at(-1);
  const records = surface.records(args);
  const byOwner = groupBy(records, ({ owner }) => owner?.id);
  const recordsIn = (type: ApiRecord) => partsOf(graph, type.symbol).flatMap(({ id }) => byOwner.get(id) ?? []);
  const named = records.filter(({ type, symbol }) => type === 'type' && symbol.name === name);
  const qualified = named.filter(({ fqn }) => `.${dotted(fqn)}`.endsWith(`.${dotted(written)}`));
  const weight = (type: ApiRecord): number =>
    categoryOf(graph, type.symbol) === 'vendored' ? -1 : recordsIn(type).length;
  const [type, ...others] = bestFirst(qualified.length > 0 ? qualified : named, weight);
  if (type) {
    const parts = new Set(partsOf(graph, type.symbol).map(({ id }) => id));
    const elsewhere = others.filter(({ symbol }) => !parts.has(symbol.id)).map(({ symbol }) => symbol.file);
    const hint =
      elsewhere.length > 0 && `Also declared in ${someOf(elsewhere, MOST_SUGGESTIONS)}; file_path picks one.`;
    return paragraphs(formatClass(graph, type, recordsIn(type)), hint);
  }
  const near = surface.search(name ?? '', args).filter((record) => record.type === 'type');
  const rows = near.slice(0, MOST_SUGGESTIONS).map((record) => `  ${record.fqn} — ${signatureOf(record)}`);
  return lines(`No class '${written}' found.${rows.length > 0 ? ' Did you mean:' : ''}`, rows);
}

export function getStats(surface: Surface): string {
  const records = surface.records({ include_tests: true });
  const tally = (keyOf: (record: ApiRecord) => string) => bestFirst(groupBy(records, keyOf), ([, own]) => own.length);
  const namespaces = tally(({ namespace }) => namespace).filter(([namespace]) => namespace !== '');
  return paragraphs(
    lines('Project API Index Stats:', `  Files indexed: ${surface.files.size}`, `  Total records: ${records.length}`),
    lines(
      'By type:',
      tally(({ type }) => type).map(([type, own]) => `  ${type}: ${own.length}`),
    ),
    lines(
      'Top namespaces:',
      namespaces.slice(0, MOST_NAMESPACES).map(([name, own]) => `  ${name}: ${own.length} records`),
    ),
  );
}
