import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';

import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { describe, headText } from './describe.js';
import { bindParameters, declaratorOf } from './signatures.js';
import { stateOf } from './state.js';
import { writtenPath } from './types.js';
import { looksLikeMacro } from './words.js';

const TEST_MACRO = /TEST|BENCH|^SCENARIO/;

/** The argument that names the class whose members the body can use. */
const FIXTURE_ARGUMENT: readonly [RegExp, number][] = [
  [/FIXTURE_TEST_CASE$/, 1],
  [/(?:TEST_[FP]|TYPED_TEST(?:_P)?|_METHOD|_F)$|_FIXTURE/, 0],
];

/** Declares `TEST_F(Fixture, Name) {…}`, `TEST_CASE("title") {…}` or another macro with a body, if the node is one. */
export function declareMacroFunction(node: Node, macro: Node, file: Extraction): boolean {
  const [macroName, outer] = [file.textOf(macro), file.ownerAt(node)];
  const body = node.childForFieldName('body');
  const isConstructor = outer !== NONE && file.facts.declaration(outer).name === macroName;
  if (!body || node.childForFieldName('type') || isConstructor || !looksLikeMacro(macroName)) return false;

  const signature = headText(node.startIndex, body.startIndex, file);
  const args =
    signature
      .slice(macroName.length)
      .replace(/\)\s*\([^"]*$/, '')
      .match(/"(?:[^"\\]|\\.)*"|[\w:]+/g) ?? [];
  const isTest = TEST_MACRO.test(macroName);
  const fixtureIndex = FIXTURE_ARGUMENT.find(([pattern]) => pattern.test(macroName))?.[1];
  const fixture = isTest && fixtureIndex !== undefined ? args[fixtureIndex] : undefined;
  const title = args.find((argument) => argument.startsWith('"'))?.slice(1, -1);
  const hasSuite = isTest && title === undefined && args.length > 1 && fixtureIndex !== 1;
  const suite = hasSuite ? args[0] : fixture;
  const details = describe(node, file);
  if (suite !== undefined) declareSuite(node, suite, fixture, file);
  const name = title ?? args[Number(hasSuite)] ?? macroName;
  const flags = (details.flags & ~Flag.Exported) | Flag.FileLocal | (isTest ? Flag.Test : 0);
  file.declare(
    node,
    macro,
    { ...details, kind: isTest ? 'test' : 'function', name, signature, flags },
    { scope: true },
  );
  bindParameters(declaratorOf(node)?.callable?.childForFieldName('parameters'), file);
  file.refer('reference', macro, file.facts.name(macroName, outer, 'value'));
  return true;
}

/** The class that the macro generates, and a block that gives the test its id without being a name in scope. */
function declareSuite(node: Node, suite: string, fixture: string | undefined, file: Extraction): void {
  const outer = file.ownerAt(node);
  const group = stateOf(file).testGroups.get(suite);
  const named = fixture === undefined ? NONE : writtenPath(fixture, outer, 'type', file);
  const base = group === undefined ? named : file.facts.declared(group);
  if (base !== NONE) {
    const bases = [file.facts.instance(base)];
    file.declare(node, node, { kind: 'class', name: '', flags: Flag.Hidden | Flag.Silent | Flag.FileLocal, bases });
  }
  file.declare(node, node, { kind: 'block', name: suite });
}
