// The text of a file alone decides the full name of a class, so the resolver is only asked for a member of a namespace.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import { countBefore } from '../shared/masking.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

type NameKind = 'class' | 'function' | 'const';

/** The text from one `namespace` to the next. */
interface Section {
  start: number;
  /** With backslashes. */
  name: string;
  owner: DeclarationId;
  /** Full names, by `importKey`. */
  imports: Map<string, string>;
}

const sectionsOf = perFile((): Section[] => [{ start: -1, name: '', owner: NONE, imports: new Map() }]);

export const namespaces: Handlers = {
  namespace(node, file) {
    const path = node.childForFieldName('name');
    const name = path ? file.textOf(path) : '';
    const space = spaceKeyOf(name);
    const details = { kind: 'namespace', name: space, space, parent: NONE, flags: Flag.Hidden | Flag.Silent } as const;
    const owner = path ? file.declareOnly(node, path, details) : NONE;
    sectionsOf(file).push({ start: node.startIndex, name, owner, imports: new Map() });
    file.regions.open(node.startIndex, endOfNamespace(node, file), { owner });
    if (path) claimAll(path, file);
  },

  import(clause, file) {
    const path = clause.firstNamedChild;
    if (!path) return;
    const group = clause.parent?.type === 'namespace_use_group' ? clause.parent.parent : null;
    const prefix = childOfType(group, 'namespace_name');
    const full = qualified(prefix ? file.textOf(prefix) : '', file.textOf(path)).replace(/^\\/, '');
    const keyword = [...clause.children, ...(group?.children ?? [])].find(({ type }) =>
      /^(function|const)$/.test(type),
    );
    const kind = (keyword?.type ?? 'class') as NameKind;
    const last = lastName(path);
    const name = file.textOf(clause.childForFieldName('alias') ?? last);
    const { imports, owner: scope } = sectionAt(clause.startIndex, file);
    imports.set(importKey(kind, name), full);

    const target = fullyNamed(full, kind, file);
    file.importModule(full, path);
    file.facts.aliases.push({ name, target, scope, reach: 'inside', line: last.line });
    file.refer('import', last, target);
    claimAll(clause, file);
    if (prefix) claimAll(prefix, file);
  },
};

/** A file with one namespace joins it as a whole, which lets the module rules find it by that name. */
export function settleSpace(file: Extraction): void {
  const [, only, ...others] = sectionsOf(file);
  file.facts.file.space = only && others.length === 0 ? spaceKeyOf(only.name) : '';
}

export function sectionAt(offset: number, file: Extraction): Section {
  const sections = sectionsOf(file);
  return sections[countBefore(sections, 'start', offset + 1) - 1]!;
}

/** What a name as written at an offset stands for. */
export function nameTerm(written: string, kind: NameKind, offset: number, file: Extraction): TermId {
  if (written.startsWith('\\')) return fullyNamed(written.slice(1), kind, file);
  const { name: namespace, imports, owner } = sectionAt(offset, file);
  const cut = written.indexOf('\\');
  if (cut >= 0) {
    const head = written.slice(0, cut);
    const start = /^namespace$/i.test(head) ? namespace : imports.get(importKey('class', head));
    return fullyNamed(qualified(start ?? qualified(namespace, head), written.slice(cut + 1)), kind, file);
  }
  const imported = imports.get(importKey(kind, written));
  // Only functions and constants fall back on the global ones.
  if (imported === undefined && kind !== 'class') return file.facts.name(written, owner, MEANINGS[kind]);
  return fullyNamed(imported ?? qualified(namespace, written), kind, file);
}

export function isName(node: Node | null | undefined): node is Node {
  return node?.type === 'name' || node?.type === 'qualified_name' || node?.type === 'relative_name';
}

export function lastName(path: Node): Node {
  return path.lastNamedChild ?? path;
}

export function qualified(namespace: string, name: string): string {
  return namespace === '' ? name : `${namespace}\\${name}`;
}

function claimAll(path: Node, file: Extraction): void {
  for (const name of path.descendantsOfType('name')) file.claim(name);
}

const MEANINGS = { class: 'type', function: 'value', const: 'data' } as const;

function fullyNamed(full: string, kind: NameKind, file: Extraction): TermId {
  const cut = full.lastIndexOf('\\');
  const space = file.facts.space(spaceKeyOf(full.slice(0, Math.max(cut, 0))));
  return file.facts.member(space, full.slice(cut + 1), MEANINGS[kind]);
}

function spaceKeyOf(namespace: string): string {
  return namespace.replaceAll('\\', '.');
}

function importKey(kind: NameKind, name: string): string {
  return `${kind} ${kind === 'const' ? name : name.toLowerCase()}`;
}

function endOfNamespace(node: Node, file: Extraction): number {
  if (node.childForFieldName('body')) return node.endIndex;
  let next = node.nextSibling;
  while (next && next.type !== node.type) next = next.nextSibling;
  return next?.startIndex ?? file.text.length;
}
