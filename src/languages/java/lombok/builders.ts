import { NONE } from '../../../model/terms.js';
import type { DeclarationId, Parameter, TermId } from '../../../model/terms.js';
import { capitalized, declareHidden, declareStandIn } from '../../shared/jvm/accessors.js';
import { typeNamedBy } from '../../shared/members.js';
import { annotationOn, baseNameOf, isWritten, itself, optionOf } from './annotations.js';
import type { Member, Owner } from './annotations.js';

type Children = ReadonlyMap<DeclarationId, readonly Member[]>;

/** `@Builder` may stand on the class, on a constructor or on a method. */
export function declareBuilders(owner: Owner, children: Children): void {
  for (const annotated of [owner.type, ...owner.members.filter(({ signatures }) => signatures)]) {
    const annotation = annotationOn(annotated, 'Builder', 'SuperBuilder');
    if (annotation !== undefined) declareBuilder(annotated, annotation, owner, children);
  }
}

function declareBuilder(annotated: Member, annotation: string, owner: Owner, children: Children): void {
  const { type, members, fields, file } = owner;
  const { facts } = file;
  const name = optionOf(annotation, 'builderClassName') || `${type.name}Builder`;
  // A class of that name is filled in.
  const written = members.find((member) => member.kind === 'class' && member.name === name);
  const builder = written?.id ?? declareHidden(name, 'class', type.id, file);
  const method = (
    parent: DeclarationId,
    called: string,
    parameters: Parameter[],
    returns: TermId,
    standsFor?: Member,
  ): void => {
    if (isWritten(children.get(parent) ?? [], called, parameters.length)) return;
    if (standsFor) declareStandIn(called, parent, standsFor.id, () => ({ parameters, returns }), file);
    else facts.declaration(declareHidden(called, 'method', parent, file)).signatures = [{ parameters, returns }];
  };

  const isMethod = annotated.kind === 'method';
  const built = isMethod ? annotated.signatures![0]!.returns : facts.self(type.id);
  method(type.id, optionOf(annotation, 'builderMethodName') ?? 'builder', [], facts.self(builder));
  if (optionOf(annotation, 'toBuilder') === 'true') method(type.id, 'toBuilder', [], facts.self(builder));
  method(builder, optionOf(annotation, 'buildMethodName') ?? 'build', [], built);
  if (annotation.includes('SuperBuilder') && !written) facts.declaration(builder).bases = inheritedBuilder(owner);

  const prefix = optionOf(annotation, 'setterPrefix');
  const setter = (stem: string, parameter: Parameter, field?: Member): void =>
    method(builder, prefix ? prefix + capitalized(stem) : stem, [parameter], itself(builder, file), field);
  if (annotated !== type) {
    for (const { name: stem = '', type: taken } of annotated.signatures![0]!.parameters) {
      setter(stem, { type: taken }, isMethod ? undefined : fields.find((field) => field.name === stem));
    }
    return;
  }
  for (const field of fields) {
    const stem = baseNameOf(field, type);
    setter(stem, { type: field.type ?? NONE }, field);
    const singular = annotationOn(field, 'Singular');
    if (singular === undefined) continue;
    const any: Parameter = { type: NONE, variadic: true };
    setter(/"(\w+)"/.exec(singular)?.[1] ?? singularOf(stem), any, field);
    method(builder, `clear${capitalized(stem)}`, [any], itself(builder, file), field);
  }
}

function inheritedBuilder({ type, file }: Owner): TermId[] {
  const base = typeNamedBy(type.bases?.[0] ?? NONE, file);
  const term = /\bextends /.test(type.signature ?? '') ? file.facts.terms[base] : undefined;
  const name = term?.[0] === 'name' ? term[1] : term?.[0] === 'member' ? term[2] : undefined;
  return name === undefined ? [] : [file.facts.instance(file.facts.member(base, `${name}Builder`, 'type'))];
}

/** Lombok asks for the name where it cannot tell, so the regular plurals are enough. */
function singularOf(plural: string): string {
  return plural.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|s$/, '');
}
