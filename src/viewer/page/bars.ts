/** The controls around the graph. Each is a link to a changed place. */
import { MOST_NODES, type Layout, type Place } from '../place.js';
import type { Scene } from '../scene.js';
import { button, byId, fill, html, type Child } from './dom.js';
import { kindDot } from './kinds.js';
import { go, hrefTo, hrefWith, toggled } from './navigation.js';

function choice(label: string, href: string, isCurrent: boolean): HTMLElement {
  return html('a', { href, 'aria-current': isCurrent }, label);
}

/** The folder that the user is in, wherever in it. */
function folderOf(scene: Scene | undefined): string {
  const entries = scene ? [...scene.trail, scene.subject] : [];
  return entries.findLast(({ kind }) => kind === 'folder' || kind === 'package')?.id ?? '';
}

export function showViews(scene: Scene | undefined, { view }: Place): void {
  const at = folderOf(scene);
  const isRequest = view === 'requests' || scene?.subject.kind === 'route';
  fill(
    byId('views'),
    choice('Structure', hrefTo({ at }), view === undefined && !isRequest),
    choice('Requests', hrefTo({ view: 'requests' }), isRequest),
    choice('Key symbols', hrefTo({ at, view: 'symbols' }), view === 'symbols'),
    choice('Changes', hrefTo({ view: 'changes' }), view === 'changes'),
  );
}

function switches(place: Place, layout: Layout): Child {
  const tests = html('input', { type: 'checkbox', checked: place.tests });
  tests.addEventListener('change', () => go(hrefWith({ tests: tests.checked })));
  return [
    html('label', {}, tests, 'Tests'),
    html(
      'span',
      { class: 'choices' },
      choice('Flat', hrefWith({ layout: 'flat' }), layout === 'flat'),
      choice('3D', hrefWith({ layout: '3d' }), layout === '3d'),
    ),
  ];
}

function extent({ nodes, links, total, moreLimit }: Scene, place: Place): Child {
  const weak = links.filter((link) => link.isWeak).length;
  const canGrow = nodes.length < Math.min(total, MOST_NODES);
  return [
    weak > 0 && html('span', {}, `${weak} more links on hover`),
    nodes.length < total && html('span', {}, `${nodes.length} of ${total.toLocaleString('en')}`),
    canGrow && html('a', { class: 'action', href: hrefWith({ limit: moreLimit }) }, 'Show more'),
    (place.open.length > 0 || place.limit !== undefined) &&
      html('a', { class: 'action', href: hrefWith({ open: [], limit: undefined }) }, 'Collapse'),
  ];
}

function lastCrumb({ trail, subject: { kind, label } }: Scene): string {
  if (kind === 'path') return label.slice(label.indexOf('→'));
  const container = `${trail.at(-1)?.label}.`;
  return label.startsWith(container) && kind !== 'file' ? label.slice(container.length) : label;
}

export function showBars(scene: Scene, place: Place, layout: Layout): void {
  const view = place.view === 'symbols' ? place.view : undefined;
  const above = scene.trail.map((crumb) =>
    html('a', { href: hrefTo(crumb.place ?? { at: crumb.id, view }) }, crumb.label),
  );
  fill(byId('trail'), above, html('b', {}, lastCrumb(scene)));
  fill(byId('switches'), switches(place, layout));
  fill(
    byId('kinds'),
    (scene.kinds.length > 1 || place.hide.length > 0 ? scene.kinds : []).toSorted().map((kind) =>
      button([kindDot(kind), kind], () => go(hrefWith({ hide: toggled(place.hide, kind) })), {
        'aria-pressed': String(!place.hide.includes(kind)),
      }),
    ),
  );
  fill(byId('extent'), extent(scene, place));
  fill(byId('caption'), scene.caption, layout === '3d' && ' Drag to turn, right-click to expand.');
}
