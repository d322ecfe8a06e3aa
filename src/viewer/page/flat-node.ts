import type { SceneNode } from '../scene.js';
import { svg } from './dom.js';
import type { Box, Size } from './geometry.js';
import { colourOf } from './kinds.js';
import { currentPlace, hrefOf, hrefWith, toggled } from './navigation.js';
import { shortened } from './picture.js';

const HEIGHT = 38;
const STEP_HEIGHT = 26;
const TEXT_START = 28;
const OPENER_WIDTH = 22;
const LONGEST_LABEL = 34;
const LONGEST_PATH = 36;
const LONGEST_DETAIL = 36;

const ruler = document.createElement('canvas').getContext('2d')!;

function widthOf(text: string, font: string): number {
  ruler.font = `${font} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/** A route keeps its method, and loses the start of its path. */
function routeName(name: string): string {
  const [, method, path] = /^(\S+ )(.*)$/.exec(name) ?? [];
  if (path === undefined || path.length <= LONGEST_PATH) return name;
  return `${method}…${path.slice(-LONGEST_PATH).replace(/^[^/.]*[/.](?=.{8})/, '')}`;
}

function textsOf({ kind, label, name = label, detail, distinction }: SceneNode): [label: string, detail: string] {
  return [
    kind === 'route' ? routeName(name) : shortened(name, LONGEST_LABEL),
    [detail, distinction].flatMap((text) => (text ? shortened(text, LONGEST_DETAIL) : [])).join(' · '),
  ];
}

export function sizeOfNode(node: SceneNode): Size {
  const [label, detail] = textsOf(node);
  if (node.order !== undefined)
    return { width: Math.ceil(TEXT_START + widthOf(label, '12px') + 12), height: STEP_HEIGHT };
  const text = Math.max(widthOf(label, '600 13px'), widthOf(detail, '11px'));
  return { width: Math.ceil(TEXT_START + text + (node.canOpen ? OPENER_WIDTH + 2 : 12)), height: HEIGHT };
}

function opener({ id, label }: SceneNode, { width, height }: Size): SVGElement {
  const { open } = currentPlace();
  const [sign, verb] = open.includes(id) ? ['−', 'Collapse'] : ['+', 'Expand'];
  return svg(
    'a',
    { class: 'opener', tabindex: -1, href: hrefWith({ open: toggled(open, id) }), 'aria-label': `${verb} ${label}` },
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
      class: ['node', node.isFocus && 'focus', node.order && 'step', node.isConditional && 'conditional']
        .filter(Boolean)
        .join(' '),
      'data-id': node.id,
      transform: `translate(${x - width / 2},${y - height / 2})`,
      style: `--colour:${colourOf(node.kind)};--size:${size}`,
    },
    svg(
      'a',
      { href: hrefOf(node), tabindex: -1 },
      svg('title', {}, node.place ? node.label : `${node.kind} ${node.id}`),
      svg('rect', { width, height, rx: node.order ? height / 2 : 7 }),
      svg('circle', { cx: TEXT_START / 2, cy: height / 2, r: node.order ? 9 : 3 + size * 5.5 }),
      node.order !== undefined &&
        svg('text', { class: 'order', x: TEXT_START / 2, y: height / 2 + 4 }, String(node.order)),
      svg('text', { class: 'label', x: TEXT_START, y: detail === '' ? height / 2 + 4.5 : 17 }, label),
      svg('text', { class: 'detail', x: TEXT_START, y: 31 }, detail),
    ),
    node.canOpen && opener(node, box),
  );
}
