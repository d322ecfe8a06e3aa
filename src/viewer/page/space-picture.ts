import ForceGraph3D, { type ForceGraph3DInstance } from '3d-force-graph';
import type { Scene, SceneLink, SceneNode } from '../scene.js';
import { byId } from './dom.js';
import { colourOf, sizesOf } from './kinds.js';
import { go, hrefOf, toggleOpen } from './navigation.js';
import { neighboursOf, type Picture } from './picture.js';
import { SpaceLabels, type Disc } from './space-labels.js';

type Axis = 'x' | 'y' | 'z';
type Body = SceneNode & Record<Axis | `v${Axis}`, number> & { radius: number };
type SpaceLink = SceneLink & { source: string; target: string };

const AXES: readonly Axis[] = ['x', 'y', 'z'];
const SETTLING_TICKS = 160;
/** Drawing stops this long after the last touch, so that a page left open costs nothing. */
const AWAKE_MS = 2000;
const FIELD_OF_VIEW = (50 * Math.PI) / 180;
const [LINK, FAINT, OUT, IN] = ['rgba(130,150,185,0.42)', 'rgba(130,150,185,0.08)', '#4f9cf9', '#f2884b'];

/** Without it, nodes that have no links drift far away and leave the rest small. */
function gravity(bodies: readonly Body[]): (alpha: number) => void {
  const pull = { x: 0.04, y: 0.06, z: 0.16 };
  return (alpha) => {
    for (const body of bodies) for (const axis of AXES) body[`v${axis}`] -= body[axis] * pull[axis] * alpha;
  };
}

/** A force graph in three dimensions. Its constructor throws where there is no WebGL. */
export class SpacePicture implements Picture {
  private readonly element = byId('space');
  private readonly labels = new SpaceLabels<Body>();
  private readonly graph: ForceGraph3DInstance<Body, SpaceLink>;
  private scene: Scene | undefined;
  private bodies: Body[] = [];
  private pointed: { id: string; neighbours: Set<string> } | undefined;
  private awakeUntil = 0;

  constructor() {
    const made = new ForceGraph3D(this.element, { controlType: 'orbit' });
    this.graph = (made as unknown as ForceGraph3DInstance<Body, SpaceLink>)
      .backgroundColor('rgba(0,0,0,0)')
      .showNavInfo(false)
      // The library would take a label for HTML.
      .nodeLabel(() => '')
      .linkLabel(() => '')
      .nodeRelSize(1)
      .nodeVal(({ radius }) => radius ** 3)
      .nodeResolution(16)
      .nodeOpacity(1)
      .linkOpacity(1)
      .linkDirectionalArrowRelPos(1)
      .enableNodeDrag(false)
      .warmupTicks(SETTLING_TICKS)
      .cooldownTicks(0)
      .onNodeHover((body) => this.point(body?.id))
      .onNodeClick((body) => go(hrefOf(body)))
      .onNodeRightClick(({ id, canOpen }) => canOpen && toggleOpen(id));
    this.graph.d3Force('charge')?.strength(-150).distanceMax(220);
    this.graph.d3Force('link')?.distance(60);
    this.element.append(this.labels.element);
    for (const type of ['pointermove', 'pointerdown', 'wheel']) {
      this.element.addEventListener(type, () => this.wake(), { passive: true, capture: true });
    }
  }

  show(scene: Scene): void {
    this.element.hidden = false;
    this.scene = scene;
    this.pointed = undefined;
    const sizeOf = sizesOf(scene.nodes);
    this.bodies = scene.nodes.map(
      (node) => ({ ...node, radius: 2.5 + 9 * Math.max(sizeOf(node), node.isFocus ? 0.6 : 0) }) as Body,
    );
    const spaceLinks = scene.links.map((link) => ({ ...link, source: link.from, target: link.to }));
    this.labels.set(this.bodies.toSorted((a, b) => b.radius - a.radius));
    this.graph.d3Force('link')?.strength((tie: SpaceLink) => (tie.isWeak ? 0.005 : 0.4));
    this.graph
      .d3Force('gravity', gravity(this.bodies))
      .linkDirectionalArrowLength(scene.nodes.length > 80 ? 0 : 4)
      .onEngineStop(() => {
        // The engine also stops after each change of colour, when the user's viewpoint must stay.
        this.graph.onEngineStop(() => {});
        this.fit();
      })
      .graphData({ nodes: this.bodies, links: spaceLinks });
    this.paint();
  }

  hide(): void {
    this.element.hidden = true;
    this.labels.set([]);
    this.scene = undefined;
  }

  fit(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const slope = Math.tan(FIELD_OF_VIEW / 2);
    const distanceFor = ({ x, y, z, radius }: Body): number =>
      z + Math.max((Math.abs(y) + radius * 2 + 16) / slope, (Math.abs(x) + radius + 30) / ((slope * width) / height));
    const distance = Math.max(260, ...this.bodies.map(distanceFor).filter(Number.isFinite));
    this.graph.width(width).height(height).cameraPosition({ x: 0, y: 0, z: distance }, { x: 0, y: 0, z: 0 });
    this.wake();
  }

  zoomBy(factor: number): void {
    const { x, y, z } = this.graph.cameraPosition();
    this.graph.cameraPosition({ x: x / factor, y: y / factor, z: z / factor });
    this.wake();
  }

  focus(): void {
    this.labels.element.querySelector<HTMLElement>('a:not([hidden])')?.focus();
  }

  point(id: string | undefined): void {
    const neighbours = neighboursOf(this.scene, id);
    if (this.pointed?.id === (neighbours && id)) return;
    this.pointed = neighbours && { id: id!, neighbours };
    this.paint();
  }

  private paint(): void {
    const { id, neighbours } = this.pointed ?? {};
    this.graph
      .nodeColor((body) => (neighbours && !neighbours.has(body.id) ? 'rgba(130,150,185,0.15)' : colourOf(body.kind)))
      .linkVisibility(({ isWeak, from, to }) => !isWeak || from === id || to === id)
      .linkColor(({ from, to }) => (from === id ? OUT : to === id ? IN : neighbours ? FAINT : LINK));
    this.wake();
  }

  private wake(): void {
    const wasAsleep = this.awakeUntil === 0;
    this.awakeUntil = performance.now() + AWAKE_MS;
    if (!wasAsleep) return;
    this.graph.resumeAnimation();
    this.followCamera();
  }

  private followCamera(): void {
    this.labels.place((body) => this.discOf(body), this.pointed?.id);
    if (performance.now() < this.awakeUntil) {
      requestAnimationFrame(() => this.followCamera());
    } else {
      this.awakeUntil = 0;
      this.graph.pauseAnimation();
    }
  }

  private discOf(body: Body): Disc | undefined {
    if (!Number.isFinite(body.x) || (this.pointed && !this.pointed.neighbours.has(body.id))) return undefined;
    const camera = this.graph.camera();
    const depth = -camera.position.clone().set(body.x, body.y, body.z).applyMatrix4(camera.matrixWorldInverse).z;
    const { x, y } = this.graph.graph2ScreenCoords(body.x, body.y, body.z);
    const [width, height] = [this.graph.width(), this.graph.height()];
    if (depth <= 0 || x < 0 || x > width || y < 0 || y > height) return undefined;
    return { x, y, radius: (body.radius * height) / (2 * depth * Math.tan(FIELD_OF_VIEW / 2)) };
  }
}
