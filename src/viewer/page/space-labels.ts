import type { SceneNode } from '../scene.js';
import { fill, html } from './dom.js';
import type { Point } from './geometry.js';
import { hrefOf } from './navigation.js';
import { shortened } from './picture.js';

const MOST_SHOWN = 45;
const HEIGHT = 18;
const CHARACTER_WIDTH = 6.8;
const LONGEST_LABEL = 36;

/** A node as it appears on the screen. */
export interface Disc extends Point {
  radius: number;
}

interface Spot extends Point {
  width: number;
}

function overlaps(a: Spot, b: Spot): boolean {
  return Math.abs(a.y - b.y) < HEIGHT && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
}

/** Names as page text above the canvas: sharp at any distance, and never on top of each other. */
export class SpaceLabels<Node extends SceneNode> {
  readonly element = html('div', { class: 'labels' });
  private labels: { node: Node; view: HTMLElement; width: number }[] = [];

  /** Where two would overlap, the earlier wins. */
  set(nodes: readonly Node[]): void {
    this.labels = nodes.map((node) => {
      const text = [shortened(node.label, LONGEST_LABEL), node.distinction].filter(Boolean).join(' · ');
      const view = html('a', { href: hrefOf(node), tabindex: -1, hidden: true, draggable: 'false' }, text);
      return { node, view, width: text.length * CHARACTER_WIDTH + 8 };
    });
    fill(
      this.element,
      this.labels.map(({ view }) => view),
    );
  }

  /** Puts each label under or above its node. `discOf` gives nothing for a node that gets no label. */
  place(discOf: (node: Node) => Disc | undefined, first?: string): void {
    const taken: Spot[] = [];
    const ordered = this.labels.toSorted((a, b) => Number(b.node.id === first) - Number(a.node.id === first));
    for (const { node, view, width } of ordered) {
      const disc = taken.length < MOST_SHOWN ? discOf(node) : undefined;
      const choices = disc
        ? [disc.y + disc.radius, disc.y - disc.radius - HEIGHT].map((y) => ({ x: disc.x, y, width }))
        : [];
      const spot = choices.find((choice) => !taken.some((other) => overlaps(choice, other)));
      const isShown = spot !== undefined;
      if (view.hidden === isShown) view.hidden = !isShown;
      if (!isShown) continue;
      taken.push(spot);
      view.style.transform = `translate(${Math.round(spot.x)}px, ${Math.round(spot.y)}px) translateX(-50%)`;
    }
  }
}
