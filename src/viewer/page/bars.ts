/** The controls around the graph. Each is a link to a changed place. */
import { MOST_NODES, type Layout, type Place } from '../place.js';
import type { Scene } from '../scene.js';
import { button, byId, fill, html, type Child } from './dom.js';
import { kindDot } from './kinds.js';
import { go, hrefTo, hrefWith, toggled } from './navigation.js';

const HINTS: Record<Layout, { go: string; open: string }> = {
  flat: { go: 'Click to go in', open: ', + to expand in place' },
  '3d': { go: 'Drag to turn, click to go in', open: ', right-click to expand' },
};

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
  fill(
    byId('views'),
    choice('Structure', hrefTo({ at }), view === undefined),
    choice('Key symbols', hrefTo({ at, view: 'symbols' }), view === 'symbols'),
    choice('Changes', hrefTo({ view: 'changes' }), view === 'changes'),
  );
}

function switches(place: Place, layout: Layout, onFit: () => void): Child {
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
    button('Fit', onFit, { class: 'action' }),
  ];
}

function extent({ nodes, links, total }: Scene, place: Place): Child {
  const weak = links.filter((link) => link.isWeak).length;
  const canGrow = nodes.length < Math.min(total, MOST_NODES);
  return [
    weak > 0 && html('span', {}, `${weak} more links on hover`),
    nodes.length < total && html('span', {}, `Best ${nodes.length} of ${total.toLocaleString('en')}`),
    canGrow && html('a', { class: 'action', href: hrefWith({ limit: nodes.length * 2 }) }, 'Show more'),
    (place.open.length > 0 || place.limit !== undefined) &&
      html('a', { class: 'action', href: hrefWith({ open: [], limit: undefined }) }, 'Collapse'),
  ];
}

function lastCrumb({ trail, subject: { kind, label } }: Scene): string {
  if (kind === 'path') return label.slice(label.indexOf('→'));
  const container = `${trail.at(-1)?.label}.`;
  return label.startsWith(container) && kind !== 'file' ? label.slice(container.length) : label;
}

export function showBars(scene: Scene, place: Place, layout: Layout, onFit: () => void): void {
  const view = place.view === 'symbols' ? place.view : undefined;
  const above = scene.trail.map(({ id, label }) => html('a', { href: hrefTo({ at: id, view }) }, label));
  fill(byId('trail'), above, html('b', {}, lastCrumb(scene)));
  fill(byId('switches'), switches(place, layout, onFit));
  fill(
    byId('kinds'),
    scene.kinds.toSorted().map((kind) =>
      button([kindDot(kind), kind], () => go(hrefWith({ hide: toggled(place.hide, kind) })), {
        'aria-pressed': String(!place.hide.includes(kind)),
      }),
    ),
  );
  fill(byId('extent'), extent(scene, place));
  const hint = HINTS[layout];
  fill(byId('caption'), `${scene.caption} ${hint.go}${scene.nodes.some((node) => node.canOpen) ? hint.open : ''}.`);
}
