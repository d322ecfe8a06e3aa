import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { bindParameters } from './signatures.js';
import { assignedValue } from './terms.js';

export const locals: Handlers = {
  closure(node, file) {
    file.open(node, { scope: true });
    bindParameters(node, file);
  },

  shortVariables(node, file) {
    const names = definedNames(node);
    const scope = file.regions.scopeAt(node.startIndex);
    names.forEach((name, index) => {
      // `:=` only assigns to a name that its own scope already has.
      if (scope?.locals?.has(file.textOf(name))) return file.claim(name);
      file.bind(name, () => assignedValue(node.childForFieldName('right'), index, names.length, file), node.endIndex);
    });
  },

  range(node, file) {
    definedNames(node).forEach((name, index) => {
      const protocol = index === 0 ? 'key' : 'element';
      file.bind(name, () => file.facts.unwrap(file.fieldTerm(node, 'right'), protocol), node.endIndex);
    });
  },

  typeSwitch(node, file) {
    const alias = node.childForFieldName('alias')?.firstNamedChild;
    const value = node.childForFieldName('value');
    if (!alias || !value) return;
    for (const clause of childrenOf(node).filter((child) => child.type.endsWith('_case'))) {
      bindCaseAlias(alias, value, clause, file);
    }
  },
};

function definedNames(statement: Node): Node[] {
  const defines = statement.children.some((child) => child.type === ':=');
  return defines ? childrenOf(statement.childForFieldName('left')) : [];
}

/** In a case with one type the alias has that type, and otherwise that of the value. */
function bindCaseAlias(alias: Node, value: Node, clause: Node, file: Extraction): void {
  const types = clause.childrenForFieldName('type').filter((type) => type.isNamed);
  const typeOf = (): number => file.term(types.length === 1 ? types[0] : value);
  file.bind(alias, typeOf, types.at(-1)?.endIndex ?? clause.startIndex, file.open(clause, { scope: true }));
}
