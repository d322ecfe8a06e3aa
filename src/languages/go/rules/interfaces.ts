import { Flag } from '../../../model/facts.js';
import { groupBy } from '../../../model/groups.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import { libraryMethodsOf } from '../../../resolve/core/library.js';
import type { Conformance, Relation } from '../../../resolve/core/profile.js';
import type { Found, Instance, Known } from '../../../resolve/core/values.js';
import { blocksOf } from '../../../resolve/types/blocks.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { overloadsOfFunction, selfOf } from '../../../resolve/types/declared-values.js';
import { ancestorsOf, ancestorsOfInstance } from '../../../resolve/types/hierarchy.js';
import { haveSameParameters, resultOfOverload } from '../../../resolve/types/signatures.js';

/** In the registry of interfaces: all of them. */
const ANY_METHOD = '*';
/** There too: those that embed others, and so may have no method to be found by. */
export const EMBEDDING = '';

/** A type implements every interface whose methods it has. */
export const conformance: Conformance = {
  relationsOf: (declared) =>
    interfacesMetBy(declared).flatMap(({ target, methods }): Relation[] => [
      { kind: 'implements', targets: [target] },
      ...methods.map(([subject, required]): Relation => ({ kind: 'overrides', targets: [required], subject })),
    ]),
  offers({ language, facts }, { kind, name, bases, parent }) {
    const embeds = kind === 'interface' && bases?.length ? [EMBEDDING] : [];
    const methods = facts.declarations[parent]?.kind === 'interface' ? [name, ANY_METHOD] : [];
    return [...embeds, ...methods].map((each) => registryKey(language, 'interface', each));
  },
  possibleOffers: (language, name) => [registryKey(language, 'interface', name), registryKey(language, 'block', name)],
};

interface MetInterface {
  target: Declared;
  methods: [own: Declared, required: Declared][];
}

/** The repository's interfaces whose methods a type has, with the same parameters and results. */
function interfacesMetBy(type: Declared): MetInterface[] {
  const self = type.isType && type.data.kind !== 'interface' && type.data.type === undefined ? selfOf(type) : undefined;
  if (self?.kind !== 'instance') return [];
  const lent = embeddedLibraryMethods(self);
  const names = new Set([...methodsOf(self).map(({ declared }) => declared.data.name), ...lent]);
  if (names.size === 0) return [];
  const candidates = new Set([...names].flatMap((name) => interfacesFiledUnder(type.file, name)));
  return [...candidates].flatMap((target) => {
    const wanted = selfOf(target);
    if (wanted?.kind !== 'instance' || !isFullyKnown(wanted)) return [];
    const required = methodsOf(wanted);
    const needed = [...required.map(({ declared }) => declared.data.name), ...embeddedLibraryMethods(wanted)];
    const mayHave = (name: string, index: number): boolean =>
      names.has(name) || (index >= required.length && embedsLibraryType(self));
    if (required.length === 0 || !needed.every(mayHave)) return [];
    const isLent = ({ declared: { data } }: Found): boolean =>
      lent.includes(data.name) && !declaredMember(self, data.name, 'any');
    const written = required.filter((method) => !isLent(method));
    const methods = written.flatMap((method): [Declared, Declared][] => {
      const own = declaredMember(self, method.declared.data.name, 'any')?.found[0];
      return own && canStandFor(own, method) ? [[own.declared, method.declared]] : [];
    });
    if (methods.length < written.length) return [];
    return [
      { target, methods: methods.filter(([own, method]) => method.parent === target && !own.has(Flag.Abstract)) },
    ];
  });
}

/** Each interface is filed under its rarest method, so that a type with `Close` is not held against all that have it. */
function interfacesFiledUnder(file: FileView, name: string): readonly Declared[] {
  const { repository, language } = file;
  const rarest = (methods: readonly Declared[]): string | undefined => {
    const count = (each: string): number => interfacesWithMethod(file, each).length;
    return methods.map(({ data }) => data.name).sort((a, b) => count(a) - count(b))[0];
  };
  const plain = repository.shared(`filed ${language.id} ${name}`, () =>
    repository.memo.summarised(registryKey(language, 'interface', ANY_METHOD), () =>
      interfacesWithMethod(file, name).filter(
        (each) => !each.data.bases?.length && rarest(each.children('all').filter((child) => child.isFunction)) === name,
      ),
    ),
  );
  const embedding = repository.shared(`embedding ${language.id}`, () =>
    groupBy(interfacesWithMethod(file, EMBEDDING), (each) => {
      const self = selfOf(each);
      return self?.kind === 'instance' ? rarest(methodsOf(self).map(({ declared }) => declared)) : undefined;
    }),
  );
  return [...(embedding?.get(name) ?? []), ...(plain ?? [])];
}

function interfacesWithMethod(file: FileView, name: string): readonly Declared[] {
  const { repository, language } = file;
  const interfaces = repository.shared(`interfaces ${language.id} ${name}`, () =>
    repository.filesOffering(registryKey(language, 'interface', name), language).flatMap((other) => {
      const owners =
        name === EMBEDDING
          ? other.allDeclared().filter(({ data }) => data.bases?.length)
          : other.named(name, true).map((method) => method.parent);
      return owners.filter((owner): owner is Declared => owner?.data.kind === 'interface');
    }),
  );
  return interfaces ?? [];
}

/** An interface that embeds one of a dependency, and adds nothing of its own, cannot be checked. */
function isFullyKnown(wanted: Instance): boolean {
  const isOwn = wanted.type.children('all').some((child) => child.isFunction);
  return isOwn || ancestorsOfInstance(wanted).every((ancestor) => ancestor?.kind === 'instance');
}

/** Only their names are known. */
function embeddedLibraryMethods(subject: Instance): string[] {
  return ancestorsOf(subject.type).flatMap((ancestor) => libraryMethodsOf(subject.type.file, ancestor));
}

function embedsLibraryType(subject: Instance): boolean {
  return ancestorsOf(subject.type).some((ancestor) => ancestor?.kind !== 'instance');
}

function methodsOf(subject: Instance): Found[] {
  return [subject, ...ancestorsOfInstance(subject)].flatMap((holder) => {
    if (holder?.kind !== 'instance') return [];
    const members = [holder.type, ...blocksOf(holder.type)].flatMap((owner) => owner.children('all'));
    return members.filter((member) => member.isFunction).map((declared) => ({ declared, holder }));
  });
}

function canStandFor(own: Found, required: Found): boolean {
  // A method in lower case belongs to its package alone.
  const isPrivate = required.declared.data.visibility === 'internal';
  if (isPrivate && own.declared.file.space !== required.declared.file.space) return false;
  const [[given], [wanted]] = [overloadsOfFunction(own), overloadsOfFunction(required)];
  return (
    given !== undefined &&
    wanted !== undefined &&
    haveSameParameters(given, wanted) &&
    isSameShape(resultOfOverload(given), resultOfOverload(wanted))
  );
}

function isSameShape(a: Known, b: Known): boolean {
  if (a?.kind === 'tuple' || b?.kind === 'tuple') {
    return (
      a?.kind === 'tuple' &&
      b?.kind === 'tuple' &&
      a.items.length === b.items.length &&
      a.items.every((item, index) => isSameShape(item, b.items[index]))
    );
  }
  if (a?.kind === 'typeParameter' || b?.kind === 'typeParameter') return true;
  return a?.kind === b?.kind && (a?.kind !== 'instance' || b?.kind !== 'instance' || a.type === b.type);
}
