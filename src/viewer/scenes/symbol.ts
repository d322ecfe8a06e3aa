import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isTypeKind, type CodeSymbol } from '../../model/symbols.js';
import { bestFirst, inTurns, partition, uniqueBy } from '../../query/collections.js';
import { type Arrow } from '../../query/export/arrows.js';
import { neighbourhoodOf, sideBySide, type Neighbour, type Side } from '../../query/export/surroundings.js';
import { ownerOf, ownMembersOf, symbolsById } from '../../query/hierarchy.js';
import { doubtOf } from '../../render/parts/completeness.js';
import { faultNotes } from '../../render/parts/notes.js';
import { count, withoutMarkup } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Entry, Row, Scene, SceneNode, Section } from '../scene.js';
import { doubtSections, unreadSection } from './completeness.js';
import { drawingOf, entryAt, fileCrumb, section, symbolEntry, symbolNode, trailTo, userRow } from './parts.js';
import { sourceOf } from './source.js';

/** More than this on one side of the centre would shrink the names too far. */
const USUAL_ROWS = 14;
const NODES_OF_OPENED = 8;

function trailOfSymbol(graph: Graph, symbol: CodeSymbol): Entry[] {
  const owner = ownerOf(graph, symbol);
  if (owner?.file === symbol.file)
    return [...trailOfSymbol(graph, owner), { ...symbolEntry(owner), label: owner.name }];
  return graph.file(symbol.file) ? [...trailTo(graph, symbol.file), fileCrumb(symbol.file)] : [];
}

/** Callees read best in the order of the calls. The others keep theirs. */
function inCallOrder(neighbours: readonly Neighbour[]): Neighbour[] {
  return bestFirst(neighbours, ({ side, places }) => (side === 'callee' ? -(places[0]?.line ?? 0) : 0));
}

function isRelative({ side }: Neighbour): boolean {
  return side === 'supertype' || side === 'subtype';
}

/** A call of a member runs its overrides, so they stand with its callees, and what it overrides with its callers. */
function inRunningDirection(neighbour: Neighbour): Neighbour {
  const { symbol, link } = neighbour;
  if (!isRelative(neighbour) || isTypeKind(symbol.kind)) return neighbour;
  return { ...neighbour, link: { ...link, from: link.to, to: link.from } };
}

function neighbourSections(graph: Graph, centre: CodeSymbol, neighbours: readonly Neighbour[]): Section[] {
  const isType = isTypeKind(centre.kind);
  const titles: Record<Side, string> = {
    supertype: isType ? 'Extends or implements' : 'Overrides',
    subtype: isType ? 'Extended or implemented by' : 'Overridden by',
    caller:
      neighbours.some(({ side, link }) => side === 'caller' && link.label === undefined) && !isType
        ? 'Callers'
        : 'Used by',
    callee: 'Callees',
  };
  const rowOf = ({ symbol, side, places, link }: Neighbour): Row => {
    const entry = symbolEntry(symbol);
    const how = places.length > 0 && [link.label, places.length > 1 && `${places.length}×`];
    const detail = [...(how || []), entry.detail].filter(Boolean).join(' · ');
    return { ...(side === 'caller' ? userRow(graph, symbol, places) : entry), detail };
  };
  return Object.entries(titles).flatMap(([side, title]) =>
    section(
      title,
      neighbours.filter((neighbour) => neighbour.side === side),
      rowOf,
    ),
  );
}

/** An opened caller shows its callers, and an opened callee or member its callees. */
function openedNeighbours(graph: Graph, place: Place, first: readonly Neighbour[]): Neighbour[] {
  const sides = new Map(first.map(({ symbol, side }) => [symbol.id, side]));
  const lists = symbolsById(graph, place.open).map((opened) => {
    const wanted = sides.get(opened.id) ?? 'callee';
    const next = neighbourhoodOf(graph, [opened], place.tests).neighbours.filter(({ side }) => side === wanted);
    for (const { symbol } of next) if (!sides.has(symbol.id)) sides.set(symbol.id, wanted);
    return next;
  });
  return inTurns(...lists);
}

export function symbolScene(graph: Graph, symbols: readonly CodeSymbol[], place: Place): Scene {
  const centre = symbols[0]!;
  const { neighbours, completeness, testsLeftOut } = neighbourhoodOf(graph, symbols, place.tests);
  const members = ownMembersOf(graph, centre).filter(({ flags }) => !(flags & Flag.Local));
  // A type's calls are those of its members, which can be opened one by one.
  const drawn = sideBySide(
    neighbours.filter(({ side }) => side !== 'callee' || members.length === 0 || !isTypeKind(centre.kind)),
  ).map(inRunningDirection);
  const opened = openedNeighbours(graph, place, drawn);

  const nodeOf = (symbol: CodeSymbol): SceneNode => ({ ...symbolNode(graph, symbol), canOpen: symbol.kind !== 'file' });
  const neighbourNode = ({ symbol, side, places, link }: Neighbour): SceneNode => {
    if (side === 'caller') return { ...nodeOf(symbol), place: entryAt(symbol, places[0]).place };
    return side === 'subtype' && isTypeKind(symbol.kind) ? { ...nodeOf(symbol), detail: link.label } : nodeOf(symbol);
  };
  const memberNodes = members.map((member) => ({ ...nodeOf(member), label: member.name, detail: member.kind }));
  const ring = inTurns(
    drawn.map(neighbourNode),
    bestFirst(memberNodes, ({ rank }) => rank),
  );
  const leftIds = new Set(drawn.map(({ link }) => link.from));
  const sides = partition(
    uniqueBy(ring, ({ id }) => id),
    ({ id }) => leftIds.has(id),
  );
  const usual = inTurns(...sides.map((side) => side.slice(0, USUAL_ROWS)));
  const further = opened.map(neighbourNode);
  const nodes = [
    { ...symbolNode(graph, centre), isFocus: true },
    ...ring.filter(({ id }) => place.open.includes(id)),
    ...usual,
    ...further,
    ...ring,
  ];
  const memberLinks = members.map(({ id }): Arrow => ({ from: centre.id, to: id, weight: 1, label: 'member' }));
  const links = [...inCallOrder([...drawn, ...opened]).map(({ link }) => link), ...memberLinks];
  const isUsed = testsLeftOut > 0 || neighbours.some(({ side }) => side === 'caller' || side === 'subtype');
  const limit = 1 + usual.length + Math.min(further.length, place.open.length * NODES_OF_OPENED);
  return {
    ...drawingOf(place, limit, nodes, links),
    subject: symbolEntry(centre),
    trail: trailOfSymbol(graph, centre),
    layout: 'flat',
    shape: place.open.length === 0 ? 'fan' : 'chains',
    caption: 'A solid arrow is a call; a dashed one is another use, a member or an override.',
    signature: centre.value === undefined ? undefined : `${centre.name} = ${centre.value}`,
    doc: centre.doc && withoutMarkup(centre.doc).trim(),
    source: sourceOf(graph, centre, place.line),
    sections: [
      ...section('Steps', centre.steps ?? [], ({ symbol, file, line, label, role }) => ({
        id: symbol ?? `${file}:${line}`,
        kind: graph.symbol(symbol ?? '')?.kind ?? 'function',
        label,
        detail: `${role} · ${file}:${line}`,
      })),
      ...section('Other declarations', symbols.slice(1), symbolEntry),
      ...neighbourSections(graph, centre, neighbours.filter(isRelative)),
      ...section('Members', members, ({ id, kind, name, signature }) => ({ id, kind, label: name, detail: signature })),
      ...neighbourSections(graph, centre, inCallOrder(neighbours.filter((neighbour) => !isRelative(neighbour)))),
      ...doubtSections(graph, completeness),
      ...unreadSection(graph, completeness.gaps),
    ],
    complete: completeness.complete,
    notes: [
      ...(testsLeftOut > 0 ? [`${count(testsLeftOut, 'symbol')} in tests hidden. Tick Tests to see them.`] : []),
      ...(isUsed ? [] : [doubtOf(completeness, 'use') ?? 'Nothing outside it calls or reads it.']),
      ...faultNotes(completeness.gaps.faults, 1),
    ],
  };
}
