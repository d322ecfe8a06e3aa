import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { TEST_ANNOTATION } from '../shared/jvm/tests.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { seeConstructorParameters } from './classes.js';
import { declareAccessors, declareForJava } from './java-view.js';
import { delegatedValue } from './locals.js';
import { annotationName, annotationsOf, describe, keywordsOf, markersOf } from './modifiers.js';
import {
  bindParameters,
  nameIn,
  parametersIn,
  parametersOf,
  parameterTypesOf,
  returnedBy,
  signatureOf,
} from './signatures.js';
import { declareTypeParameters } from './types.js';

const LONGEST_CONSTANT = 80;

export const members: Handlers = {
  function(node, file) {
    const body = node.childForFieldName('body');
    const description = describe(node, body?.startIndex ?? node.endIndex, file);
    const isMember = node.parent!.type === 'class_body';
    let { flags } = description;
    if (!isMember && node.parent!.type !== 'file') flags = (flags & ~Flag.Exported) | Flag.Local;
    if (isMember && !body && !keywordsOf(node).includes('external')) flags |= Flag.Abstract;
    if (node.childForFieldName('receiver')) flags |= Flag.Extension;
    if (annotationsOf(node).some((annotation) => TEST_ANNOTATION.test(annotationName(annotation)))) flags |= Flag.Test;

    const details = { kind: isMember ? 'method' : 'function', flags, parameterTypes: parameterTypesOf(node) } as const;
    const id = file.declare(node, nameIn(node), { ...description, ...details }, { scope: true });
    const typeParameters = declareTypeParameters(node, id, file);
    bindParameters(node, file);
    file.complete(id, () => ({
      signatures: [{ ...signatureOf(node, file), ...(typeParameters.length > 0 && { typeParameters }) }],
      markers: markersOf(node, file),
    }));
    declareForJava(id, node, file);
  },

  secondary_constructor(node, file) {
    const description = describe(node, node.childForFieldName('parameters')!.endIndex, file);
    const details = { ...description, kind: 'constructor', parameterTypes: parameterTypesOf(node) } as const;
    const id = file.declare(node, nameIn(node), details, { scope: true });
    bindParameters(node, file);
    file.complete(id, () => ({
      signatures: [{ parameters: parametersOf(node, file), returns: NONE }],
      markers: markersOf(node, file),
    }));
  },

  property(node, file) {
    const [type, value] = [node.childForFieldName('type'), node.childForFieldName('value')];
    const isConstant = keywordsOf(node).includes('const');
    const isShown = value && (isConstant || !type) && value.endIndex - value.startIndex <= LONGEST_CONSTANT;
    const description = describe(node, (isShown ? value : (type ?? nameIn(node))).endIndex, file);
    const isMember = node.parent!.type === 'class_body';
    const isExtension = node.childForFieldName('receiver') !== null;
    const kind = isExtension ? 'getter' : isConstant ? 'constant' : isMember ? 'property' : 'variable';
    const flags = description.flags | (type ? Flag.Annotated : 0) | (isExtension ? Flag.Extension : 0);
    const parameterTypes = isExtension ? parameterTypesOf(node) : undefined;
    const id = file.declare(node, nameIn(node), { ...description, kind, flags, parameterTypes }, { scope: true });
    const typeParameters = declareTypeParameters(node, id, file);
    bindParameters(node, file);
    const start = value ?? node.childForFieldName('delegate');
    if (start && isMember) seeConstructorParameters(start, node.parent!.parent!, file);

    file.complete(id, () => {
      const returns = propertyType(node, file);
      return {
        type: returns,
        initializer: type && value ? file.term(value) : undefined,
        signatures: isExtension ? [{ parameters: parametersOf(node, file), returns, typeParameters }] : undefined,
        markers: markersOf(node, file),
      };
    });
    declareAccessors(id, node, file);
  },

  accessor(node, file) {
    const scope = file.open(node, { scope: true });
    const held = (): TermId => file.facts.declared(scope.owner);
    file.bindName('field', held, 0, scope);
    for (const parameter of parametersIn(node)) file.bind(nameIn(parameter), held);
  },

  block(node, file) {
    if (node.parent!.type === 'class_body') seeConstructorParameters(node, node.parent!.parent!, file);
    file.open(node, { scope: true });
  },
};

function propertyType(node: Node, file: Extraction): TermId {
  const written = node.childForFieldName('type') ?? node.childForFieldName('value');
  if (written) return file.term(written);
  const delegate = node.childForFieldName('delegate');
  if (delegate) return delegatedValue(delegate, file);
  const getter = node
    .childrenForFieldName('accessors')
    .find((each) => each.childForFieldName('keyword')!.text === 'get');
  return returnedBy(getter?.childForFieldName('body'), file);
}
