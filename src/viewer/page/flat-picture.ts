import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import type { Scene, SceneLink } from '../scene.js';
import { inColumns } from './column-layout.js';
import { byId, fill, svg } from './dom.js';
import { layOut } from './flat-layout.js';
import { nodeView, sizeOfNode } from './flat-node.js';
import { curveOf, scaleToFit, type FlatLayout, type Size } from './geometry.js';
import { sizesOf } from './kinds.js';
import { circleOf, type Picture } from './picture.js';

const MARGIN = 20;
const LARGEST_FIT = 1.15;

function arrowHead(id: string): SVGElement {
  const shape = { viewBox: '0 0 10 10', refX: 9, refY: 5, markerWidth: 10, markerHeight: 10 };
  return svg(
    'marker',
    { id, ...shape, markerUnits: 'userSpaceOnUse', orient: 'auto' },
    svg('path', { d: 'M0,1 10,5 0,9Z' }),
  );
}

/** Boxes in layers, for reading. */
export class FlatPicture implements Picture {
  private readonly element = byId<SVGSVGElement>('flat');
  private readonly content = svg('g');
  private readonly pointedLinks = svg('g');
  private readonly zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.03, 3]).clickDistance(4);
  private shown: { scene: Scene; layout: FlatLayout } | undefined;

  constructor() {
    fill(this.element, svg('defs', {}, ['arrow', 'arrow-out', 'arrow-in'].map(arrowHead)), this.content);
    this.zoom.on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) =>
      this.content.setAttribute('transform', transform.toString()),
    );
    select(this.element).call(this.zoom).on('dblclick.zoom', null);
    for (const type of ['pointermove', 'focusin']) {
      this.element.addEventListener(type, ({ target }) =>
        this.point((target as Element).closest<SVGElement>('.node')?.dataset.id),
      );
    }
    this.element.addEventListener('pointerleave', () => this.point(undefined));
  }

  show(scene: Scene): void {
    this.element.removeAttribute('hidden');
    const strong = scene.links.filter((link) => !link.isWeak);
    const sizes = new Map(scene.nodes.map((node) => [node.id, sizeOfNode(node)]));
    const layout =
      scene.shape === 'columns' ? inColumns(scene.nodes, sizes) : layOut(sizes, strong, this.room(), scene.shape);
    const sizeOf = sizesOf(scene.nodes);
    this.point(undefined);
    this.shown = { scene, layout };
    fill(
      this.content,
      svg(
        'g',
        { class: layout.routes.size > 0 ? 'links' : 'links faint' },
        strong.map((link) => this.linkView(link)),
      ),
      this.pointedLinks,
      scene.nodes.map((node) => nodeView(node, layout.boxes.get(node.id)!, sizeOf(node))),
    );
    this.fit();
  }

  hide(): void {
    this.element.setAttribute('hidden', '');
    fill(this.content);
    this.shown = undefined;
  }

  fit(): void {
    const layout = this.shown?.layout;
    if (layout === undefined) return;
    const room = this.room();
    const scale = Math.min(LARGEST_FIT, scaleToFit(layout, room));
    const [x, y] = [room.width - layout.width * scale, room.height - layout.height * scale];
    select(this.element).call(this.zoom.transform, zoomIdentity.translate(MARGIN + x / 2, MARGIN + y / 2).scale(scale));
  }

  point(id: string | undefined): void {
    if (id === this.content.dataset.pointed) return;
    const circle = circleOf(this.shown?.scene, id);
    if (circle) this.content.dataset.pointed = id;
    else delete this.content.dataset.pointed;
    for (const node of this.content.querySelectorAll<SVGElement>('.node')) {
      node.classList.toggle('near', circle?.has(node.dataset.id!) ?? false);
    }
    const links = this.shown?.scene.links.filter(({ from, to }) => from === id || to === id) ?? [];
    fill(
      this.pointedLinks,
      links.map((link) => this.linkView(link, link.from === id ? 'out' : 'in')),
    );
  }

  private linkView(link: SceneLink, direction = ''): SVGElement {
    return svg('path', {
      class: `link ${direction}`,
      d: curveOf(this.shown!.layout, link),
      'stroke-width': Math.min(3, 1.1 + Math.log10(Math.max(1, link.weight)) * 0.4),
      'stroke-dasharray': link.label === undefined ? undefined : '4 3',
    });
  }

  private room(): Size {
    const { clientWidth, clientHeight } = this.element;
    return { width: Math.max(1, clientWidth - 2 * MARGIN), height: Math.max(1, clientHeight - 2 * MARGIN) };
  }
}
