import type { Scene } from '../scene.js';

/** How far the user has moved and zoomed a flat graph. */
export interface Viewpoint {
  x: number;
  y: number;
  k: number;
}

/** One way to draw a scene's graph. */
export interface Picture {
  readonly viewpoint?: Viewpoint;
  show(scene: Scene, viewpoint?: Viewpoint): void;
  hide(): void;
  /** Brings the `whole` graph into sight, or as much of it as stays `legible`. */
  fit(extent: 'whole' | 'legible'): void;
  zoomBy(factor: number): void;
  /** Takes the keyboard. */
  focus(): void;
  /** Makes a node and its links stand out. */
  point(id: string | undefined): void;
}

/** The node and those linked to it; undefined when it is not drawn. */
export function neighboursOf(scene: Scene | undefined, id: string | undefined): Set<string> | undefined {
  if (id === undefined || !scene?.nodes.some((node) => node.id === id)) return undefined;
  return new Set([id, ...scene.links.flatMap(({ from, to }) => (from === id || to === id ? [from, to] : []))]);
}

/** Keeps the end of a long name, which tells more than its start. */
export function shortened(label: string, length: number): string {
  const characters = [...label];
  return characters.length > length ? `…${characters.slice(1 - length).join('')}` : label;
}
