import type { Place } from '../place.js';
import type { Row, Scene, Section } from '../scene.js';
import { button, byId, fill, html, type Child } from './dom.js';
import { kindDot } from './kinds.js';
import { hrefTo } from './navigation.js';
import { pickPathEnd } from './search-box.js';
import { sourceView } from './source-view.js';

const ROWS_AT_FIRST = 8;
const PLACE_KINDS = new Set(['folder', 'package', 'changes']);

function rowView({ id, kind, label, detail, quotes = [], indent = 0, isPlain }: Row): HTMLElement {
  const tag = isPlain ? 'div' : 'a';
  const head = [kindDot(kind), html('span', { class: 'name' }, label), html('span', { class: 'detail' }, detail)];
  return html(
    'li',
    { 'data-id': id, style: indent > 0 ? `padding-left:${indent * 14}px` : undefined },
    html(tag, { class: 'row', href: isPlain ? undefined : hrefTo({ at: id }), title: detail }, head),
    quotes.map(({ line, text }) =>
      html(tag, { class: 'quote', href: isPlain ? undefined : hrefTo({ at: id, line }), 'data-line': line }, text),
    ),
  );
}

function noteView(note: string): HTMLElement {
  return html('p', { class: 'note' }, note);
}

function summaryView(title: string, total: number): HTMLElement {
  return html('summary', {}, title, html('span', { class: 'count' }, total.toLocaleString('en')));
}

function sectionView({ title, rows, total }: Section): HTMLElement {
  const first = rows.length > ROWS_AT_FIRST + 2 ? rows.slice(0, ROWS_AT_FIRST) : rows;
  const list = html('ul', {}, first.map(rowView));
  const cut = total > rows.length && html('li', { class: 'muted' }, `and ${total - rows.length} more`);
  const showAll = (): void => {
    fill(list, rows.map(rowView), cut);
    more.remove();
  };
  const more = button(`Show ${rows.length - first.length} more`, showAll, { class: 'more' });

  return html(
    'details',
    { open: true, 'data-section': title },
    summaryView(title, total),
    list,
    first !== rows && more,
  );
}

function actionsOf({ subject, source }: Scene, { at, to }: Place): Child {
  if (subject.kind === 'path') return html('a', { class: 'action', href: hrefTo({ at: to, to: at }) }, 'Swap ends');
  if (PLACE_KINDS.has(subject.kind)) return undefined;
  const wholeFile = source && subject.kind !== 'file' && hrefTo({ at: source.file, line: source.firstLine });
  return [
    wholeFile && html('a', { class: 'action', href: wholeFile }, 'In its file'),
    button('Path to…', () => pickPathEnd(subject), { class: 'action' }),
  ];
}

export function showPanel(scene: Scene, place: Place, isSameSubject: boolean): void {
  const { subject, signature, doc, notes, source, sections, faults = [] } = scene;
  const panel = byId('panel');
  const scrollTop = isSameSubject ? panel.scrollTop : 0;
  fill(
    panel,
    html(
      'div',
      { class: 'kind' },
      kindDot(subject.kind),
      subject.kind,
      html('span', { class: 'actions' }, actionsOf(scene, place)),
    ),
    html('h1', {}, subject.label),
    html('p', { class: 'muted' }, subject.detail),
    signature && html('pre', {}, signature),
    doc && html('p', { class: 'doc' }, doc),
    notes.map(noteView),
    source && sourceView(source, place.line),
    sections.map(sectionView),
    faults.length > 0 && html('details', {}, summaryView('Notes on the index', faults.length), faults.map(noteView)),
  );
  panel.scrollTop = scrollTop;
  const marked = panel.querySelector<HTMLElement>('.marked');
  const scroller = marked?.closest('.source');
  if (marked && scroller) scroller.scrollTop = marked.offsetTop - scroller.clientHeight / 3;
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
  divider.addEventListener('pointermove', ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) document.body.style.setProperty('--panel', `${innerWidth - clientX}px`);
  });
}
