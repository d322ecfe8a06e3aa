import { Flag } from '../../../model/facts.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Extraction } from '../../shared/extraction.js';
import type { NewDeclaration } from '../../shared/facts-builder.js';

/** A declaration of the file, with its place among them. */
export type Member = NewDeclaration & { id: DeclarationId };

/** A class as it is written. */
export interface Owner {
  type: Member;
  members: readonly Member[];
  /** Those of its instances. */
  fields: readonly Member[];
  file: Extraction;
}

/** The first annotation with one of the simple names, as written. */
export function annotationOn({ decorators }: NewDeclaration, ...names: string[]): string | undefined {
  return decorators?.find((written) => names.includes(written.split('(')[0]!.split('.').at(-1)!.trim()));
}

/** The value of `name = "text"` or `name = true`. */
export function optionOf(annotation: string | undefined, name: string): string | undefined {
  return new RegExp(String.raw`\b${name}\s*=\s*\{?\s*"?(\w*)`).exec(annotation ?? '')?.[1];
}

export function isStatic({ flags }: NewDeclaration): boolean {
  return (flags & Flag.Static) !== 0;
}

/** Lombok leaves out a method that is already written with as many parameters. */
export function isWritten(members: readonly Member[], name: string, parameterCount: number): boolean {
  return members.some((each) => each.name === name && each.signatures?.[0]?.parameters.length === parameterCount);
}

/** What a method gives that hands back the object that it was called on. */
export function itself(type: DeclarationId, file: Extraction): TermId {
  return file.facts.term(['receiver', type]);
}

/** The name of a field without the prefix that `@Accessors` names. */
export function baseNameOf(field: Member, type: Member): string {
  const prefix = optionOf(annotationOn(field, 'Accessors') ?? annotationOn(type, 'Accessors'), 'prefix') ?? '';
  const rest = field.name.slice(prefix.length);
  return prefix !== '' && field.name.startsWith(prefix) ? rest.charAt(0).toLowerCase() + rest.slice(1) : field.name;
}
