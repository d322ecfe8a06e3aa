import type { Parser } from 'web-tree-sitter';
import type { Extractor } from '../../model/language.js';
import { createQueryExtractor } from '../shared/query-extractor.js';
import { blocks } from './blocks.js';
import { classes, onlyDeclares } from './classes.js';
import { macros } from './macros.js';
import { methods } from './methods.js';
import query from './queries.scm';
import { terms } from './terms.js';
import { uses } from './uses.js';
import { values } from './values.js';
import { variables } from './variables.js';

const MOST_MISSING_ENDS = 3;

export function createExtractor(): Promise<Extractor> {
  return createQueryExtractor({
    grammar: 'ruby',
    query,
    mask,
    repair: (_root, text, _dialect, parser) => closed(mask(text), parser),
    structure: { ...classes, ...methods, ...macros, ...blocks, ...variables },
    uses,
    terms: { ...values, ...terms },
    finish(root, file) {
      const runsCode = root.children.some((child) => child.type !== 'method' && !onlyDeclares(child));
      if (runsCode) file.facts.file.hasTopLevelEffects = true;
    },
  });
}

/** The grammar fails on a nameless block argument that ends its line, so it gets a name. */
function mask(text: string): string {
  return text.replace(/[ \t]&(?=[ \t]*\r?\n\s{0,200}\))/g, '&_');
}

/** Without its last `end`, the parser loses a whole class. */
function closed(text: string, parser: Parser): string | undefined {
  for (let count = 1; count <= MOST_MISSING_ENDS; count++) {
    const whole = text.trimEnd() + ';end'.repeat(count);
    const tree = parser.parse(whole);
    const isWhole = tree?.rootNode.hasError === false;
    tree?.delete();
    if (isWhole) return whole;
  }
  return undefined;
}
