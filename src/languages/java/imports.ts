import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

export const imports: Handlers = {
  package(node, file) {
    const parts = pathIn(node);
    file.facts.file.space = parts.map((part) => file.textOf(part)).join('.');
    for (const part of parts) file.claim(part);
  },

  import(node, file) {
    const parts = pathIn(node);
    const last = parts.at(-1);
    if (!last) return;
    const names = parts.map((part) => file.textOf(part));
    const isWildcard = childOfType(node, 'asterisk') !== undefined;
    file.importModule(names.join('.') + (isWildcard ? '.*' : ''), parts[0]!);

    const target = fullyQualified(names, file);
    const place = { target, scope: NONE, reach: 'inside', line: last.line } as const;
    if (isWildcard) {
      file.facts.globs.push(place);
    } else {
      const isStatic = node.children[1]?.type === 'static';
      file.facts.aliases.push({ ...place, name: names.at(-1)!, meaning: isStatic ? 'any' : 'type' });
      file.refer('import', last, target);
    }
    for (const part of parts) file.claim(part);
  },

  /** The names in `module-info.java` are modules and packages, which are no symbols. */
  module(node, file) {
    for (const name of node.descendantsOfType('identifier')) file.claim(name);
  },
};

function pathIn(statement: Node): Node[] {
  return childOfType(statement, 'scoped_identifier', 'identifier')?.descendantsOfType('identifier') ?? [];
}

function fullyQualified(names: readonly string[], file: Extraction): TermId {
  return names.reduce((owner, name) => file.facts.member(owner, name), file.facts.term(['space', '']));
}
