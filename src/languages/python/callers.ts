// A private function is called from its own file, so that file shows what its parameters are given.
import { groupBy } from '../../model/groups.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import type { Definition } from './definitions.js';
import type { WrittenParameter } from './parameters.js';

/** Other decorators may call the function with arguments of their own. */
const PLAIN_DECORATOR = /^(?:staticmethod|classmethod)$/;

const indexOf = perFile((): { privateNames?: Map<string, Node[]> } => ({}));

/** The type that all calls pass for one of these parameters, which leave out the receiver. */
export function passedByCallers(
  definition: Definition,
  parameters: readonly WrittenParameter[],
  index: number,
  file: Extraction,
): TermId {
  const { name, fallback } = parameters[index]!;
  const isPositional = parameters.slice(0, index).every(({ gathers }) => !gathers);
  const passed = callsOf(definition, file).map((list) => {
    const args = childrenOf(list);
    if (list.type !== 'argument_list' || args.some(({ type }) => type.endsWith('splat'))) return null;
    const named = args.find(({ type, firstChild }) => type === 'keyword_argument' && firstChild!.text === name.text);
    const placed = isPositional && args[index]?.type !== 'keyword_argument' ? args[index] : undefined;
    return named?.childForFieldName('value') ?? placed ?? fallback;
  });
  const values = new Set(passed.filter((value) => value?.type !== 'none').map((value) => file.term(value)));
  return values.size === 0 || values.has(NONE) ? NONE : file.facts.term(['common', [...values]]);
}

/** The argument lists of its calls. There are none if its name is used in any other way, or it calls itself. */
function callsOf({ name, node, parent, decoratorNames }: Definition, file: Extraction): Node[] {
  const isPrivate = name.text.startsWith('_') && !name.text.endsWith('__');
  if (!isPrivate || !decoratorNames.every((decorator) => PLAIN_DECORATOR.test(decorator))) return [];
  const isMethod = file.facts.declarations[parent]?.kind === 'class';
  const lists = usesOf(name, file).map((use) => {
    const callee = isMethod ? use.parent! : use;
    const isOnSelf =
      /^(?:self|cls)$/.test(callee.firstChild?.text ?? '') &&
      file.enclosing(use, ({ kind }) => kind === 'class') === parent;
    const isInside = node.startIndex <= use.startIndex && use.startIndex < node.endIndex;
    const isCall = callee.field === 'function' && isOnSelf === isMethod && !isInside;
    return isCall ? callee.parent!.childForFieldName('arguments') : null;
  });
  return lists.every((list) => list !== null) ? lists : [];
}

function usesOf(name: Node, file: Extraction): Node[] {
  const index = indexOf(file);
  if (!index.privateNames) {
    let root = name;
    while (root.parent) root = root.parent;
    const names = root.descendantsOfType('identifier').filter(({ startIndex }) => file.text[startIndex] === '_');
    index.privateNames = groupBy(names, ({ text }) => text);
  }
  return index.privateNames.get(name.text)?.filter((use) => use !== name) ?? [];
}
