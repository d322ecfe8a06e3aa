import type { SceneNode } from '../scene.js';
import { svg } from './dom.js';
import type { Box, Size } from './geometry.js';
import { colourOf } from './kinds.js';
import { currentPlace, hrefTo, hrefWith, toggled } from './navigation.js';
import { shortened } from './picture.js';

const HEIGHT = 38;
const TEXT_START = 28;
const OPENER_WIDTH = 22;
const LONGEST_LABEL = 34;
const LONGEST_DETAIL = 36;

const ruler = document.createElement('canvas').getContext('2d')!;

function widthOf(text: string, font: string): number {
  ruler.font = `${font} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function textsOf({ label, name = label, detail = '' }: SceneNode): [label: string, detail: string] {
  return [shortened(name, LONGEST_LABEL), shortened(detail, LONGEST_DETAIL)];
}

export function sizeOfNode(node: SceneNode): Size {
  const [label, detail] = textsOf(node);
  const text = Math.max(widthOf(label, '600 13px'), widthOf(detail, '10.5px'));
  return { width: Math.ceil(TEXT_START + text + (node.canOpen ? OPENER_WIDTH + 2 : 10)), height: HEIGHT };
}

function opener({ id, label }: SceneNode, { width, height }: Size): SVGElement {
  const { open } = currentPlace();
  const [sign, verb] = open.includes(id) ? ['−', 'Collapse'] : ['+', 'Expand'];
  return svg(
    'a',
    { class: 'opener', href: hrefWith({ open: toggled(open, id) }), 'aria-label': `${verb} ${label}` },
    svg('rect', { x: width - OPENER_WIDTH, width: OPENER_WIDTH, height, rx: 7 }),
    svg('text', { x: width - OPENER_WIDTH / 2 - 1, y: height / 2 + 5 }, sign),
  );
}

/** `size` runs from 0 to 1. */
export function nodeView(node: SceneNode, box: Box, size: number): SVGElement {
  const [label, detail] = textsOf(node);
  const { x, y, width, height } = box;
  return svg(
    'g',
    {
      class: node.isFocus ? 'node focus' : 'node',
      'data-id': node.id,
      transform: `translate(${x - width / 2},${y - height / 2})`,
      style: `--colour:${colourOf(node.kind)};--size:${size}`,
    },
    svg(
      'a',
      { href: hrefTo({ at: node.id }) },
      svg('title', {}, `${node.kind} ${node.id}`),
      svg('rect', { width, height, rx: 7 }),
      svg('circle', { cx: TEXT_START / 2 + 1, cy: height / 2, r: 3 + size * 5.5 }),
      svg('text', { class: 'label', x: TEXT_START, y: detail === '' ? 23.5 : 17 }, label),
      svg('text', { class: 'detail', x: TEXT_START, y: 30.5 }, detail),
    ),
    node.canOpen && opener(node, box),
  );
}
