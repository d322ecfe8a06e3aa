import { messageOf } from '../../model/errors.js';
import type { Entry } from '../scene.js';
import { byId, fill, html, type Child } from './dom.js';
import { kindDot } from './kinds.js';
import { hrefTo, request } from './navigation.js';

const PLACEHOLDER = 'Search symbols, files and folders';
const PAUSE_MS = 80;

const input = byId<HTMLInputElement>('search');
const list = byId('hits');

/** Set while the search is for the far end of a path. */
let pathStart: Entry | undefined;
let running: AbortController | undefined;
let latest: Promise<void> = Promise.resolve();

function show(content: Child): void {
  fill(list, content);
  list.hidden = content === undefined;
  input.setAttribute('aria-expanded', String(!list.hidden));
}

function hitView({ id, kind, label, detail }: Entry, index: number): HTMLElement {
  const href = hrefTo(pathStart ? { at: pathStart.id, to: id } : { at: id });
  return html(
    'a',
    { id: `hit-${index}`, class: 'row', role: 'option', href, tabindex: -1, 'aria-selected': String(index === 0) },
    kindDot(kind),
    html('span', { class: 'name' }, label),
    html('span', { class: 'detail' }, detail),
  );
}

async function lookUp(): Promise<void> {
  running?.abort();
  const { signal } = (running = new AbortController());
  if (input.value.trim() === '') return show(undefined);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  try {
    const found = await request<Entry[]>(`api/search?${new URLSearchParams({ q: input.value })}`, signal);
    const hits = found.filter(({ kind }) => !pathStart || (kind !== 'folder' && kind !== 'package'));
    show(hits.length > 0 ? hits.map(hitView) : html('p', { class: 'muted' }, 'Nothing has such a name.'));
  } catch (error) {
    if (!signal.aborted) show(html('p', { class: 'muted' }, messageOf(error)));
  }
}

function selected(): HTMLElement | null {
  return list.querySelector('[aria-selected="true"]');
}

function select(next: Element | null | undefined): void {
  if (!next) return;
  selected()?.setAttribute('aria-selected', 'false');
  next.setAttribute('aria-selected', 'true');
  next.scrollIntoView({ block: 'nearest' });
  input.setAttribute('aria-activedescendant', next.id);
}

const KEYS: Record<string, () => void> = {
  ArrowDown: () => select(selected()?.nextElementSibling),
  ArrowUp: () => select(selected()?.previousElementSibling),
  // A quick typist presses it before the hits for the last letter are there.
  Enter: () => void latest.then(() => selected()?.click()),
  Escape: () => input.blur(),
};

function reset(): void {
  running?.abort();
  pathStart = undefined;
  input.value = '';
  input.placeholder = PLACEHOLDER;
  show(undefined);
}

export function pickPathEnd(start: Entry): void {
  pathStart = start;
  input.placeholder = `Path from ${start.label} to…`;
  input.focus();
}

export function startSearchBox(): void {
  reset();
  input.addEventListener('input', () => (latest = lookUp()));
  input.addEventListener('blur', () => document.hasFocus() && reset());
  input.addEventListener('keydown', (event) => {
    if (!Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key]!();
  });
  // The list must outlive the press, for the click to reach it.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  list.addEventListener('click', () => setTimeout(() => input.blur()));
}
