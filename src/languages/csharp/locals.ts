import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { inferredParameter } from '../shared/lambdas.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { targetTyping } from './calls.js';
import { hasInferredType, lastName, typeTerm, writtenType } from './names.js';
import { parametersIn } from './signatures.js';

export const locals: Handlers = {
  lambda(node, file) {
    file.open(node, { scope: true });
    parametersIn(node, file).forEach(({ name, type }, index) => {
      file.bind(name, () => (type ? typeTerm(type, file) : inferredParameter(node, index, targetTyping, file)));
    });
  },

  variables(node, file) {
    if (node.parent?.type.endsWith('field_declaration')) return;
    for (const declarator of childrenOf(node).filter((child) => child.type === 'variable_declarator')) {
      const typeOf = (): TermId => {
        const value = initialValue(declarator, file);
        return hasInferredType(node) ? value : typedValue(writtenType(node, file), value, file);
      };
      bindTarget(declarator.firstNamedChild, typeOf, file);
    }
  },

  loop(node, file) {
    file.open(node, { scope: true });
    const typeOf = (): TermId => elementOr(node, node.childForFieldName('right'), file);
    bindTarget(node.childForFieldName('left'), typeOf, file, node.childForFieldName('right')?.endIndex);
  },

  /** A pattern's variable may outlive its `if`, so it is bound for the rest of the block. */
  pattern(node, file) {
    bindTarget(node.childForFieldName('name'), () => matchedBy(node, file), file);
  },

  /** `out var found`, or a part of `(var a, var b) = pair`. */
  declaredInPlace(node, file) {
    const typeOf = (): TermId => (hasInferredType(node) ? inferredInPlace(node, file) : writtenType(node, file));
    bindTarget(node.childForFieldName('name'), typeOf, file);
  },

  query(node, file) {
    file.open(node, { scope: true });
    for (const clause of childrenOf(node)) bindRangeVariable(clause, file);
  },
};

/** The value that a pattern looks at, narrowed to the pattern's type if it names one. */
function matchedBy(pattern: Node | null, file: Extraction): TermId {
  const outer = pattern?.parent;
  if (!pattern || !outer) return NONE;
  if (!hasInferredType(pattern)) return writtenType(pattern, file);
  switch (outer.type) {
    case 'is_pattern_expression':
      return file.term(outer.firstChild);
    case 'switch_expression_arm':
      return file.term(outer.parent?.firstChild);
    case 'switch_section':
      return file.term(outer.parent?.parent?.childForFieldName('value'));
    case 'subpattern':
      return subpatternMember(outer.firstChild, outer, file);
    case 'list_pattern':
      return file.facts.unwrap(matchedBy(outer, file), 'element');
    default:
      return outer.type.endsWith('_pattern') ? matchedBy(outer, file) : NONE;
  }
}

/** The member that `Total` or `Customer.Name` means in `{ Total: 1, Customer.Name: "x" }`. */
export function subpatternMember(path: Node | null, subpattern: Node, file: Extraction): TermId {
  const name = lastName(path);
  if (!path || !name) return NONE;
  const owner =
    path.type === 'identifier'
      ? matchedBy(subpattern.parent?.parent ?? null, file)
      : subpatternMember(path.firstChild, subpattern, file);
  return file.facts.member(owner, file.textOf(name));
}

/** Binds a name, or each name of a deconstruction to its item. */
function bindTarget(target: Node | null, typeOf: () => TermId, file: Extraction, from?: number): void {
  if (target?.type === 'identifier') return file.bind(target, typeOf, from);
  if (target?.type !== 'tuple_pattern') return;
  childrenOf(target).forEach((part, index) => bindTarget(part, () => itemOf(typeOf(), index, file), file, from));
}

function itemOf(tuple: TermId, index: number, file: Extraction): TermId {
  return file.facts.combine('first', [file.facts.member(tuple, `Item${index + 1}`), file.facts.position(tuple, index)]);
}

function initialValue(declarator: Node, file: Extraction): TermId {
  return declarator.children.length > 1 ? file.term(declarator.lastChild) : NONE;
}

function elementOr(declaring: Node, items: Node | null, file: Extraction): TermId {
  return hasInferredType(declaring) ? file.facts.unwrap(file.term(items), 'element') : writtenType(declaring, file);
}

function inferredInPlace(declaration: Node, file: Extraction): TermId {
  const argument = declaration.parent;
  const tuple = argument?.parent;
  if (tuple?.type !== 'tuple_expression') return targetTyping.expectedType(declaration, file);
  const index = childrenOf(tuple).findIndex((part) => part.id === argument!.id);
  return itemOf(file.term(tuple.parent?.childForFieldName('right')), index, file);
}

function bindRangeVariable(clause: Node, file: Extraction): void {
  if (clause.type === 'let_clause') return bindTarget(clause.firstNamedChild, () => file.term(clause.lastChild), file);
  if (clause.type === 'identifier') return file.bind(clause, () => continuationOf(clause.previousNamedSibling, file));
  const keyword = clause.children.find((child) => child.type === 'in');
  if (!keyword) return;
  const typeOf = (): TermId => elementOr(clause, keyword.nextSibling, file);
  bindTarget(keyword.previousSibling, typeOf, file);
  const group = childOfType(clause, 'join_into_clause')?.firstNamedChild ?? null;
  bindTarget(group, () => file.facts.builtin('IEnumerable', [typeOf()]), file);
}

/** The variable after `select … into` or `group … by … into`. */
function continuationOf(clause: Node | null, file: Extraction): TermId {
  const [item, key] = childrenOf(clause).map((part) => file.term(part));
  return key === undefined ? (item ?? NONE) : file.facts.builtin('IGrouping', [key, item!]);
}
