/** The keys that work anywhere on the page. */
import { byId } from './dom.js';
import { focusPanel } from './panel.js';
import type { Picture } from './picture.js';

const ZOOM_STEP = 1.3;

export function watchKeys(picture: () => Picture): void {
  const zoomIn = (): void => picture().zoomBy(ZOOM_STEP);
  const actions = new Map<string, () => void>([
    ['/', () => byId('search').focus()],
    ['d', focusPanel],
    ['g', () => picture().focus()],
    ['+', zoomIn],
    ['=', zoomIn],
    ['-', () => picture().zoomBy(1 / ZOOM_STEP)],
    ['0', () => picture().fit('whole')],
  ]);
  addEventListener('keydown', (event) => {
    const isChord = event.ctrlKey || event.metaKey;
    const action = actions.get(isChord ? (event.key === 'k' ? '/' : '') : event.key);
    if (action === undefined || event.target === byId('search')) return;
    event.preventDefault();
    action();
  });
  const buttons = { 'zoom-in': '+', 'zoom-out': '-', fit: '0', skip: 'd' };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener('click', actions.get(key)!);
}
