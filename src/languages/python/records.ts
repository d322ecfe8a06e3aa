import { Flag } from '../../model/facts.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';

// Classes whose bases give their fields a special meaning: enums, named tuples and typed dictionaries.

/** The name of the hidden field that `value["key"]` reads. */
export function keyName(key: string): string {
  return `[${key}]`;
}

/** Whether a name that a class's body assigns is an instance of that class. */
export function isEnumMember(field: DeclarationId, file: Extraction): boolean {
  const { name, parent } = file.facts.declaration(field);
  return (
    !name.startsWith('_') && /\(.*(Enum|\b(Int)?Flag|Choices)[,)]/.test(file.facts.declaration(parent).signature ?? '')
  );
}

/** Lets the fields of a named tuple be read by position, and those of a typed dictionary by key. */
export function declareItems(type: DeclarationId, body: Node | null, file: Extraction): void {
  const base = /\(.*\b(NamedTuple|TypedDict)\b/.exec(file.facts.declaration(type).signature ?? '')?.[1];
  if (!base) return;
  const annotations = childrenOf(body).flatMap((each) => each.firstNamedChild?.childForFieldName('type') ?? []);
  annotations.forEach((annotation, index) => {
    const field = annotation.parent!;
    const name = base === 'NamedTuple' ? String(index) : keyName(field.firstChild!.text);
    const id = file.declareOnly(field, field, { kind: 'field', name, parent: type, flags: Flag.Hidden });
    file.complete(id, () => ({ type: annotationOf(annotation, file) }));
  });
}
