import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import { TEST_ANNOTATION } from '../shared/jvm/tests.js';
import { hideOuterLocal } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { initializerOf, withBody } from '../shared/values.js';
import { describe, isAnnotated } from './modifiers.js';
import type { Description } from './modifiers.js';
import { bindParameters, declareTypeParameters, parametersIn, parameterTypesOf, signatureOf } from './signatures.js';
import { declaredType } from './types.js';
import { markersOf } from './values.js';

const LONGEST_CONSTANT = 80;

export const members: Handlers = {
  method(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const body = node.childForFieldName('body');
    const description = describe(node, body?.startIndex ?? node.endIndex, file);
    const isCompact = node.type === 'compact_constructor_declaration';
    const parameters = parametersIn(isCompact ? node.parent?.parent : node);
    const kind = node.type.includes('constructor') ? 'constructor' : 'method';
    let { flags } = description;
    if (!body && !/\bnative /.test(description.signature!)) flags |= Flag.Abstract;
    if (isTest(description, file.ownerAt(node), file)) flags |= Flag.Test;

    const parameterTypes = parameterTypesOf(parameters, file);
    const id = file.declare(node, name, { ...description, kind, flags, parameterTypes }, { scope: true });
    const typeParameters = declareTypeParameters(node, id, file);
    bindParameters(parameters, node, file);
    file.complete(id, () => ({
      signatures: [withBody(signatureOf(parameters, declaredType(node, file), file, typeParameters), body, file)],
      ...markersOf(node, file),
    }));
  },

  fields(node, file) {
    const declarators = node.childrenForFieldName('declarator');
    const description = describe(node, declarators[0]?.startIndex ?? node.endIndex, file);
    const isConstant =
      node.type === 'constant_declaration' || /\bstatic final |\bfinal static /.test(description.signature!);
    const parent = file.ownerAt(node);
    declarators.forEach((declarator, index) => {
      const name = declarator.childForFieldName('name');
      if (!name) return;
      const details: DeclarationDetails = {
        ...description,
        kind: isConstant ? 'constant' : 'field',
        parent,
        flags: description.flags | Flag.Annotated | (isConstant ? Flag.Static : 0),
        signature: `${description.signature} ${isConstant ? withShortValue(declarator, name, file) : file.textOf(name)}`,
      };
      const id = file.declare(index === 0 ? node : declarator, name, details);
      file.complete(id, () => ({
        type: declaredType(node, file, declarator),
        ...initializerOf(declarator.childForFieldName('value'), file),
        ...markersOf(node, file),
      }));
      hideOuterLocal(id, file);
    });
  },
};

/** JUnit 3 has no annotations: it runs the public `test…` methods of a `TestCase`. */
function isTest(method: Description, owner: DeclarationId, file: Extraction): boolean {
  if (isAnnotated(method, TEST_ANNOTATION)) return true;
  if (owner === NONE || !/^public void test\w*\(\)/.test(method.signature!)) return false;
  return /\bextends [\w.]*Test/.test(file.facts.declaration(owner).signature ?? '');
}

function withShortValue(declarator: Node, name: Node, file: Extraction): string {
  const isShort = declarator.endIndex - name.endIndex <= LONGEST_CONSTANT;
  return isShort ? file.headOf(declarator) : file.textOf(name);
}
