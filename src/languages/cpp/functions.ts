import { Flag } from '../../model/facts.js';
import type { SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';

import type { Handlers } from '../shared/query-extractor.js';
import { childOfType } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { LONGEST_SIGNATURE } from '../shared/text.js';
import { hasSpecifier, identifierOf, spellingOf, unqualified } from './declarators.js';
import type { Declarator } from './declarators.js';
import { describe, headText, isInFunction, withTemplateHeads } from './describe.js';
import { isConstant } from './forms.js';
import { declareMacroFunction } from './macro-functions.js';
import { openQualifierBlock } from './namespaces.js';
import {
  bindParameters,
  declaratorOf,
  declareTemplateParameters,
  parameterTypesOf,
  signatureOf,
  templateHeadsOf,
} from './signatures.js';
import { sourceOf } from './source.js';
import { stateOf } from './state.js';
import { templateArguments } from './types.js';

export const functions: Handlers = {
  function(node, file) {
    const declarator = declaratorOf(node);
    // In a body, it is a macro that the parser mistook.
    if (!declarator?.name || !declarator.callable || isInFunction(node, file)) return;
    if (!declareMacroFunction(node, declarator.name, file)) declareFunction(node, declarator, file);
  },
};

/** Declares a definition or a prototype. */
export function declareFunction(node: Node, declarator: Declarator, file: Extraction): void {
  const [name, span] = [declarator.name!, withTemplateHeads(node)];
  const body = node.childForFieldName('body') ?? childOfType(node, 'try_statement');
  const isFriend = span.parent?.type === 'friend_declaration';
  if (isFriend && !body) return;
  const headEnd = (childOfType(node, 'field_initializer_list') ?? body)?.startIndex ?? node.endIndex;
  const signature = headText(span.startIndex, headEnd, file, LONGEST_SIGNATURE);
  if (/=\s*delete$/.test(signature)) return file.claim(identifierOf(name));
  const flags = flagsOf(node, body !== undefined, signature, file);
  const details = describe(span, file, flags);
  const heads = templateHeadsOf(node);
  const block = openQualifierBlock(span, name, heads, file);
  const parent = isFriend ? file.enclosing(span, ({ kind }) => kind === 'namespace') : file.ownerAt(span);
  const spelling = spellingOf(name, file);
  const id = file.declareOnly(span, identifierOf(name), {
    ...details,
    // Whether a member is offered is said where its class declares it.
    ...(block !== undefined && { flags: details.flags & ~Flag.Exported }),
    kind: kindOf(spelling, block !== undefined || stateOf(file).access.has(parent) ? parent : NONE, file),
    name: spelling,
    parent,
    signature,
    ...(!sourceOf(file).isC && { parameterTypes: parameterTypesOf(declarator.callable, file) }),
  });
  // `int f(), g();`
  const isShared = !body && node.childrenForFieldName('declarator').length > 1;
  file.open(isShared ? declarator.node : span, { owner: id, scope: true });
  for (const identifier of [identifierOf(name), identifierOf(name).lastChild]) if (identifier) file.claim(identifier);
  if (body && details.flags & Flag.Inactive && file.facts.declaration(id).kind === 'function') {
    const { inactiveFunctions } = stateOf(file);
    inactiveFunctions.set(spelling, [...(inactiveFunctions.get(spelling) ?? []), id]);
  }
  if (isConstant(declarator.callable)) stateOf(file).constantMethods.add(id);
  const list = declarator.callable?.childForFieldName('parameters');
  const typeParameters = declareTemplateParameters(heads.at(-1), id, file, list);
  if (body) bindParameters(list, file);
  file.complete(id, () => ({
    signatures: [{ ...signatureOf(node, declarator, file), ...(typeParameters.length > 0 && { typeParameters }) }],
    ...(unqualified(name).type.startsWith('template_') && {
      initializer: file.facts.term(['tuple', templateArguments(name, file)]),
    }),
  }));
}

function flagsOf(node: Node, hasBody: boolean, signature: string, file: Extraction): number {
  const flags = hasSpecifier(node, 'static', file) ? Flag.Static : 0;
  if (hasBody || /=\s*default$/.test(signature)) return flags;
  return flags | (/=\s*0$/.test(signature) ? Flag.Abstract : Flag.Prototype);
}

function kindOf(name: string, owner: DeclarationId, file: Extraction): SymbolKind {
  if (owner === NONE) return 'function';
  const { kind, name: ownerName } = file.facts.declaration(owner);
  if (ownerName === name) return 'constructor';
  return kind === 'block' && namesNamespace(ownerName, file) ? 'function' : 'method';
}

/** One file cannot tell for sure. Classes in lower case give themselves away by a definition or a constructor. */
function namesNamespace(qualifier: string, file: Extraction): boolean {
  if (!/^[a-z]\w*$/.test(qualifier)) return false;
  const signs = [
    `class ${qualifier}`,
    `struct ${qualifier}`,
    `${qualifier}<`,
    `${qualifier}::${qualifier}`,
    `${qualifier}::~`,
  ];
  return !signs.some((sign) => file.text.includes(sign));
}
