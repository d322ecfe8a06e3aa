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

/** The name of the hidden field that a class pattern reads at a position. */
export function positionName(index: number): string {
  return `(${index})`;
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

/** Gives a class a hidden field for each position of its patterns: by `__match_args__`, or by its own fields' order. */
export function declarePositions(type: DeclarationId, body: Node | null, file: Extraction): void {
  const { facts } = file;
  const { signature = '', decorators = [] } = facts.declaration(type);
  const assignments = childrenOf(body).flatMap(({ firstNamedChild: each }) =>
    each?.type === 'assignment' ? each : [],
  );
  const listed = assignments.find(({ firstChild }) => firstChild!.text === '__match_args__');
  // A base may have fields that come first.
  const isRecord = signature.includes('(')
    ? /\bNamedTuple\b/.test(signature)
    : decorators.some((decorator) => /\bdataclass\b(?!.*kw_only)/.test(decorator));
  const fields = assignments.filter(
    (each) => isRecord && each.childForFieldName('type') && !/\b(?:ClassVar|KW_ONLY|kw_only|init)\b/.test(each.text),
  );
  const names = listed?.lastChild!.text.match(/\w+/g) ?? fields.map(({ firstChild }) => firstChild!.text);
  names.forEach((name, index) => {
    const details = { kind: 'field', name: positionName(index), parent: type, flags: Flag.Hidden } as const;
    file.declareOnly(body!, body!, { ...details, type: facts.member(facts.self(type), name) });
  });
}
