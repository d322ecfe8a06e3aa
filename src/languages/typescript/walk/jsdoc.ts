// In JavaScript, types in doc comments count as annotations. They are put into the tree where annotations would stand.
import type * as ast from 'oxc-parser';
import { parseType, typedTags } from '../syntax/jsdoc-types.js';
import type { TypedTag } from '../syntax/jsdoc-types.js';
import type { FunctionNode } from '../syntax/nodes.js';
import { parameterTarget } from './signatures.js';
import type { Walk } from './walk.js';

function tagsBefore(walk: Walk, offset: number): TypedTag[] {
  const comment = walk.isJavaScript ? walk.docs.get(offset) : undefined;
  const tags = comment ? typedTags(comment) : [];
  return tags.some(({ tag }) => tag === 'typedef' || tag === 'callback') ? [] : tags;
}

/** The type that `@type` gives to the code at `offset`. */
export function documentedType(walk: Walk, offset: number): ast.TSType | undefined {
  if (!walk.isJavaScript) return undefined;
  const found = tagsBefore(walk, offset).find(({ tag }) => tag === 'type');
  return found && parseType(found);
}

function annotation(tag: TypedTag | undefined): ast.TSTypeAnnotation | null {
  const type = tag && parseType(tag);
  return type ? { type: 'TSTypeAnnotation', typeAnnotation: type, start: type.start, end: type.end } : null;
}

export function annotateFunction(walk: Walk, node: FunctionNode, docAt: number): void {
  const tags = tagsBefore(walk, docAt);
  if (tags.length === 0) return;
  const documented = tags.filter(({ tag, name }) => tag === 'param' && !name.includes('.'));
  node.params.forEach((parameter, index) => {
    const target = parameterTarget(parameter);
    const named = target.type === 'RestElement' ? target.argument : target;
    const tag = named.type === 'Identifier' ? documented.find(({ name }) => name === named.name) : documented[index];
    Object.assign(target, { typeAnnotation: target.typeAnnotation ?? annotation(tag), optional: true });
  });
  node.returnType ??= annotation(tags.find(({ tag }) => tag === 'returns'));
  node.typeParameters ??= templates(tags);
}

export function annotateClass(walk: Walk, node: ast.Class, docAt: number): void {
  const tags = tagsBefore(walk, docAt);
  node.typeParameters ??= templates(tags);
  for (const tag of tags) {
    const type = tag.tag === 'extends' || tag.tag === 'implements' ? parseType(tag) : undefined;
    if (type?.type !== 'TSTypeReference') continue;
    if (tag.tag === 'extends') node.superTypeArguments ??= type.typeArguments;
    else {
      const expression = type.typeName as ast.IdentifierReference;
      node.implements = [...(node.implements ?? []), { ...type, type: 'TSClassImplements', expression }];
    }
  }
}

export function templates(tags: readonly TypedTag[]): ast.TSTypeParameterDeclaration | null {
  const params = tags
    .filter(({ tag }) => tag === 'template')
    .flatMap((tag) =>
      tag.name.split(',').map((name): ast.TSTypeParameter => {
        const span = { start: tag.nameOffset, end: tag.nameOffset };
        const modifiers = { in: false, out: false, const: false };
        const constraint = parseType(tag) ?? null;
        return {
          type: 'TSTypeParameter',
          name: { type: 'Identifier', name: name.trim(), ...span },
          constraint,
          default: null,
          ...modifiers,
          ...span,
        };
      }),
    );
  return params.length > 0 ? { type: 'TSTypeParameterDeclaration', params, start: 0, end: 0 } : null;
}
