import type { QueryForm } from '../../model/api.js';
import { isJavaScriptFamily, type Grammar } from '../grammars.js';
import { SELECTOR_SHORTHANDS } from '../selector/shorthands.js';
import { PYTHON_SHORTHANDS } from '../tree-query/shorthands.js';

export const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const ATTRIBUTE_TEST = /\[\s*[\w.]+\s*(?:!?=(?!=)|[<>]=?)\s*(?:\/(?:[^/\\]|\\.)+\/\w*|[^\]]*)\s*\]?/g;
const PSEUDO_CLASS =
  /:(?:(?:has|not|matches|is|nth-(?:last-)?child)\(|(?:first|last)-child|(?:function|expression|statement|declaration|pattern)\b)/;
const METAVARIABLE = /(?<![\w$])\$(?:\$\$|\$?[A-Z_])/;
/** Shaped like the name of a Babel node, whether or not there is one. */
const NODE_TYPE_ENDING = /^[A-Z]\w+(?:Expression|Statement|Declaration|Declarator|Literal|Clause|Definition)$/;
const NODE_KIND_ENDING = /^[a-z_]+_(?:expression|statement|declaration|definition|clause|item|literal|invocation)$/;

function isTreeQuery(query: string): boolean {
  const bare = query.replace(/"(?:[^"\\]|\\.)*"|;.*/g, (text) => (text.startsWith('"') ? '""' : '')).trim();
  if (METAVARIABLE.test(bare)) return false;
  if (NODE_KIND_ENDING.test(bare) || /^(?:\w+|"")\s+@[\w.]+/.test(bare)) return true;
  if (!/^(?:[[(]\s*)*(?:\(\s*\w|""\s*[\]"(@])/.test(bare)) return false;
  if (/[)\]"_*+?]\s*@\w|\(\s*#/.test(bare)) return true;
  // Without captures: nothing but nodes, fields, strings, anchors and quantifiers.
  return /^[\s()[\].*+?_"]*$/.test(bare.replace(/\(\s*[\w/]+|!?\w+\s*:|!\w+/g, ''));
}

async function isSelector(query: string, amongScripts: boolean): Promise<boolean> {
  const skeleton = query.replace(STRING, '""').replace(ATTRIBUTE_TEST, '[=]').trim();
  if (METAVARIABLE.test(skeleton) || /[{};]/.test(skeleton)) return false;
  const first = /^\w*/.exec(skeleton)![0];
  if (NODE_TYPE_ENDING.test(first) && !skeleton.startsWith(`${first}.`)) return true;
  if (SELECTOR_SHORTHANDS.has(first) && /^\w+(?:\[=\]|:[a-z])/.test(skeleton)) return true;
  if (!amongScripts) return false;
  if (skeleton.includes('[=]') || PSEUDO_CLASS.test(skeleton)) return true;

  const steps = skeleton.replace(/\[[^\]]*\]?/g, '');
  if (!/^[\w\s>~+,*.!:-]*$/.test(steps) || /\bthis\.|\bimport\.meta\b/.test(steps))
    return /^[A-Z]\w+:[a-z]/.test(steps);
  const { isChildField, isNodeType } = await import('../selector/node-types.js');
  // `template.render` is code, though `template.quasis` would be a selector.
  if (/^[a-z]\w*(?:\.\w+)+$/.test(skeleton) && !skeleton.split('.').slice(1).every(isChildField)) return false;
  const heads = steps.match(/(?<![\w.:-])[A-Za-z]\w*/g) ?? [];
  const isCapitalised = (word: string): boolean => /^[A-Z][a-z]|^(?:TS|JSX)[A-Z]/.test(word);
  if (heads.length === 0) return /^[*.[:]/.test(skeleton);
  if (heads.every((head) => SELECTOR_SHORTHANDS.has(head) || isNodeType(head))) return true;
  if (heads.some((head) => isCapitalised(head) && isNodeType(head))) return true;
  // A mistyped node type must get its error. `Promise.all` and `new Store` are code.
  const isCode = steps.includes('.') || /^(?:new|throw|typeof|class|import|export|await|yield) \w+$/.test(steps);
  return !isCode && heads.every((head) => SELECTOR_SHORTHANDS.has(head) || isCapitalised(head));
}

/** A lone name like `Store` is code if the code holds it, and otherwise a node type that does not exist. */
export async function mayBeCodeName(query: string): Promise<boolean> {
  const word = query.trim();
  if (!/^[A-Z]\w*$/.test(word) || NODE_TYPE_ENDING.test(word)) return false;
  return !(await import('../selector/node-types.js')).isSyntaxName(word);
}

/** The form of a query for each grammar. Only a shorthand such as `await` has two: it serves Python as well. */
export async function detectForms(query: string, grammars: readonly Grammar[]): Promise<Map<Grammar, QueryForm>> {
  const all = (form: QueryForm): Map<Grammar, QueryForm> => new Map(grammars.map((grammar) => [grammar, form]));
  const word = query.trim();
  if (PYTHON_SHORTHANDS.has(word) && grammars.includes('python')) {
    const scripts = SELECTOR_SHORTHANDS.has(word) ? grammars.filter(isJavaScriptFamily) : [];
    return new Map([...scripts.map((grammar) => [grammar, 'selector'] as const), ['python', 'tree-sitter']]);
  }
  if (isTreeQuery(query)) return all('tree-sitter');
  return all((await isSelector(query, grammars.some(isJavaScriptFamily))) ? 'selector' : 'pattern');
}
