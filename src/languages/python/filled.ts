import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { ancestorOfType } from '../shared/lambdas.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

// A collection that starts out empty takes its type from what is put into it.

const EMPTY = /^(?:\[\]|\{\}|(?:list|set|dict|deque|OrderedDict)\(\))$/;
const LONGEST_EMPTY = 'OrderedDict()'.length;
/** What follows the collection's name where something is put into it. */
const FILLER = String.raw`(?:\.(?:append|appendleft|add|insert|extend)\(| *\+=)`;
const MAPPING_FILLER = String.raw`(?:\[.*\] *=(?!=)|\.setdefault\()`;
const STORING = /^(?:call|assignment|augmented_assignment)$/;
/** Past this the type stays unknown. A sample would hide the calls on the other items. */
const MOST_FILLERS = 200;

const CLASS: ReadonlySet<string> = new Set(['class_definition']);
const FUNCTION: ReadonlySet<string> = new Set(['function_definition']);

export function isEmptyCollection(value: Node): boolean {
  return value.endIndex - value.startIndex <= LONGEST_EMPTY && EMPTY.test(value.text);
}

/** The type of an empty collection that is assigned to a local or to a field of `self`, without an annotation. */
export function filledType(value: Node, file: Extraction): TermId {
  const path = value.parent?.childForFieldName('left')?.text ?? '';
  if (!/^(?:self\.)?\w+$/.test(path) || value.parent!.childForFieldName('type')) return NONE;
  const scope = ancestorOfType(value, path.includes('.') ? CLASS : FUNCTION);
  if (!scope) return NONE;
  const isMapping = /^\{|ict/.test(value.text);
  const mentions = new RegExp(`(?<![\\w.])${path}${isMapping ? MAPPING_FILLER : FILLER}`, 'g');
  const offsets = [...file.textOf(scope).matchAll(mentions)]
    .map(({ index }) => scope.startIndex + index)
    .filter((offset) => path.includes('.') || isSameLocal(path, offset, value, file));
  if (offsets.length > MOST_FILLERS) return NONE;
  const items = offsets.map((offset) => storedAt(scope, offset, file));
  const item = file.facts.combine('union', items);
  if (item === NONE) return NONE;
  return isMapping
    ? file.facts.builtin('dict', [NONE, item])
    : file.facts.builtin(/^\w+/.exec(value.text)?.[0] ?? 'list', [item]);
}

function isSameLocal(name: string, offset: number, value: Node, { regions }: Extraction): boolean {
  return regions.bindingAt(name, offset) === regions.bindingAt(name, value.endIndex);
}

/** What the call or assignment that starts at the offset stores. */
function storedAt(scope: Node, offset: number, file: Extraction): TermId {
  let node: Node | undefined = scope;
  while (node && !(node.startIndex === offset && STORING.test(node.type))) {
    node = node.children.find(({ startIndex, endIndex }) => startIndex <= offset && offset < endIndex);
  }
  if (!node) return NONE;
  const stored = file.term(node.type === 'call' ? childrenOf(node.lastChild).at(-1) : node.childForFieldName('right'));
  const isSeveral = node.type === 'augmented_assignment' || node.firstChild!.text.endsWith('.extend');
  return isSeveral ? file.facts.unwrap(stored, 'element') : stored;
}
