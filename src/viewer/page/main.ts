import { messageOf } from '../../model/errors.js';
import { formatPlace, type Layout, type Place } from '../place.js';
import type { Scene } from '../scene.js';
import { showBars, showViews } from './bars.js';
import { byId, fill } from './dom.js';
import { FlatPicture } from './flat-picture.js';
import { watchKeys } from './keys.js';
import { currentHistoryEntry, memories, memoryOfPage, restoreFocus, restoreScrolls } from './memory.js';
import { currentPlace, request } from './navigation.js';
import { focusPanel, showPanel, watchPanel } from './panel.js';
import type { Picture } from './picture.js';
import { startSearchBox } from './search-box.js';
import { revealMark } from './source-view.js';

const flat = new FlatPicture();
let space: Promise<Picture | undefined> | undefined;
let picture: Picture = flat;
let fittedSize = '';
let running: AbortController | undefined;
let shown: { entry: string; place: Place; json: string } | undefined;

/** The 3D library is most of the page's weight, so it is loaded on first use. Undefined where there is no WebGL. */
function pictureFor(layout: Layout): Picture | Promise<Picture | undefined> {
  if (layout === 'flat') return flat;
  return (space ??= import('./space-picture.js').then(({ SpacePicture }) => new SpacePicture()).catch(() => undefined));
}

function say(message: string | undefined): void {
  fill(byId('message'), message).hidden = message === undefined;
}

function whyEmpty({ kinds, notes, subject }: Scene): string | undefined {
  return kinds.length > 0 ? 'Nothing to draw with these filters.' : (notes[0] ?? subject.detail);
}

function isSameSpot(one: Place, other: Place): boolean {
  return (['at', 'to', 'view', 'line', 'col'] as const).every((field) => one[field] === other[field]);
}

/** Going back restores all that was left behind. A filter keeps the panel and the focus, and a new spot starts afresh. */
function show(scene: Scene, place: Place, entry: string, wanted: Picture | undefined): void {
  const left = memoryOfPage(picture.viewpoint);
  if (shown) memories.set(shown.entry, left);
  const recalled = memories.get(entry);
  const memory = recalled ?? (shown && isSameSpot(shown.place, place) ? left : undefined);

  if (wanted === undefined) scene.notes.push('This browser cannot draw in 3D (no WebGL), so the graph is flat.');
  if (picture !== (wanted ?? flat)) picture.hide();
  picture = wanted ?? flat;
  document.title = `${scene.subject.label} · Trigpoint`;
  document.body.classList.toggle('reading', scene.source !== undefined && scene.bands === undefined);
  showViews(scene, place);
  showBars(scene, place, picture === flat ? 'flat' : '3d');
  showPanel(scene, place, memory);
  say(scene.nodes.length === 0 ? whyEmpty(scene) : undefined);
  picture.show(scene, recalled?.viewpoint);
  fittedSize = canvasSize();
  if (memory) restoreScrolls(memory);
  else revealMark(byId('panel'));
  const isTyping = document.activeElement === byId('search');
  if (shown && !isTyping && !(memory?.focus && restoreFocus(memory.focus))) focusPanel();
}

function canvasSize(): string {
  return `${byId('canvas').clientWidth} ${byId('canvas').clientHeight}`;
}

function showFault(error: unknown, place: Place): void {
  shown = undefined;
  picture.hide();
  showViews(undefined, place);
  for (const id of ['trail', 'switches', 'kinds', 'extent', 'caption', 'panel']) fill(byId(id));
  say(messageOf(error));
}

async function load(): Promise<void> {
  running?.abort();
  const { signal } = (running = new AbortController());
  const [place, entry] = [currentPlace(), currentHistoryEntry()];
  document.body.ariaBusy = 'true';
  try {
    const scene = await request<Scene>(`api/scene?${formatPlace(place)}`, signal);
    const wanted = await pictureFor(place.layout ?? scene.layout);
    const json = JSON.stringify([place, scene]);
    if (signal.aborted) return;
    if (json !== shown?.json) show(scene, place, entry, wanted);
    shown = { entry, place, json };
  } catch (error) {
    if (!signal.aborted) showFault(error, place);
  }
  if (!signal.aborted) document.body.ariaBusy = 'false';
}

startSearchBox();
watchPanel((id) => picture.point(id));
watchKeys(() => picture);
new ResizeObserver(() => {
  if (fittedSize !== canvasSize()) picture.fit('legible');
  fittedSize = canvasSize();
}).observe(byId('canvas'));
addEventListener('hashchange', load);
// The user comes back from the editor.
addEventListener('focus', load);
await load();
