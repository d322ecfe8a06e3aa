import type { Attribute, Selector } from 'esquery';
import { parseSelector } from './parse.js';

const COMPARISONS = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
};
const RELATIONS = {
  child: 'directly inside',
  descendant: 'anywhere inside',
  sibling: 'somewhere after',
  adjacent: 'right after',
};

function explainAttribute({ name, operator, value }: Attribute): string {
  if (!operator || !value) return `that have ${name}`;
  if (value.type === 'regexp') return `whose ${name} ${operator === '=' ? 'matches' : 'does not match'} ${value.value}`;
  const shown = value.type === 'type' ? `of type ${value.value}` : JSON.stringify(value.value);
  return `whose ${name} ${COMPARISONS[operator]} ${shown}`;
}

function anyOf(selectors: readonly Selector[]): string {
  return selectors.map(explain).join(' or ');
}

/** What a step says about a node, or nothing where it names the kind of node. */
function condition(selector: Selector): string | undefined {
  switch (selector.type) {
    case 'attribute':
      return explainAttribute(selector);
    case 'field':
      return `in the field ${selector.name} of their parent`;
    case 'has':
      return `that contain (${anyOf(selector.selectors)})`;
    case 'not':
      return `that are not (${anyOf(selector.selectors)})`;
    case 'nth-child':
      return `at position ${selector.index.value} of their list`;
    case 'nth-last-child':
      return `at position ${selector.index.value} from the end of their list`;
    default:
      return undefined;
  }
}

function explain(selector: Selector): string {
  switch (selector.type) {
    case 'identifier':
      return `${selector.value} nodes`;
    case 'class':
      return `${selector.name} nodes`;
    case 'wildcard':
      return 'any nodes';
    case 'matches':
      return `(${anyOf(selector.selectors)})`;
    case 'compound': {
      const kinds = selector.selectors.filter((part) => !condition(part)).map(explain);
      const conditions = selector.selectors.flatMap((part) => condition(part) ?? []);
      return `${kinds.join(' that are also ') || 'nodes'} ${conditions.join(' and ')}`.trim();
    }
    case 'child':
    case 'descendant':
    case 'sibling':
    case 'adjacent': {
      // `:has(> X)` starts at the node that is tested.
      const left = (selector.left.type as string) === 'exactNode' ? 'them' : explain(selector.left);
      return `${explain(selector.right)}, ${RELATIONS[selector.type]} ${left}`;
    }
    default:
      return `nodes ${condition(selector) ?? ''}`.trim();
  }
}

/** What a selector finds, in plain words. */
export function explainSelector(query: string): string {
  return `Finds ${explain(parseSelector(query))}.`;
}
