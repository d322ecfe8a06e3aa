import { Flag } from '../../../model/facts.js';
import type { DeclarationId, Signature } from '../../../model/terms.js';
import type { Extraction } from '../extraction.js';

const IS_FLAG = /^is(?=\P{Ll})/u;

export function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** `isOpen` is its own getter, and `setOpen` its setter. */
export function getterName(property: string): string {
  return IS_FLAG.test(property) ? property : `get${capitalized(property)}`;
}

export function setterName(property: string, verb = 'set'): string {
  return verb + capitalized(property.replace(IS_FLAG, ''));
}

/** The names that a generated accessor of a field may have. */
export function accessorNames(field: string): string[] {
  const stems = new Set([field, field.replace(IS_FLAG, ''), field.replace(/^(?:_|[a-z](?=[A-Z]))/, '')]);
  return [...stems].flatMap((stem) => ['get', 'is', 'set', 'with'].map((verb) => verb + capitalized(stem)));
}

/** The names under which Kotlin reads or writes through a method: `getURLPath` is `urlPath`. */
export function propertyNames(method: string): string[] {
  const stem = /^[gs]et(\P{Ll}.*)/u.exec(method)?.[1];
  if (stem === undefined) return [];
  const name = stem.replace(/^\p{Lu}+(?!\p{Ll})|^\p{Lu}/u, (capitals) => capitals.toLowerCase());
  return method.startsWith('set') ? [name, `is${stem}`] : [name];
}

/** Declares a method, or without a signature a field, that is not written and whose uses count for `written`. */
export function declareStandIn(
  name: string,
  parent: DeclarationId,
  written: DeclarationId,
  signature: (() => Signature) | undefined,
  file: Extraction,
): void {
  const initializer = file.facts.declared(written);
  const id = declareHidden(name, signature ? 'method' : 'field', parent, file, written);
  file.complete(id, () =>
    signature ? { initializer, signatures: [signature()] } : { initializer, type: initializer },
  );
}

/** It takes its place from the declaration `at`. */
export function declareHidden(
  name: string,
  kind: 'class' | 'constructor' | 'method' | 'field',
  parent: DeclarationId,
  file: Extraction,
  at = parent,
): DeclarationId {
  const { line, offset } = file.facts.declaration(at);
  return file.facts.declare({ name, kind, parent, flags: Flag.Hidden, line, offset, startLine: line, endLine: line });
}
