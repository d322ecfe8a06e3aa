// What the compiler adds so that Java can use Kotlin. Each is a hidden member that stands for what is written.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import { declareStandIn, getterName, setterName } from '../shared/jvm/accessors.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationName, annotationsOf, keywordsOf } from './modifiers.js';

/** Declarations at the top level wait for the class of their file. */
const atTopLevel = perFile((): ((fileClass: DeclarationId) => void)[] => []);

/** `Stock.kt` is the class `StockKt`, unless it says otherwise. */
export function declareFileClass(defaultName: string, root: Node, file: Extraction): void {
  if (atTopLevel(file).length === 0) return;
  const annotations = root.children.flatMap((child) => (child.type === 'file_annotations' ? child.children : []));
  const name = jvmName(annotations) ?? defaultName;
  const id = file.declareOnly(root, root, { kind: 'class', name, parent: NONE, flags: Flag.Hidden | Flag.Partial });
  for (const declare of atTopLevel(file)) declare(id);
}

export function declareForJava(id: DeclarationId, node: Node, file: Extraction): void {
  const declaration = file.facts.declaration(id);
  const name = jvmName(annotationsOf(node)) ?? declaration.name;
  forEachOwner(id, node, file, (parent) => {
    if (parent === declaration.parent && name === declaration.name) return;
    declareStandIn(name, parent, id, () => declaration.signatures![0]!, file);
  });
}

export function declareAccessors(id: DeclarationId, node: Node, file: Extraction): void {
  const declaration = file.facts.declaration(id);
  const { name } = declaration;
  const type = file.facts.declared(id);
  const annotations = annotationsOf(node);
  const isField = declaration.kind === 'constant' || annotations.some((each) => annotationName(each) === 'JvmField');
  const signature = (isSetter: boolean) => (): Signature => ({
    parameters: [...(declaration.signatures?.[0]?.parameters ?? []), ...(isSetter ? [{ type }] : [])],
    returns: isSetter ? file.facts.builtin('$void') : type,
  });
  forEachOwner(id, node, file, (parent) => {
    if (isField) return void (parent !== declaration.parent && declareStandIn(name, parent, id, undefined, file));
    declareStandIn(jvmName(annotations, 'get') ?? getterName(name), parent, id, signature(false), file);
    if (node.childForFieldName('keyword')!.text !== 'var') return;
    declareStandIn(jvmName(annotations, 'set') ?? setterName(name), parent, id, signature(true), file);
  });
}

/** The classes in which Java finds a declaration: its own, and for what is static in a companion, the one around that. */
function forEachOwner(id: DeclarationId, node: Node, file: Extraction, declare: (owner: DeclarationId) => void): void {
  const { parent, visibility, flags, kind } = file.facts.declaration(id);
  if (visibility === 'private' || flags & Flag.Local) return;
  if (parent === NONE) return void atTopLevel(file).push(declare);
  declare(parent);
  const isStatic =
    kind === 'constant' || annotationsOf(node).some((each) => /^Jvm(?:Static|Field)$/.test(annotationName(each)));
  if (isStatic && keywordsOf(node.parent!.parent!).includes('companion'))
    declare(file.facts.declaration(parent).parent);
}

function jvmName(annotations: readonly Node[], target?: string): string | undefined {
  const named = annotations.find(
    (each) =>
      each.type === 'annotation' &&
      annotationName(each) === 'JvmName' &&
      (target === undefined || each.childForFieldName('target')?.text === target),
  );
  return named?.descendantsOfType('string_content')[0]?.text;
}
