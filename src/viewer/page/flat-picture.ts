import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import type { Scene, SceneLink } from '../scene.js';
import { inBands } from './band-layout.js';
import { inColumns } from './column-layout.js';
import { byId, fill, svg } from './dom.js';
import { joinMutual, layOut } from './flat-layout.js';
import { nodeView, sizeOfNode } from './flat-node.js';
import {
  BARELY_LEGIBLE,
  curveOf,
  LEGIBLE,
  nearestToward,
  scaleToFit,
  type Band,
  type FlatLayout,
  type Point,
  type Size,
} from './geometry.js';
import { sizesOf } from './kinds.js';
import { toggleOpen } from './navigation.js';
import { neighboursOf, type Picture, type Viewpoint } from './picture.js';

const MARGIN = 14;
const LARGEST_FIT = 1.25;
const SHORTEST_WITH_TEXT = 40;
const DIRECTIONS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

function bandView({ title, top, height, titleY, isOrdered }: Band, width: number): SVGElement {
  return svg(
    'g',
    { class: isOrdered ? 'band ordered' : 'band' },
    svg('rect', { y: top, width, height, rx: 10 }),
    svg('text', { x: 12, y: titleY + 4 }, title),
  );
}

function addText(link: SVGPathElement): void {
  const { x, y } = link.getPointAtLength(link.getTotalLength() / 2);
  const { width, height } = link.getBBox();
  if (Math.max(width / 2, height) > SHORTEST_WITH_TEXT)
    link.after(svg('text', { class: 'link-text', x, y }, link.dataset.text));
}

/** The offset that centres content in the room; if it does not fit, that which is nearest to centring `anchor`. */
function offsetOf(content: number, room: number, anchor: number): number {
  return MARGIN + (content <= room ? (room - content) / 2 : Math.min(0, Math.max(room - content, room / 2 - anchor)));
}

function arrowHead(id: string): SVGElement {
  const shape = { viewBox: '0 0 10 10', refX: 9, refY: 5, markerWidth: 9, markerHeight: 9 };
  return svg(
    'marker',
    { id, ...shape, markerUnits: 'userSpaceOnUse', orient: 'auto-start-reverse' },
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
    fill(
      this.element,
      svg('defs', {}, ['arrow', 'arrow-out', 'arrow-in', 'arrow-request'].map(arrowHead)),
      this.content,
    );
    this.zoom.on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      this.content.setAttribute('transform', transform.toString());
      this.markOverflow();
    });
    this.element.addEventListener('keydown', (event) => this.onKey(event));
    select(this.element).call(this.zoom).on('dblclick.zoom', null);
    for (const type of ['pointermove', 'keyup']) {
      this.element.addEventListener(type, ({ target }) =>
        this.point((target as Element).closest<SVGElement>('.node')?.dataset.id),
      );
    }
    for (const type of ['pointerleave', 'focusout']) this.element.addEventListener(type, () => this.point(undefined));
  }

  get viewpoint(): Viewpoint {
    return zoomTransform(this.element);
  }

  show(scene: Scene, viewpoint?: Viewpoint): void {
    this.element.removeAttribute('hidden');
    const { links: strong, mutual } = joinMutual(scene.links.filter((link) => !link.isWeak));
    const sizes = new Map(scene.nodes.map((node) => [node.id, sizeOfNode(node)]));
    const layout = this.layOut(scene, sizes, strong);
    const bandsOf = (isOrdered: boolean): SVGElement[] =>
      (layout.bands ?? []).filter((band) => band.isOrdered === isOrdered).map((band) => bandView(band, layout.width));
    const sizeOf = sizesOf(scene.nodes);
    this.point(undefined);
    this.shown = { scene, layout };
    fill(
      this.content,
      bandsOf(false),
      svg(
        'g',
        { class: layout.routes.size > 0 ? 'links' : 'links faint' },
        strong.map((link) => this.linkView(link, mutual.has(link) ? 'mutual' : '')),
      ),
      this.pointedLinks,
      bandsOf(true),
      scene.nodes.map((node) => nodeView(node, layout.boxes.get(node.id)!, sizeOf(node))),
    );
    if (!scene.bands) this.content.querySelectorAll<SVGPathElement>('.link[data-text]').forEach(addText);
    if (viewpoint) this.moveTo(viewpoint);
    else this.fit('legible');
  }

  hide(): void {
    this.element.setAttribute('hidden', '');
    fill(this.content);
    this.shown = undefined;
    this.markOverflow();
  }

  fit(extent: 'whole' | 'legible'): void {
    if (!this.shown?.scene.nodes.length) return;
    const { scene, layout } = this.shown;
    const room = this.room();
    const whole = scaleToFit(layout, room);
    const k = Math.min(LARGEST_FIT, extent === 'whole' || whole >= BARELY_LEGIBLE ? whole : LEGIBLE);
    const centre = scene.bands ? undefined : (scene.nodes.find((node) => node.isFocus) ?? scene.nodes[0]);
    const anchor = layout.boxes.get(centre?.id ?? '') ?? { x: layout.width / 2, y: 0 };
    const x = offsetOf(layout.width * k, room.width, anchor.x * k);
    this.moveTo({ x, y: offsetOf(layout.height * k, room.height, anchor.y * k), k });
  }

  zoomBy(factor: number): void {
    select(this.element).call(this.zoom.scaleBy, factor);
  }

  focus(): void {
    const nodes = this.shown?.scene.nodes ?? [];
    this.focusNode((nodes.find((node) => node.isFocus) ?? nodes[0])?.id);
  }

  point(id: string | undefined): void {
    if (id === this.content.dataset.pointed) return;
    const neighbours = neighboursOf(this.shown?.scene, id);
    if (neighbours) this.content.dataset.pointed = id;
    else delete this.content.dataset.pointed;
    for (const node of this.content.querySelectorAll<SVGElement>('.node')) {
      node.classList.toggle('near', neighbours?.has(node.dataset.id!) ?? false);
    }
    const links = this.shown?.scene.links.filter(({ from, to }) => from === id || to === id) ?? [];
    fill(
      this.pointedLinks,
      links.map((link) => this.linkView(link, link.from === id ? 'out' : 'in')),
    );
  }

  private layOut(scene: Scene, sizes: ReadonlyMap<string, Size>, links: readonly SceneLink[]): FlatLayout {
    if (scene.bands) return inBands(scene, sizes, this.room());
    return scene.shape === 'columns' ? inColumns(scene.nodes, sizes) : layOut(sizes, links, this.room(), scene.shape);
  }

  private moveTo({ x, y, k }: Viewpoint): void {
    select(this.element).call(this.zoom.transform, zoomIdentity.translate(x, y).scale(k));
  }

  /** Names the sides on which the graph goes on, which are then shaded. */
  private markOverflow(): void {
    const { x, y, k } = this.viewpoint;
    const { width = 0, height = 0 } = this.shown?.layout ?? {};
    const { clientWidth, clientHeight } = this.element;
    const sides = {
      left: x < 0,
      top: y < 0,
      right: x + width * k > clientWidth,
      bottom: y + height * k > clientHeight,
    };
    for (const [side, isCut] of Object.entries(sides))
      byId('canvas').classList.toggle(`cut-${side}`, isCut && width > 0);
  }

  /** The arrow keys move to the nearest node on that side, and Space expands one. */
  private onKey(event: KeyboardEvent): void {
    const node = (event.target as Element).closest<SVGElement>('.node');
    const direction = DIRECTIONS.get(event.key);
    if (event.altKey || event.metaKey || (direction === undefined && event.key !== ' ')) return;
    event.preventDefault();
    if (!node) this.focus();
    else if (direction) this.focusNode(nearestToward(this.shown!.layout.boxes, node.dataset.id!, direction));
    else if (node.querySelector('.opener')) toggleOpen(node.dataset.id!);
  }

  private focusNode(id: string | undefined): void {
    const node = [...this.content.querySelectorAll<SVGElement>('.node')].find(({ dataset }) => dataset.id === id);
    if (node === undefined) return;
    const [box, frame] = [node.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const { x, y, k } = this.viewpoint;
    const right = Math.max(0, frame.left + MARGIN - box.left) + Math.min(0, frame.right - MARGIN - box.right);
    const down = Math.max(0, frame.top + MARGIN - box.top) + Math.min(0, frame.bottom - MARGIN - box.bottom);
    this.moveTo({ x: x + right, y: y + down, k });
    node.querySelector<SVGElement>('a')!.focus({ preventScroll: true });
  }

  private linkView(link: SceneLink, look: string): SVGElement {
    return svg('path', {
      class: `link ${look || (link.label === 'request' ? 'request' : '')}`,
      'data-text': link.label === 'request' && link.weight > 1 && `${link.weight} requests`,
      d: curveOf(this.shown!.layout, link, look === 'mutual'),
      'stroke-width': Math.min(3, 1.1 + Math.log10(Math.max(1, link.weight)) * 0.4),
      'stroke-dasharray': link.label === undefined ? undefined : '4 3',
    });
  }

  private room(): Size {
    const { clientWidth, clientHeight } = this.element;
    return { width: Math.max(1, clientWidth - 2 * MARGIN), height: Math.max(1, clientHeight - 2 * MARGIN) };
  }
}
