import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Meaning, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import type { EdgeKind } from '../../model/symbols.js';
import type { Node } from '../shared/syntax-tree.js';
import { segmentsTerm } from './paths.js';
import { stateOf } from './state.js';

/** ``[`Path`]``, `[text](Path)` and `[label]: Path`. */
const DOC_LINK = /(?:\[`(?=[\w:]+(?:\(\))?`\](?![([:]))|\]\(|\]:\s)(?:\w+@)?(\w+(?:::\w+)*)(?=(?:\(\))?(?:[`)]|\s*$))/g;
const STANDARD_DERIVE = /^(?:Clone|Copy|Debug|Default|Hash|(?:Partial)?(?:Eq|Ord))$/;

/** Reports what the doc comments and attributes before an item name: linked items, derived traits, attribute macros. */
export function referToPreamble(preamble: readonly Node[], item: DeclarationId, file: Extraction): void {
  for (const node of preamble) {
    const text = file.textOf(node);
    const referTo = (kind: EdgeKind, path: string, index: number, meaning: Meaning): TermId => {
      const segments = path.split('::');
      const name = segments.at(-1)!;
      const term = segmentsTerm(segments, file.facts.declaration(item).offset, file, meaning);
      referAt(node.startIndex + index + path.length - name.length, { kind, name, term, from: item }, file);
      return term;
    };
    if (node.type !== 'attribute_item') {
      for (const link of text.matchAll(DOC_LINK))
        referTo('doc', link[1]!, link.index + link[0].length - link[1]!.length, 'any');
    } else if (text.startsWith('#[derive(')) {
      const derived = [...text.matchAll(/(?<=[(,]\s*)\w[\w:]*/g)].filter(([path]) => !STANDARD_DERIVE.test(path));
      const bases = derived.map((path) => file.facts.instance(referTo('implements', path[0], path.index, 'type')));
      const declaration = file.facts.declaration(item);
      if (bases.some((base) => base !== NONE)) declaration.bases = [...(declaration.bases ?? []), ...bases];
    } else {
      const path = /^#\[([\w:]*)/.exec(text)?.[1] ?? '';
      const isMacro = path.includes('::')
        ? !/^(?:rustfmt|clippy|diagnostic)::/.test(path)
        : stateOf(file).importRoots.has(path);
      if (isMacro) referTo('reference', path, '#['.length, 'value');
    }
  }
}

const SERDE_PATH =
  /\b(?:(with)|(from|try_from|into|remote)|default|getter|skip_serializing_if|(?:de)?serialize_with)\s*=\s*"(\w+(?:::\w+)*)(?=(?:::)?<|")/g;

/** serde's attributes name functions and types in strings. `with` names a module that has two functions. */
export function referToSerdePaths(attribute: Node, file: Extraction): void {
  const text = file.textOf(attribute);
  if (!/^(?:cfg_attr\([^]*)?\bserde\(/.test(text)) return;
  let item = attribute.parent;
  while (item && /^attribute_item$|comment$/.test(item.type)) item = item.nextNamedSibling;
  const owner = item?.childForFieldName('name') ?? attribute;
  for (const { 0: entry, 1: isModule, 2: isType, 3: path, index } of text.matchAll(SERDE_PATH)) {
    const segments = path!.split('::');
    const name = segments.at(-1)!;
    const offset = attribute.startIndex + index + entry.length - name.length;
    for (const members of isModule ? [['serialize'], ['deserialize']] : [[]]) {
      const term = segmentsTerm([...segments, ...members], owner.startIndex, file, isType ? 'type' : 'value');
      const flags = Use.Tentative | (isModule ? Use.Indirect : 0);
      referAt(offset, { kind: isType ? 'type' : 'reference', name, term, from: file.ownerAt(owner), flags }, file);
    }
  }
}
