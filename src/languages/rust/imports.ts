import type { Alias } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Meaning, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteBlockItem } from './block-items.js';
import { isInactive } from './configuration.js';
import { declareItem, preambleOf } from './describe.js';
import { lastSegment, segmentsOf, segmentsTerm } from './paths.js';
import { childSpecifier, OWN_FILE } from './specifiers.js';
import { stateOf } from './state.js';

interface UseItem {
  offset: number;
  kind: 'import' | 'reexport';
  isPublic: boolean;
  isInactive: boolean;
}

export const imports: Handlers = {
  module(node, file) {
    const { inlineModules } = stateOf(file);
    const folder = inlineModules.get(file.ownerAt(node)) ?? '';
    const id = declareItem(node, { kind: 'module' }, file);
    if (id === undefined) return;
    const declaration = file.facts.declaration(id);
    const path = declaration.decorators?.map((text) => /^path\s*=\s*"(.*)"$/.exec(text)?.[1]).find(Boolean);
    const name = path ?? declaration.name.replace(/^r#/, '');
    if (node.childForFieldName('body')) {
      inlineModules.set(id, folder === '' ? name : `${folder}/${name}`);
    } else {
      const specifier = childSpecifier({ folder, name, isPath: path !== undefined });
      declaration.type = file.importModule(specifier, node.childForFieldName('name')!);
    }
  },

  use(node, file) {
    const kind = node.firstChild?.type === 'visibility_modifier' ? 'reexport' : 'import';
    const item: UseItem = {
      offset: node.startIndex,
      kind,
      isPublic: node.firstChild?.text === 'pub',
      isInactive: isInactive(node, preambleOf(node, file).attributes, file),
    };
    addUseTree(node.childForFieldName('argument'), [], item, file);
    for (const name of node.descendantsOfType('identifier')) file.claim(name);
  },

  externCrate(node, file) {
    const [name, alias] = [node.childForFieldName('name'), node.childForFieldName('alias')];
    if (!name) return;
    file.claim(name);
    const target = file.importModule(file.textOf(name), name);
    if (alias) file.claim(alias);
    const place = { scope: file.ownerAt(node), reach: 'both', line: node.line } as const;
    file.facts.aliases.push({ ...place, name: file.textOf(alias ?? name), target });
  },
};

function addUseTree(tree: Node | null, prefix: readonly string[], item: UseItem, file: Extraction): void {
  if (!tree || tree.type === 'ERROR') return;
  if (tree.type === 'use_list') {
    for (const branch of childrenOf(tree)) addUseTree(branch, prefix, item, file);
    return;
  }
  const isCompound = tree.type === 'use_wildcard' || tree.type === 'scoped_use_list' || tree.type === 'use_as_clause';
  const path = isCompound ? (childrenOf(tree).find(({ type }) => type !== 'use_list') ?? null) : tree;
  const segments = path ? [...prefix, ...segmentsOf(path, file)] : [...prefix];
  if (segments.length > 1 && segments.at(-1) === 'self') segments.pop();
  if (tree.type === 'scoped_use_list') {
    referToModule(path, segments, item, file);
    addUseTree(tree.childForFieldName('list'), segments, item, file);
  } else if (tree.type === 'use_wildcard') {
    const glob = { ...placeOf(tree, file), target: referToModule(path, segments, item, file) };
    file.facts.globs.push(glob);
    // `use super::*` has no name that would lead to the file.
    const whole = file.facts.terms[glob.target];
    if (path && whole?.[0] === 'module' && whole[1] !== OWN_FILE) file.importModule(whole[1], path);
    else if (path?.type === 'identifier') file.refer(item.kind, path, glob.target);
    if (item.isInactive) stateOf(file).inactive.add(glob);
  } else {
    addAlias(tree, path, segments, item, file);
  }
}

function addAlias(tree: Node, path: Node | null, segments: string[], item: UseItem, file: Extraction): void {
  const name = tree.childForFieldName('alias')?.text ?? segments.at(-1)!;
  let aliases: Alias[] = [];
  const targetFor = (wanted: Meaning) => (aliases.find(({ meaning }) => meaning === wanted) ?? aliases[0])?.target;
  noteBlockItem(name, item.offset, targetFor, file);
  // In `use glob::glob`, the first name cannot be the one that the item brings in.
  const absolute = name === segments[0] && !declaresModule(name, file) ? ['', ...segments] : segments;
  referToModule(path?.childForFieldName('path'), absolute.slice(0, -1), item, file);

  if (segments.length === 1 && name !== segments[0]) file.impliedModule(segments[0]!);
  stateOf(file).importRoots.set(name, segments[0] || (segments[1] ?? ''));
  aliases = meaningsOf(path, segments, name).map((meaning) => ({
    ...placeOf(tree, file),
    name,
    target: segmentsTerm(absolute, item.offset, file, meaning),
    meaning,
    ...(item.isPublic && { isPublic: true }),
  }));
  file.facts.aliases.push(...aliases);
  if (item.isInactive) for (const alias of aliases) stateOf(file).inactive.add(alias);
  const targets = aliases.map(({ target }) => target);
  const imported = lastSegment(path);
  if (imported) file.refer(item.kind, imported, file.facts.combine('first', targets));
}

/** A module and a function often share a name, and one `use` brings in both. */
function meaningsOf(path: Node | null, segments: readonly string[], name: string): Meaning[] {
  if (path?.type === 'self' || (segments.length === 1 && name === segments[0])) return ['type'];
  return /^[a-z_]/.test(segments.at(-1)!) ? ['value', 'type'] : ['any'];
}

function declaresModule(name: string, file: Extraction): boolean {
  return new RegExp(`\\bmod\\s+${name.replace(/\W/g, '.')}\\b`).test(file.text);
}

/** The module that items are taken from is imported too. */
function referToModule(
  path: Node | null | undefined,
  segments: readonly string[],

  item: UseItem,
  file: Extraction,
): TermId {
  if (segments.length === 0) return NONE;
  if (segments.length === 1 && /^[a-z]/.test(segments[0]!)) file.impliedModule(segments[0]!);
  const term = segmentsTerm(segments, item.offset, file, 'type');
  const name = lastSegment(path);
  // A crate as a whole is no symbol.
  if (name && segments.length > 1) file.refer(item.kind, name, term);
  return term;
}

/** A private `use` is seen from outside too: submodules take it with `use super::*`. */
function placeOf(tree: Node, file: Extraction): { scope: number; reach: 'both'; line: number } {
  return { scope: file.ownerAt(tree), reach: 'both', line: tree.line };
}
