/** What speaks against a new name, as far as declarations tell. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { declaredNames } from '../naming/declared-names.js';
import { whyOverridesOutside } from '../completeness/unnamed-calls.js';
import { lineageOf, ownerOf, partsOf } from '../hierarchy.js';
import { bindingsOf } from '../impact/bindings.js';
import { workingVersion } from '../impact/diff.js';
import { isDerived } from '../trace/uses.js';
import type { Edit } from './edits.js';
import { isBare } from './positions.js';

export interface Conflict {
  file: string;
  line: number;
  reason: string;
}

export interface Move {
  from: string;
  to: string;
}

const at = ({ file, line }: { file: string; line: number }, reason: string): Conflict => ({ file, line, reason });

/** Why these cannot be renamed at all, or not to this name. */
export function refusals(graph: Graph, group: readonly CodeSymbol[], name: string, edits: readonly Edit[]): Conflict[] {
  const files = [...new Set(edits.map(({ file }) => file))];
  const conflicts = group.flatMap((symbol) => {
    const reason = whyFixed(graph, symbol, group[0]!.name);
    if (reason) return [at(symbol, `${symbol.qualifiedName} cannot be renamed here: ${reason}.`)];
    const objection = languageOf(symbol.file)?.naming?.objection(name, symbol, files);
    return objection ? [at(symbol, `"${name}" ${objection}.`)] : [];
  });
  return uniqueBy(conflicts, ({ reason }) => reason);
}

function whyFixed(graph: Graph, symbol: CodeSymbol, name: string): string | undefined {
  const { kind, file, line, endLine } = symbol;
  if (isDerived(symbol) || kind === 'test') return `the name of a ${kind} is text`;
  if (kind === 'file' || (kind === 'module' && line === endLine)) return 'it is named by a path';
  if (!languageOf(file)?.naming) return 'uses in its language are not resolved';
  if (graph.file(file)?.valuesHidden) return 'git ignores its file';
  if (kind === 'constructor') return name === ownerOf(graph, symbol)?.name ? undefined : 'the language fixes its name';
  if (declaredNames(graph, symbol, name).length === 0) return 'its name is not written in its declaration';
  return whyOverridesOutside(graph, symbol);
}

/** The declarations and imports that already have the new name where the renamed ones would. */
export function clashes(graph: Graph, group: readonly CodeSymbol[], name: string, edits: readonly Edit[]): Conflict[] {
  const scopes = new Set(group.flatMap((symbol) => scopesAround(graph, symbol)));
  const isMember = isTypeKind(ownerOf(graph, group[0]!)?.kind ?? '');
  const isTopLevel = ownerOf(graph, group[0]!) === undefined;
  // The files in which the name is bound: by its declaration, or by an import.
  const binders = new Set(isTopLevel ? edits.filter((edit) => bindsName(graph, edit)).map(({ file }) => file) : []);
  const rivals = graph
    .symbolsNamed(name)
    .filter((rival) => !isDerived(rival) && rival.kind !== 'test' && (isMember || rival.kind !== 'constructor'))
    .filter((rival) => scopes.has(scopeOf(graph, rival)) || (!ownerOf(graph, rival) && binders.has(rival.file)));
  const imports = [...binders].flatMap((file) => {
    const version = workingVersion(graph, file);
    const binding = version && bindingsOf(version).get(name);
    return binding ? [at({ file, line: binding.line }, `"${name}" is already imported or exported here.`)] : [];
  });
  const taken = movesFor(group, name).filter(({ to }) => graph.file(to));
  return [
    ...rivals.map((rival) => at(rival, `${rival.qualifiedName} already has that name.`)),
    ...imports,
    ...taken.map(({ to }) => at({ file: to, line: 1 }, 'This file is in the way.')),
  ];
}

function bindsName(graph: Graph, edit: Edit): boolean {
  return isBare(graph, edit) && !/^\s+as\s/.test(edit.source.slice(edit.col - 1 + edit.old.length));
}

/** A member shares its names with the supertypes and subtypes of its type. */
function scopesAround(graph: Graph, symbol: CodeSymbol): string[] {
  const owner = ownerOf(graph, symbol);
  if (!owner || !isTypeKind(owner.kind)) return [scopeOf(graph, symbol)];
  const types = lineageOf(graph, owner);
  return types.flatMap((type) => partsOf(graph, type)).map(({ id }) => id);
}

/** The id of its owner; else the namespace or package that it shares with other files; else its file. */
function scopeOf(graph: Graph, symbol: CodeSymbol): string {
  const { file, flags, name, qualifiedName } = symbol;
  const owner = ownerOf(graph, symbol);
  if (owner && owner.kind !== 'namespace') return owner.id;
  const outline = graph.outlineOf(file);
  const space = outline && (languageOf(file)?.spaceOf?.(file, outline) ?? outline.space);
  const home = space === undefined || flags & Flag.FileLocal ? file : `${graph.file(file)?.family} ${space}`;
  return `${home} ${qualifiedName.slice(0, -name.length)}`;
}

export function movesFor(group: readonly CodeSymbol[], name: string): Move[] {
  return group.flatMap((symbol) => {
    const to = languageOf(symbol.file)?.naming?.fileFor?.(symbol, name);
    return to === undefined ? [] : [{ from: symbol.file, to }];
  });
}
