// The members that Lombok adds at compile time. They are no symbols: a call of an accessor is a use of its field.
import { groupBy } from '../../../model/groups.js';
import { NONE } from '../../../model/terms.js';
import type { Parameter, TermId } from '../../../model/terms.js';
import type { Extraction } from '../../shared/extraction.js';
import { capitalized, declareHidden, declareStandIn, setterName } from '../../shared/jvm/accessors.js';
import { annotationOn, baseNameOf, isStatic, isWritten, itself, optionOf } from './annotations.js';
import type { Member, Owner } from './annotations.js';
import { declareBuilders } from './builders.js';

/** For each annotation that declares the field `log`, its type. */
const LOGGERS: Readonly<Record<string, string>> = {
  Slf4j: 'org.slf4j.Logger',
  XSlf4j: 'org.slf4j.ext.XLogger',
  Log4j: 'org.apache.log4j.Logger',
  Log4j2: 'org.apache.logging.log4j.Logger',
  Log: 'java.util.logging.Logger',
  CommonsLog: 'org.apache.commons.logging.Log',
  JBossLog: 'org.jboss.logging.Logger',
  Flogger: 'com.google.common.flogger.FluentLogger',
};

/** Runs when all that is written has its terms. */
export function declareLombokMembers(file: Extraction): void {
  if (!file.text.includes('lombok.')) return;
  const declarations = file.facts.declarations.map((declaration, id): Member => ({ ...declaration, id }));
  const children = groupBy(declarations, ({ parent }) => parent);
  for (const type of declarations) {
    if (type.kind !== 'class' && type.kind !== 'enum') continue;
    const members = children.get(type.id) ?? [];
    const data = members.filter(({ kind }) => kind === 'field' || kind === 'constant' || kind === 'property');
    const owner = { type, members, fields: data.filter((field) => !isStatic(field) && !/^\d/.test(field.name)), file };
    for (const field of data) declareAccessors(field, owner);
    declareConstructors(owner);
    declareBuilders(owner, children);
    declareFieldNames(owner);
    declareLogger(owner);
  }
}

function declareAccessors(field: Member, { type, members, file }: Owner): void {
  const asks = (name: string, ...onType: string[]): boolean => {
    const written = annotationOn(field, name) ?? (isStatic(field) ? undefined : annotationOn(type, name, ...onType));
    return written !== undefined && !/\bNONE\b/.test(written);
  };
  const declare = (name: string, parameters: Parameter[], returns: TermId): void => {
    if (isWritten(members, name, parameters.length)) return;
    declareStandIn(name, type.id, field.id, () => ({ parameters, returns }), file);
  };
  const held = field.type ?? NONE;
  const name = baseNameOf(field, type);
  const isFluent =
    [field, type].map((each) => optionOf(annotationOn(each, 'Accessors'), 'fluent')).find(Boolean) === 'true';
  const isFlag = held === file.facts.builtin('$boolean');
  const named = (verb: string): string => (isFlag ? setterName(name, verb) : verb + capitalized(name));

  if (asks('Getter', 'Data', 'Value')) declare(isFluent ? name : named(isFlag ? 'is' : 'get'), [], held);
  // `lombok.config` can make every setter chain, and the result of one that does not is never used.
  if (asks('Setter', 'Data')) declare(isFluent ? name : named('set'), [{ type: held }], itself(type.id, file));
  if (asks('With')) declare(named('with'), [{ type: held }], itself(type.id, file));
}

/** A call of one leads to the class. */
function declareConstructors({ type, members, fields, file }: Owner): void {
  const isFinal = (field: Member): boolean => /\bfinal /.test(field.signature ?? '');
  const hasValue = ({ name, offset }: Member): boolean =>
    /^\s*=/.test(file.text.slice(offset + name.length, offset + name.length + 40));
  const all = fields.filter((field) => !(isFinal(field) && hasValue(field)));
  const required = fields.filter((field) => !hasValue(field) && (isFinal(field) || annotationOn(field, 'NonNull')));
  const asked: [annotation: string | undefined, fields: readonly Member[]][] = [
    [annotationOn(type, 'NoArgsConstructor'), []],
    [annotationOn(type, 'RequiredArgsConstructor'), required],
    [annotationOn(type, 'AllArgsConstructor'), all],
  ];
  const hasNone = asked.every(([annotation]) => !annotation) && !members.some(({ kind }) => kind === 'constructor');
  const whole = annotationOn(type, 'Value', 'Builder');
  if (hasNone) asked.push(whole ? [whole, all] : [annotationOn(type, 'Data'), required]);

  for (const [annotation, taken] of asked) {
    if (annotation === undefined) continue;
    const parameters = taken.map((field) => ({ type: field.type ?? NONE }));
    file.facts.declaration(declareHidden(type.name, 'constructor', type.id, file)).signatures = [
      { parameters, returns: NONE },
    ];
    const factory = optionOf(annotation, 'static(?:Name|Constructor)');
    if (!factory) continue;
    file.facts.declaration(declareHidden(factory, 'method', type.id, file)).signatures = [
      { parameters, returns: file.facts.self(type.id) },
    ];
  }
}

function declareFieldNames({ type, fields, file }: Owner): void {
  const annotation = annotationOn(type, 'FieldNameConstants');
  if (annotation === undefined) return;
  const names = declareHidden(optionOf(annotation, 'innerTypeName') ?? 'Fields', 'class', type.id, file);
  for (const field of fields) {
    const constant = file.facts.declaration(declareHidden(field.name, 'field', names, file, field.id));
    Object.assign(constant, { type: file.facts.builtin('String'), initializer: file.facts.declared(field.id) });
  }
}

function declareLogger({ type, file }: Owner): void {
  const { facts } = file;
  const logger = Object.entries(LOGGERS).find(([name]) => annotationOn(type, name))?.[1];
  if (logger === undefined) return;
  const named = logger.split('.').reduce((owner, name) => facts.member(owner, name), facts.term(['space', '']));
  facts.declaration(declareHidden('log', 'field', type.id, file)).type = facts.instance(named);
}
