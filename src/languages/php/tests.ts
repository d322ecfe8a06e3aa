// The tests of PHPUnit and Pest.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import type { Description } from './describe.js';
import { plainText } from './values.js';

const TEST_CLASS = /\bclass \w*(?:Test|TestCase)\b|\bextends [\w\\]*Test|\btrait \w*Test/;
const PEST = /^(?:it|test|describe|arch)$/;

export function isTestMethod(name: string, method: Description, file: Extraction): boolean {
  if (method.visibility !== undefined || method.parent === NONE) return false;
  if (method.decorators?.some((written) => /(?:^|\\)Test$/.test(written))) return true;
  const isMarked = name.startsWith('test') || /@test\b/.test(method.doc ?? '');
  return isMarked && TEST_CLASS.test(file.facts.declaration(method.parent).signature ?? '');
}

/** `it('title', function () { … })` outside any function. */
export function declarePestTest(callee: string, call: Node, file: Extraction): void {
  if (!PEST.test(callee)) return;
  const args = call.childForFieldName('arguments');
  const title = args?.firstNamedChild?.lastNamedChild;
  const name = plainText(title, file);
  const owner = file.ownerAt(call);
  const isOutside = owner === NONE || /^(?:namespace|test)$/.test(file.facts.declaration(owner).kind);
  if (!name || !isOutside || !args?.lastNamedChild?.lastNamedChild?.type.endsWith('_function')) return;
  const signature = `${callee}(${file.headOf(title!)})`;
  file.declare(call, title!, { kind: 'test', name, flags: Flag.Test, signature });
}
