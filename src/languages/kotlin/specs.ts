// Kotest and Spek declare a test by a call with a title and a lambda, in a class that extends one of their styles.
import { Flag } from '../../model/facts.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { oneLine } from '../shared/text.js';

const LIBRARY = /^(?:io\.kotest|org\.spekframework)\./;
const TEST_CALL = /^(?:test|it|should|[tT]hen|scenario|expect)$/;

/** `test("title") { … }`, or `"title" { … }`. */
export function declareTest(lambda: Node, file: Extraction): void {
  const callee = lambda.field === 'lambda' ? lambda.parent!.firstChild! : undefined;
  const isNamed = callee?.type === 'identifier' && TEST_CALL.test(callee.text);
  const title = isNamed ? childrenOf(lambda.parent!.childForFieldName('arguments'))[0] : callee;
  if (title?.type !== 'string_literal' || !file.facts.imports.some(({ specifier }) => LIBRARY.test(specifier))) return;
  const name = oneLine(title.text.replace(/^"+|"+$/g, ''));
  const signature = file.headOf(lambda.parent!, lambda);
  if (name !== '')
    file.declare(lambda, title, { kind: 'test', name, flags: Flag.Test, signature, startLine: title.line });
}
