import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { oneLine, tidyDoc } from '../shared/text.js';
import { annotationOf } from './annotations.js';
import { bodyOwnerOf, localScopeOf, stateOf } from './state.js';

/** A `def` or `class`, with what stands around it. */
export interface Definition {
  node: Node;
  name: Node;
  body: Node | null;
  /** With its decorators. */
  whole: Node;
  decorators: Node[];
  /** The last name of each decorator: `fixture` for `@pytest.fixture(scope="module")`. */
  decoratorNames: string[];
  parent: DeclarationId;
}

export function definitionAt(node: Node, file: Extraction): Definition | undefined {
  const name = node.childForFieldName('name');
  if (!name) return undefined;
  const outer = node.parent;
  const whole = outer?.type === 'decorated_definition' ? outer : node;
  const decorators =
    whole === node
      ? []
      : childrenOf(whole).flatMap((child) => (child.type === 'decorator' ? (child.firstNamedChild ?? []) : []));
  const decoratorNames = decorators.map((decorator) => /(\w+)\s*(?:\(|$)/.exec(file.textOf(decorator))?.[1] ?? '');
  return {
    node,
    name,
    body: node.childForFieldName('body'),
    whole,
    decorators,
    decoratorNames,
    parent: bodyOwnerOf(whole, file),
  };
}

export function signatureText({ node, body }: Definition, file: Extraction): string {
  const colon = node.children.findLast((child) => child.type === ':');
  return file.headOf(node, colon ?? body);
}

/** Declares a function or class, and binds its name if it is local. */
export function declareDefinition(
  definition: Definition,
  details: Pick<DeclarationDetails, 'kind' | 'flags'>,
  file: Extraction,
): DeclarationId {
  const { name, whole, decorators, parent } = definition;
  const text = file.textOf(name);
  const scope = localScopeOf(whole, file);
  const { flags, visibility } = accessOf(text, scope !== undefined);
  const rank = scope || details.kind === 'setter' ? 0 : settleRivals(definition, file);
  const { conditional } = file.regions.at(whole.startIndex);
  const id = file.declare(
    whole,
    name,
    {
      kind: details.kind,
      parent,
      flags: flags | rank | (details.flags ?? 0),
      visibility,
      signature: signatureText(definition, file),
      doc: docstringOf(definition.body, file),
      decorators: decorators.length > 0 ? decorators.map((decorator) => oneLine(file.textOf(decorator))) : undefined,
    },
    { scope: details.kind !== 'class' },
  );
  // Decorators run in the branch that the definition stands in.
  if (conditional) for (const decorator of decorators) file.open(decorator, { conditional });
  if (decorators.length > 0)
    file.complete(id, () => ({ markers: decorators.map((decorator) => file.term(decorator)) }));
  if (scope)
    file.bindName(text, file.facts.declared(id), scope.locals?.has(text) ? whole.endIndex : scope.start, scope);
  stateOf(file).definitions.set(`${parent} ${text}`, id);
  return id;
}

/**
 * A definition replaces an earlier one of its name. In a branch it is only a fallback, as after `except ImportError`
 * or in the `else` of `if TYPE_CHECKING`, and an earlier import comes first.
 */
function settleRivals({ name, whole, parent }: Definition, file: Extraction): number {
  const text = file.textOf(name);
  if (file.regions.at(whole.startIndex).conditional) {
    const isFallback = file.facts.aliases.some((alias) => alias.name === text && alias.scope === parent);
    return Flag.Alternative | (isFallback ? Flag.Inactive : 0);
  }
  const earlier = file.facts.declarations[stateOf(file).definitions.get(`${parent} ${text}`) ?? NONE];
  // A decorated one may have been registered, as with `singledispatch`.
  if (earlier && !earlier.decorators) earlier.flags |= Flag.Inactive;
  return 0;
}

export function accessOf(name: string, isLocal: boolean): Pick<DeclarationDetails, 'visibility'> & { flags: number } {
  if (isLocal) return { flags: Flag.Local };
  if (!name.startsWith('_') || name.endsWith('__')) return { flags: Flag.Exported };
  return { flags: 0, visibility: name.startsWith('__') ? 'private' : 'internal' };
}

export function docstringOf(body: Node | null, file: Extraction): string | undefined {
  let first = body?.firstNamedChild;
  while (first?.isExtra) first = first.nextNamedSibling;
  return stringStatementText(first, file);
}

export function stringStatementText(statement: Node | null | undefined, file: Extraction): string | undefined {
  const string = statement?.type === 'expression_statement' ? statement.firstNamedChild : undefined;
  return string?.type === 'string' ? tidyDoc(stringContent(string, file)) : undefined;
}

export function stringContent(string: Node, file: Extraction): string {
  const text = file.textOf(string);
  const [opening = '', quotes = ''] = /^[a-z]*("""|'''|"|')/i.exec(text) ?? [];
  return text.slice(opening.length, text.length - quotes.length);
}

/** Declares the parameters in `[T: Bound]`, and each `TypeVar` that the head mentions and no class around it has. */
export function declareTypeParameters(
  node: Node,
  head: string,
  owner: DeclarationId,
  file: Extraction,
): DeclarationId[] {
  const { typeVariables, definitions } = stateOf(file);
  const bounds = new Map<string, Node | undefined>();
  for (const parameter of childrenOf(node.childForFieldName('type_parameters'))) {
    const [name, bound] =
      parameter.firstNamedChild?.type === 'constrained_type' ? childrenOf(parameter.firstNamedChild) : [parameter];
    if (name) bounds.set(file.textOf(name), bound);
  }
  const parent = file.facts.declaration(owner).parent;
  for (const [word] of typeVariables.size > 0 ? head.matchAll(/\w+/g) : []) {
    const inherited = file.facts.declarations[definitions.get(`${parent} ${word}`) ?? -1];
    if (typeVariables.has(word) && inherited?.kind !== 'typeParameter') bounds.set(word, typeVariables.get(word));
  }
  return [...bounds].map(([name, bound]) => {
    const id = file.declareOnly(node, node, { kind: 'typeParameter', name, parent: owner });
    if (bound) file.complete(id, () => ({ type: annotationOf(bound, file) }));
    definitions.set(`${owner} ${name}`, id);
    return id;
  });
}
