// Builds the nodes that TypeScript's syntax would give for what doc comments say.
import type * as ast from 'oxc-parser';
import { isDocComment } from './doc-comments.js';
import { parseFragment } from './fragments.js';
import { parseType, typedTags, withoutMargin } from './jsdoc-types.js';
import type { TypedTag } from './jsdoc-types.js';

export function annotation(type: ast.TSType | undefined): ast.TSTypeAnnotation | null {
  return type ? { type: 'TSTypeAnnotation', typeAnnotation: type, start: type.start, end: type.end } : null;
}

function identifier({ nameOffset }: TypedTag, name: string): { type: 'Identifier'; name: string } & ast.Span {
  return { type: 'Identifier', name, start: nameOffset, end: nameOffset + name.length };
}

function spanOf(tag: TypedTag): ast.Span {
  return { start: tag.typeOffset - 1, end: tag.nameOffset + tag.name.length };
}

export function templates(tags: readonly TypedTag[]): ast.TSTypeParameterDeclaration | null {
  const params = tags
    .filter(({ tag }) => tag === 'template')
    .flatMap((tag) =>
      tag.name.split(',').map((name) => {
        const parameter = { type: 'TSTypeParameter', name: identifier(tag, name.trim()), constraint: parseType(tag) };
        return parameter as ast.TSTypeParameter;
      }),
    );
  return params.length > 0 ? { type: 'TSTypeParameterDeclaration', params, start: 0, end: 0 } : null;
}

/** The type of a tag. That of `@param {Object} options` is made of the tags for `options.name`. */
export function describedType(tag: TypedTag, all: readonly TypedTag[]): ast.TSType | undefined {
  const prefix = `${tag.name}.`;
  const parts = all.flatMap((each) =>
    each.tag === tag.tag && each.name.startsWith(prefix)
      ? { ...each, name: each.name.slice(prefix.length), nameOffset: each.nameOffset + prefix.length }
      : [],
  );
  return parts.length > 0 ? objectType(parts) : parseType(tag);
}

function objectType(tags: readonly TypedTag[]): ast.TSTypeLiteral {
  const members = tags
    .filter(({ name }) => name !== '' && !name.includes('.'))
    .map((tag) => {
      const typeAnnotation = annotation(describedType(tag, tags));
      const member = { type: 'TSPropertySignature', key: identifier(tag, tag.name), typeAnnotation, ...spanOf(tag) };
      return member as ast.TSPropertySignature;
    });
  return { type: 'TSTypeLiteral', members, start: spanOf(tags[0]!).start, end: spanOf(tags.at(-1)!).end };
}

function callbackType(head: TypedTag, tags: readonly TypedTag[]): ast.TSFunctionType {
  const params = tags
    .filter(({ tag, name }) => tag === 'param' && !name.includes('.'))
    .map((tag) => ({ ...identifier(tag, tag.name), typeAnnotation: annotation(describedType(tag, tags)) }));
  const result = tags.find(({ tag }) => tag === 'returns');
  const returnType = annotation(result && parseType(result));
  return { type: 'TSFunctionType', params, returnType, ...spanOf(head) } as ast.TSFunctionType;
}

/** The imports and exported type aliases that `@import`, `@typedef` and `@callback` amount to. */
export function documentedStatements(comments: readonly ast.Comment[]): ast.Statement[] {
  return comments
    .filter((comment) => isDocComment(comment) && /@(?:import|typedef|callback)\b/.test(comment.value))
    .flatMap((comment) => [...importsIn(comment), ...aliasesIn(comment)]);
}

function importsIn({ value, start }: ast.Comment): ast.Statement[] {
  const imports = withoutMargin(value).matchAll(/(?<=@)import\s[^@]*?from\s*(["']).*?\1/g);
  return [...imports].flatMap((match) => parseFragment('', match[0], '', start + 2 + match.index) ?? []);
}

function aliasesIn(comment: ast.Comment): ast.Statement[] {
  const tags = typedTags(comment);
  const heads = tags.filter(({ tag, name }) => (tag === 'typedef' || tag === 'callback') && name !== '');
  return heads.flatMap((head, index) => {
    const next = heads[index + 1];
    const own = tags.slice(tags.indexOf(head) + 1, next && tags.indexOf(next));
    const properties = own.filter(({ tag }) => tag === 'property');
    const body =
      head.tag === 'callback'
        ? callbackType(head, own)
        : properties.length > 0
          ? objectType(properties)
          : parseType(head);
    if (!body) return [];
    const span = { start: head.start, end: spanOf(own.at(-1) ?? head).end };
    const id = identifier(head, head.name);
    const declaration = {
      type: 'TSTypeAliasDeclaration',
      id,
      typeParameters: templates(tags),
      typeAnnotation: body,
      ...span,
    };
    return {
      type: 'ExportNamedDeclaration',
      declaration,
      specifiers: [],
      source: null,
      ...span,
    } as unknown as ast.Statement;
  });
}

/** Turns each parenthesised expression that a `@type` comment stands before into a cast. */
export function applyCasts(text: string, body: readonly ast.Statement[], docs: ReadonlyMap<number, ast.Comment>): void {
  for (const [offset, comment] of docs) {
    const tag = text[offset] === '(' ? typedTags(comment).find((each) => each.tag === 'type') : undefined;
    const node = tag && nodeInParentheses(body, offset);
    if (!node || !/Expression$|^Identifier$/.test(node.type) || !/^\s*\)/.test(text.slice(node.end, node.end + 80)))
      continue;
    if (/^\s*\)\s*(?:=>|\{)/.test(text.slice(node.end, node.end + 80))) continue;
    const typeAnnotation = parseType(tag) ?? { type: 'TSAnyKeyword' };
    Object.assign(node, { type: 'TSAsExpression', expression: { ...node }, typeAnnotation });
  }
}

/** The outermost node that starts first after the parenthesis at `offset`. */
function nodeInParentheses(tree: object, offset: number): ast.Node | undefined {
  let nearest: ast.Node | undefined;
  for (const child of Object.values(tree).flat() as (ast.Node | null | undefined)[]) {
    if (typeof child?.end !== 'number' || child.end <= offset) continue;
    if (!nearest || child.start < nearest.start) nearest = child;
  }
  return nearest && nearest.start <= offset ? nodeInParentheses(nearest, offset) : nearest;
}
