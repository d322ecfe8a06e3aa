import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { compareText } from '../../query/collections.js';
import { isConstructor } from '../../query/trace/dispatch.js';
import { lines, oneLine, paragraphs, withoutMarkup } from '../../render/text.js';
import { signatureEnd } from '../shared/declarations.js';
import { MEMBER_TYPES, type ApiRecord } from './records.js';

const LONGEST_SUMMARY = 500;
const LONGEST_ROW_SUMMARY = 80;

interface DocParts {
  summary: string;
  parameters: string[];
  returns: string;
}

/** Reads the tags of JSDoc, Javadoc and Doxygen, of C#'s XML comments, and of reStructuredText. */
function docPartsOf({ doc = '' }: CodeSymbol): DocParts {
  const tagged = withoutMarkup(doc)
    .trim()
    .replace(/<param name="(\w+)">|:param (\w+):/g, '\n@param $1$2 ')
    .replace(/<returns>|:returns?:/g, '\n@returns ')
    .replace(/<\/?(?:param|returns)>/g, '');
  const [summary = '', ...tags] = tagged.split(/(?:^|\s)[@\\](?=[a-z]+(?:\s|$))/).map((part) => part.trim());
  const plain = (text: string): string => oneLine(text, LONGEST_SUMMARY);
  const parameters = tags.flatMap((tag) => {
    const [, name, text = ''] = /^param\s+(?:\{.*?\}\s+)?\[?([\w$.]+)\S*\s*(?:-\s)?([^]*)/.exec(tag) ?? [];
    return name === undefined ? [] : [`${name}: ${plain(text)}`];
  });
  const returns = tags.map((tag) => /^returns?\s+(?:\{.*?\}\s*)?([^]*)/.exec(tag)?.[1]).find(Boolean) ?? '';
  return { summary: plain(summary.split(/\n\s*\n/, 1)[0]!), parameters, returns: plain(returns) };
}

function field(label: string, value: string | undefined): string | undefined {
  return value ? `${label}: ${value}` : undefined;
}

function placeOf(graph: Graph, symbol: CodeSymbol): string {
  const end = signatureEnd(graph, symbol);
  return `${symbol.file}:${symbol.line}${end > symbol.line ? `-${end}` : ''}`;
}

export function signatureOf({ symbol }: ApiRecord): string {
  return symbol.signature ?? symbol.name;
}

export function formatRecord(graph: Graph, record: ApiRecord): string {
  const { summary, parameters, returns } = docPartsOf(record.symbol);
  const fields = lines(
    field('Namespace', record.namespace),
    record.type !== 'type' && field('Class', record.owner?.name),
    field('Signature', signatureOf(record)),
    field('Summary', summary),
    parameters.length > 0 && 'Parameters:',
    parameters.map((parameter) => `  - ${parameter}`),
    field('Returns', returns),
    field('File', placeOf(graph, record.symbol)),
  );
  return `[${record.type.toUpperCase()}] ${record.fqn}\n${fields.replace(/^/gm, '  ')}`;
}

function memberRow(record: ApiRecord): string {
  const { summary } = docPartsOf(record.symbol);
  return `  ${signatureOf(record)}${summary && `  // ${oneLine(summary, LONGEST_ROW_SUMMARY)}`}`;
}

export function formatClass(graph: Graph, type: ApiRecord, members: readonly ApiRecord[]): string {
  const byName = members.toSorted((a, b) => compareText(a.symbol.name, b.symbol.name));
  const groups = groupBy(byName, (member) => (isConstructor(member.symbol) ? 'constructor' : member.type));
  const sections = (['constructor', ...MEMBER_TYPES] as const).map((group) => {
    const own = groups.get(group) ?? [];
    const title = `${group.toUpperCase()}${group === 'constructor' && own.length === 1 ? '' : 'S'}`;
    return own.length > 0 && lines(`-- ${title} (${own.length}) --`, own.map(memberRow));
  });
  const head = lines(
    field('Class', type.symbol.name),
    field('Namespace', type.namespace),
    field('Declaration', signatureOf(type)),
    field('Summary', docPartsOf(type.symbol).summary),
    field('File', placeOf(graph, type.symbol)),
  );
  return paragraphs(head, sections, `Total: ${members.length} members`);
}
