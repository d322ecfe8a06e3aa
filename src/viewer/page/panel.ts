import type { Place } from '../place.js';
import type { Row, Scene, Section } from '../scene.js';
import { button, byId, fill, html, type Child } from './dom.js';
import { kindDot } from './kinds.js';
import type { Memory } from './memory.js';
import { hrefOf, hrefTo } from './navigation.js';
import { pickPathEnd } from './search-box.js';
import { sourceView } from './source-view.js';

const ROWS_AT_FIRST = 8;
const PLACE_KINDS = new Set(['folder', 'package', 'changes', 'requests', 'name']);

function rowView(row: Row): HTMLElement {
  const { id, kind, label, distinction, detail, way, quotes = [], indent = 0, isPlain } = row;
  const name = html('span', { class: 'name' }, label, distinction && html('small', {}, distinction));
  const head = [kindDot(kind), name, html('span', { class: 'detail' }, detail)];
  return html(
    'li',
    { 'data-id': id, style: indent > 0 ? `padding-left:${indent * 14}px` : undefined },
    html(isPlain ? 'div' : 'a', { class: 'row', href: !isPlain && hrefOf(row), title: detail }, head),
    way && html('div', { class: 'way' }, way),
    quotes.map(({ line, text, place }) =>
      html(place ? 'a' : 'div', { class: 'quote', href: place && hrefTo(place), 'data-line': line }, text),
    ),
  );
}

function noteView(note: string): HTMLElement {
  return html('p', { class: 'note' }, note);
}

function summaryView(title: string, total: number): HTMLElement {
  return html('summary', {}, title, html('span', { class: 'count' }, total.toLocaleString('en')));
}

function sectionView({ title, rows, total, isFolded, isDoubt }: Section, memory: Memory | undefined): HTMLElement {
  const { isOpen = !isFolded, isWhole = false } = memory?.sections.get(title) ?? {};
  const first = rows.length > ROWS_AT_FIRST + 2 && !isWhole ? rows.slice(0, ROWS_AT_FIRST) : rows;
  const cut = total > rows.length && html('li', { class: 'muted' }, `and ${total - rows.length} more`);
  const list = html('ul', {}, first.map(rowView), first === rows && cut);
  const showAll = (): void => {
    fill(list, rows.map(rowView), cut);
    list.children[first.length]?.querySelector('a')?.focus();
    more.remove();
  };
  const more = button(`Show ${rows.length - first.length} more`, showAll, { class: 'more' });
  const attributes = { open: isOpen, class: isDoubt && 'doubt', 'data-section': title };
  return html('details', attributes, summaryView(title, total), list, first !== rows && more);
}

/** What the picture may lack is said at the top, although its lists come last. */
function doubtsView(sections: readonly Section[]): Child {
  const reveal = (title: string): void => {
    const section = [...byId('panel').querySelectorAll('details')].find(({ dataset }) => dataset.section === title)!;
    section.open = true;
    section.scrollIntoView();
    section.querySelector('summary')!.focus();
  };
  const doubts = sections.filter(({ isDoubt, isFolded }) => isDoubt && !isFolded);
  const buttons = doubts.map(({ title, total }) => button([title, html('b', {}, String(total))], () => reveal(title)));
  return doubts.length > 0 && html('div', { class: 'doubts' }, buttons);
}

function actionsOf({ subject, source }: Scene, { at, to, line = subject.line, col }: Place): Child {
  if (subject.kind === 'path') return html('a', { class: 'action', href: hrefTo({ at: to, to: at }) }, 'Swap ends');
  if (PLACE_KINDS.has(subject.kind)) return undefined;
  const wholeFile = source && subject.kind !== 'file' && hrefTo({ at: source.file, line, col });
  return [
    wholeFile && html('a', { class: 'action', href: wholeFile }, 'In its file'),
    button('Path to…', () => pickPathEnd(subject), { class: 'action' }),
  ];
}

export function showPanel(scene: Scene, place: Place, memory: Memory | undefined): void {
  const { subject, signature, doc, notes, source, sections, faults = [] } = scene;
  const panel = byId('panel');
  fill(
    panel,
    html(
      'div',
      { class: 'kind' },
      kindDot(subject.kind),
      subject.kind,
      html('span', { class: 'actions' }, actionsOf(scene, place)),
    ),
    html(
      'h1',
      { tabindex: -1 },
      subject.label.split(/(?<=[/.])/).map((part) => [part, html('wbr')]),
    ),
    html('p', { class: 'muted' }, subject.detail),
    signature && html('pre', {}, signature),
    doc && html('p', { class: 'doc' }, doc),
    notes.map(noteView),
    doubtsView(sections),
    source && sourceView(source, place),
    sections.map((section) => sectionView(section, memory)),
    faults.length > 0 && html('details', {}, summaryView('Notes on the index', faults.length), faults.map(noteView)),
  );
  panel.scrollTop = 0;
}

export function focusPanel(): void {
  byId('panel').querySelector('h1')?.focus({ preventScroll: true });
}

/** Tells which row the pointer is on. */
export function watchPanel(onPoint: (id: string | undefined) => void): void {
  const panel = byId('panel');
  panel.addEventListener('pointerover', ({ target }) => onPoint((target as Element).closest('li')?.dataset.id));
  panel.addEventListener('pointerleave', () => onPoint(undefined));

  const divider = byId('divider');
  divider.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const isBelow = divider.offsetWidth > divider.offsetHeight;
    if (isBelow) document.body.style.setProperty('--panel-height', `${innerHeight - clientY}px`);
    else document.body.style.setProperty('--panel', `${innerWidth - clientX}px`);
  });
}
