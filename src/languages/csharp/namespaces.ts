import { Flag, OWN_PROJECT } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { lastName, typeArgumentsOf, typeTerm } from './names.js';

export const namespaces: Handlers = {
  /** Top-level statements share one scope, which the types after them do not see. */
  program(node, file) {
    const statements = childrenOf(node).filter((child) => child.type === 'global_statement');
    if (statements.length === 0) return;
    file.regions.open(statements[0]!.startIndex, statements.at(-1)!.endIndex, { scope: true });
    file.facts.file.hasTopLevelEffects = true;
  },

  /** `namespace A.B` is `B` inside `A`, since the code in it sees the names of both. */
  namespace(node, file) {
    let parent = file.ownerAt(node);
    for (const part of partsOf(node.childForFieldName('name'))) {
      const space = [spaceOf(parent, file), file.textOf(part)].filter(Boolean).join('.');
      parent = file.declareOnly(node, part, { kind: 'namespace', parent, space, flags: Flag.Hidden | Flag.Silent });
    }
    const end = node.type === 'namespace_declaration' ? node.endIndex : file.text.length;
    file.regions.open(node.startIndex, end, { owner: parent });
  },

  using(node, file) {
    const alias = node.childForFieldName('name');
    const path = childrenOf(node).at(-1);
    if (!path) return;
    const keywords = node.children.map((child) => child.type);
    const scope = file.ownerAt(node);
    const parts = partsOf(path);
    const names = parts.map((part) => file.textOf(part));
    const named = fromEnclosingSpaces(names, scope, file);
    const reach = keywords.includes('global') ? 'project' : 'inside';
    const place = { scope, reach, line: node.line } as const;

    if (alias) {
      file.claim(alias);
      file.later(() => {
        file.facts.aliases.push({ ...place, name: file.textOf(alias), target: aliasTarget(path, named, file) });
      });
    } else {
      file.facts.globs.push({ ...place, target: named });
    }
    if (parts.length === 0) return;
    file.importModule(names.join('.'), path);
    if (alias || keywords.includes('static')) file.refer('import', parts.at(-1)!, named);
    for (const part of parts) file.claim(part);
  },
};

/** A file whose types share one namespace joins it as a whole, which lets the module rules find it by that name. */
export function settleSpace(root: Node, file: Extraction): void {
  const { declarations } = file.facts;
  const outermost = declarations.filter(
    ({ kind, parent }) => kind !== 'namespace' && (parent === NONE || declarations[parent]!.kind === 'namespace'),
  );
  const spaces = new Set(outermost.map(({ parent }) => spaceOf(parent, file)));
  file.facts.file.space = spaces.size === 1 ? [...spaces][0]! : '';
  file.importModule(OWN_PROJECT, root, 'implied');
}

/** The identifiers of a dotted name, without `global::` and type arguments. */
function partsOf(path: Node | null): Node[] {
  const last = lastName(path);
  if (!last) return [];
  return path?.type === 'qualified_name' ? [...partsOf(path.firstChild), last] : [last];
}

function spaceOf(scope: DeclarationId, file: Extraction): string {
  return scope === NONE ? '' : (file.facts.declaration(scope).space ?? '');
}

/** A `using` is not affected by those beside it: its path starts in a namespace around it, or else at the root. */
function fromEnclosingSpaces(names: readonly string[], scope: DeclarationId, file: Extraction): TermId {
  if (names.length === 0) return NONE;
  const start =
    scope === NONE
      ? file.facts.member(file.facts.term(['space', '']), names[0]!)
      : file.facts.name(names[0]!, scope, 'type');
  return names.slice(1).reduce((owner, name) => file.facts.member(owner, name), start);
}

function aliasTarget(path: Node, named: TermId, file: Extraction): TermId {
  if (named === NONE) return file.facts.term(['typeOf', typeTerm(path, file)]);
  const typeArguments = typeArgumentsOf(path, file);
  return typeArguments.length === 0 ? named : file.facts.term(['typeOf', file.facts.instance(named, typeArguments)]);
}
