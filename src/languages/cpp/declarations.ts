import { Flag } from '../../model/facts.js';
import type { DeclarationId } from '../../model/terms.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { referToConstruction } from './constructions.js';
import { declaratorsOf, hasSpecifier, identifierOf, spellingOf } from './declarators.js';
import type { Declarator } from './declarators.js';
import { describe, headText, isInFunction, withTemplateHeads } from './describe.js';
import { declareFunction } from './functions.js';
import { bindVariables, variableType } from './locals.js';
import { openQualifierBlock } from './namespaces.js';
import { declareTemplateParameters, templateHeadsOf } from './signatures.js';
import { stateOf } from './state.js';
import { declaredType } from './types.js';

const LONGEST_SHOWN_VALUE = 60;

export const declarations: Handlers = {
  declaration(node, file) {
    if (node.type === 'declaration' && isInFunction(node, file)) return bindVariables(node, file);
    for (const declarator of declaratorsOf(node)) {
      if (!declarator.name) continue;
      // `static DEFINE_LOCK(name);` has no type, as only a member may.
      if (!node.childForFieldName('type') && !stateOf(file).access.has(file.ownerAt(node))) continue;
      if (declarator.isFunction) declareFunction(node, declarator, file);
      else declareVariable(node, declarator, file);
    }
  },

  typedef(node, file) {
    const type = node.childForFieldName('type');
    const declarators = declaratorsOf(node);
    const tag = type && /^(?:struct|class|union|enum)_/.test(type.type) ? type.childForFieldName('name') : undefined;
    // A struct's own name needs no second symbol, and one without a tag takes the first plain name.
    const own = tag === null ? declarators.find((one) => one.node.type === 'type_identifier')?.name : tag;
    for (const declarator of declarators) {
      const { name } = declarator;
      if (!name) continue;
      file.claim(name);
      if (own && file.textOf(name) === file.textOf(own)) continue;
      const signature = signatureWithoutBody(node, node.endIndex, file);
      const id = declareAround(node, name, { ...describe(node, file), kind: 'type', signature }, file);
      file.complete(id, () => ({ type: declaredType(node, declarator, file) }));
    }
  },

  alias(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const span = withTemplateHeads(node);
    const signature = headText(span.startIndex, span.endIndex, file);
    const id = file.declare(span, name, { ...describe(span, file), kind: 'type', signature });
    declareTemplateParameters(templateHeadsOf(node).at(-1), id, file);
    file.complete(id, () => ({ type: file.fieldTerm(node, 'type') }));
  },
};

function declareVariable(node: Node, declarator: Declarator, file: Extraction): void {
  const [name, span] = [declarator.name!, withTemplateHeads(node)];
  const isAnnounced = hasSpecifier(node, 'extern', file) && !declarator.value;
  const flags = (hasSpecifier(node, 'static', file) ? Flag.Static : 0) | (isAnnounced ? Flag.Prototype : 0);
  const details = describe(
    span,
    file,
    flags | Flag.Annotated | (declarator.node.text.startsWith('&') ? Flag.Borrowed : 0),
  );
  const heads = templateHeadsOf(node);
  const isMember =
    openQualifierBlock(span, name, heads, file) !== undefined || stateOf(file).access.has(file.ownerAt(span));
  const isConstant =
    hasSpecifier(node, 'constexpr', file) || (hasSpecifier(node, 'const', file) && declarator.pointers === 0);
  const value = declarator.value ?? node.childForFieldName('default_value');
  const isLong = value && value.endIndex - value.startIndex > LONGEST_SHOWN_VALUE;
  const signature = signatureWithoutBody(span, isLong ? value.startIndex : span.endIndex, file);
  const kind = isMember ? 'field' : isConstant ? 'constant' : 'variable';
  const id = declareAround(
    span,
    identifierOf(name),
    { ...details, kind, name: spellingOf(name, file), signature },
    file,
  );
  file.claim(identifierOf(name));
  declareTemplateParameters(heads.at(-1), id, file);
  file.complete(id, () => ({ type: variableType(node, declarator, file) }));
  file.later(() => referToConstruction(node, declarator, file));
}

/** The name owns the whole statement, unless that also defines a struct or declares other names. */
function declareAround(node: Node, name: Node, details: DeclarationDetails, file: Extraction): DeclarationId {
  const isShared = node.childrenForFieldName('declarator').length > 1 || bodyIn(node) !== undefined;
  return isShared ? file.declareOnly(node, name, details) : file.declare(node, name, details);
}

function bodyIn(declaration: Node): Node | undefined {
  return declaration.childForFieldName('type')?.childForFieldName('body') ?? undefined;
}

function signatureWithoutBody(node: Node, end: number, file: Extraction): string {
  const body = bodyIn(node);
  if (!body) return headText(node.startIndex, end, file);
  return `${headText(node.startIndex, body.startIndex, file)} {…} ${headText(body.endIndex, end, file)}`;
}
