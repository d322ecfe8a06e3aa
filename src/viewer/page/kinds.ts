import type { SceneNode } from '../scene.js';
import { html } from './dom.js';

/** Mid tones, which stand out on a dark and on a light page. */
const KINDS_BY_COLOUR: Record<string, string[]> = {
  '#a78bfa': ['package', 'module', 'namespace'],
  '#e3a63b': ['folder'],
  '#8296b3': ['file'],
  '#f2884b': ['class', 'struct', 'component'],
  '#2fc4b2': ['interface', 'trait'],
  '#c983e8': ['type'],
  '#d6b93a': ['enum', 'enumMember'],
  '#4f9cf9': ['function', 'macro'],
  '#8089ff': ['method', 'constructor'],
  '#6cbf6a': ['property', 'field', 'getter', 'setter'],
  '#e57a9f': ['variable', 'constant'],
  '#9aa83a': ['test'],
  '#ef5f5f': ['route', 'requests'],
  '#e0a030': ['event'],
  '#2fb67c': ['table', 'model', 'statement'],
};
const OTHER_COLOUR = '#b08968';
const UNRANKED_SIZE = 0.35;

const colours = new Map(
  Object.entries(KINDS_BY_COLOUR).flatMap(([colour, kinds]) => kinds.map((kind) => [kind, colour])),
);

export function colourOf(kind: string): string {
  return colours.get(kind) ?? OTHER_COLOUR;
}

export function kindDot(kind: string): HTMLElement {
  return html('i', { class: 'dot', title: kind, style: `background:${colourOf(kind)}` });
}

/** From 0 to 1, by the square root of the rank: the eye compares areas. */
export function sizesOf(nodes: readonly SceneNode[]): (node: SceneNode) => number {
  const best = Math.max(...nodes.map((node) => node.rank));
  return nodes.some((node) => node.rank > 0) ? (node) => Math.sqrt(node.rank / best) : () => UNRANKED_SIZE;
}
