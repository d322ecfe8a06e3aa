import { messageOf } from '../../model/errors.js';
import { formatPlace, type Layout, type Place } from '../place.js';
import type { Scene } from '../scene.js';
import { showBars, showViews } from './bars.js';
import { byId, fill } from './dom.js';
import { FlatPicture } from './flat-picture.js';
import { currentPlace, request } from './navigation.js';
import { showPanel, watchPanel } from './panel.js';
import type { Picture } from './picture.js';
import { startSearchBox } from './search-box.js';

const flat = new FlatPicture();
let space: Promise<Picture | undefined> | undefined;
let picture: Picture = flat;
let running: AbortController | undefined;
let shown: { subject: string; json: string } | undefined;

/** The 3D library is most of the page's weight, so it is loaded on first use. Undefined where there is no WebGL. */
function pictureFor(layout: Layout): Picture | Promise<Picture | undefined> {
  if (layout === 'flat') return flat;
  return (space ??= import('./space-picture.js').then(({ SpacePicture }) => new SpacePicture()).catch(() => undefined));
}

function say(message: string | undefined): void {
  fill(byId('message'), message).hidden = message === undefined;
}

function show(scene: Scene, place: Place, wanted: Picture | undefined): void {
  if (wanted === undefined) scene.notes.push('This browser cannot draw in 3D (no WebGL), so the graph is flat.');
  if (picture !== (wanted ?? flat)) picture.hide();
  picture = wanted ?? flat;
  document.title = `${scene.subject.label} · Trigpoint`;
  showViews(scene, place);
  showBars(scene, place, picture === flat ? 'flat' : '3d', () => picture.fit());
  showPanel(scene, place, scene.subject.id === shown?.subject);
  say(scene.nodes.length === 0 ? (scene.notes[0] ?? 'Nothing to draw with these filters.') : undefined);
  picture.show(scene);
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
  const place = currentPlace();
  document.body.ariaBusy = 'true';
  try {
    const scene = await request<Scene>(`api/scene?${formatPlace(place)}`, signal);
    const wanted = await pictureFor(place.layout ?? scene.layout);
    const json = JSON.stringify([place, scene]);
    if (signal.aborted) return;
    if (json !== shown?.json) show(scene, place, wanted);
    shown = { subject: scene.subject.id, json };
  } catch (error) {
    if (!signal.aborted) showFault(error, place);
  }
  if (!signal.aborted) document.body.ariaBusy = 'false';
}

startSearchBox();
watchPanel((id) => picture.point(id));
new ResizeObserver(() => picture.fit()).observe(byId('canvas'));
addEventListener('hashchange', load);
// The user comes back from the editor.
addEventListener('focus', load);
await load();
