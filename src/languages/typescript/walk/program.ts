import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import type { FileFacts } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import { applyCasts, documentedStatements } from '../syntax/jsdoc-nodes.js';
import { isStackOverflow } from '../syntax/parse.js';
import { fillOwnExports } from './commonjs.js';
import { offerExports } from './exports.js';
import { hoist, hoistVars } from './hoist.js';
import { isSyntax } from './keywords.js';
import { statement } from './statements.js';
import type { Walk } from './walk.js';

export const GENERATED =
  /@generated|\bauto-?generated\b|\b(?:code|automatically|file (?:is|was)) generated\b|\bdo not (?:edit|modify)\b/i;
const HEADER_LENGTH = 600;

/** Walks the top level of a file. Its names stay in scope afterwards. */
export function walkProgram(walk: Walk, written: readonly ast.Statement[]): void {
  if (walk.isJavaScript) applyCasts(walk.text, written, walk.docs);
  const body = walk.isJavaScript ? [...documentedStatements(walk.comments), ...written] : written;
  const { file } = walk.facts;
  if (declaresGlobals(walk, body)) file.space = '';
  hoistVars(walk, body, true);
  hoist(walk, body, true);
  for (const node of body) topLevelStatement(walk, node);
  offerExports(walk, body, walk.isAmbient && file.space === undefined && !body.some(limitsExports));
  fillOwnExports(walk);
  if (body.some(hasEffect)) file.hasTopLevelEffects = true;
}

/** A statement that nests deeper than the stack allows loses its own rest only. */
function topLevelStatement(walk: Walk, node: ast.Statement): void {
  const { frame, owner, scopes } = walk;
  const { depth } = scopes;
  try {
    statement(walk, node);
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    walk.facts.file.problem ??= `the code at line ${walk.lines.lineAt(node.start)} is nested too deeply to be read in full`;
    while (scopes.depth > depth) scopes.close();
    Object.assign(frame, { branches: 0 });
    Object.assign(walk, { frame, owner });
  }
}

export function finish(walk: Walk, hasMarkup = false): FileFacts {
  const { facts, comments, marks, text } = walk;
  const header = comments
    .slice(0, 8)
    .filter(({ start }) => start < HEADER_LENGTH && !isAfterCode(walk, comments, start));
  const isBuildOutput = comments.at(-1)?.value.startsWith('# sourceMappingURL=');
  if (isBuildOutput || header.some(({ value }) => GENERATED.test(value))) facts.file.generated = true;
  for (const declaration of facts.declarations) {
    if (declaration.overloads?.length === 1 && !declaration.otherOffsets) declaration.overloads = undefined;
    if (declaration.type === NONE) declaration.type = undefined;
    if (facts.file.space !== undefined && declaration.parent === NONE) declaration.flags |= Flag.Exported;
  }
  for (const { start, end } of comments) marks.mark('comment', start, end);
  const leftOver = hasMarkup || facts.file.problem !== undefined ? 'unread' : 'unresolved';
  marks.finish(facts, (start, end) => (isSyntax(text, start, end) ? 'accounted' : leftOver));
  return facts.finish();
}

function isAfterCode(walk: Walk, comments: readonly ast.Comment[], offset: number): boolean {
  let end = 0;
  for (const comment of comments) {
    if (walk.text.slice(end, comment.start).replace(/^#!.*/, '').trim() !== '') return true;
    if (comment.start === offset) break;
    end = comment.end;
  }
  return false;
}

/** A TypeScript file that is no module and only declares things is seen by every other file. */
function declaresGlobals(walk: Walk, body: readonly ast.Statement[]): boolean {
  if (walk.isJavaScript || body.length === 0) return false;
  if (body.some(({ type }) => /^(?:Import|Export|TSExportAssignment|TSImportEquals)/.test(type))) return false;
  return (
    walk.isAmbient ||
    body.every(
      (node) =>
        (node.type.startsWith('TS') && node.type !== 'TSEnumDeclaration') || ('declare' in node && node.declare),
    )
  );
}

/** Without one of these, a declaration file exports all that it declares. */
function limitsExports(node: ast.Statement): boolean {
  if (node.type === 'ExportNamedDeclaration') return !node.declaration;
  return (
    node.type === 'TSExportAssignment' ||
    (node.type === 'ExportDefaultDeclaration' && node.declaration.type === 'Identifier')
  );
}

function hasEffect(node: ast.Statement): boolean {
  if (node.type !== 'ExpressionStatement') return node.type.endsWith('Statement') && node.type !== 'EmptyStatement';
  return node.expression.type !== 'Literal' && node.expression.type !== 'AssignmentExpression';
}
