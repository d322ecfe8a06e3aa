import type { FileFacts } from '../../model/facts.js';
import { Extraction } from '../shared/extraction.js';
import { markTree } from '../shared/mark-tree.js';
import type { Handlers } from '../shared/query-extractor.js';
import { saysGenerated } from '../shared/text.js';
import { hideUnbalanced } from '../shared/unbalanced.js';
import { classes } from './classes.js';
import { imports } from './imports.js';
import { declareFileClass } from './java-view.js';
import { locals } from './locals.js';
import { members } from './members.js';
import { branches } from './smart-casts.js';
import { parse } from './syntax/tree.js';
import type { Tree } from './syntax/tree.js';
import { terms } from './terms.js';
import { types } from './types.js';
import { uses } from './uses.js';

const byType = (handlers: Handlers): ReadonlyMap<string, Handlers[string]> => new Map(Object.entries(handlers));

/** Both passes go from outer nodes to inner ones: first declarations and locals, then uses. */
const STRUCTURE = byType({ ...imports, ...classes, ...members, ...locals, ...branches });
const USES = byType(uses);
const TERMS = { ...types, ...terms };

export function extract(text: string, dialect: string, fileClass?: string): FileFacts {
  const { nodes, errorLine } = parseLeniently(text);
  const file = new Extraction(text, dialect, TERMS);
  file.facts.file.space = '';
  for (const node of nodes) STRUCTURE.get(node.type)?.(node, file);
  file.runDeferred();
  for (const node of nodes) USES.get(node.type)?.(node, file);
  if (fileClass !== undefined) declareFileClass(fileClass, nodes[0]!, file);
  file.runDeferred();
  markTree(nodes, file);
  // A word without a node is a keyword, unless a part of the text was hidden.
  file.marks.finish(file.facts, () => (errorLine === undefined ? 'accounted' : 'unread'));

  if (errorLine !== undefined) file.facts.file.problem = `syntax error at line ${errorLine}`;
  if (saysGenerated(text)) file.facts.file.generated = true;
  return file.facts.finish();
}

function parseLeniently(text: string): Tree {
  const tree = parse(text);
  const balanced = tree.isUnbalanced ? hideUnbalanced(text) : undefined;
  const whole = balanced && parse(balanced.text);
  return whole && whole.errorLine === undefined ? { ...whole, errorLine: balanced.line } : tree;
}
