// In JavaScript, types in doc comments count as annotations. They are put into the tree where annotations would stand.
import type * as ast from 'oxc-parser';
import { annotation, describedType, templates } from '../syntax/jsdoc-nodes.js';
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

export function annotateFunction(walk: Walk, node: FunctionNode, docAt: number): void {
  const tags = tagsBefore(walk, docAt);
  if (walk.docs.size === 0) return;
  const documented = tags.filter(({ tag, name }) => tag === 'param' && !name.includes('.'));
  node.params.forEach((parameter, index) => {
    const target = parameterTarget(parameter);
    const named = target.type === 'RestElement' ? target.argument : target;
    const tag = named.type === 'Identifier' ? documented.find(({ name }) => name === named.name) : documented[index];
    const type = tag ? describedType(tag, tags) : documentedType(walk, parameter.start);
    if (type) Object.assign(target, { typeAnnotation: target.typeAnnotation ?? annotation(type), optional: true });
  });
  const result = tags.find(({ tag }) => tag === 'returns');
  node.returnType ??= annotation(result && parseType(result));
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
