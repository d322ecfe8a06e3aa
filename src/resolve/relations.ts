import { Flag, isSymbol } from '../model/facts.js';
import type { Declaration } from '../model/facts.js';
import type { Site } from '../model/links.js';
import type { EdgeKind } from '../model/symbols.js';
import { blockSubject } from './blocks.js';
import { overloadsOfFunction, selfOf } from './declared-values.js';
import { typeOf } from './evaluate.js';
import type { Declared, FileView } from './file-view.js';
import { basesOf } from './hierarchy.js';
import { directMember, declaredMember } from './members.js';
import { haveSameParameters } from './overloads.js';
import { definitionOf, definitionsOf } from './prototypes.js';
import { parameterTypesOf, shortlist } from './shortlist.js';
import { interfacesMetBy } from './structural.js';
import { isTarget } from './targets.js';
import type { Found, Instance, Known } from './values.js';

const OVERRIDING_KINDS: ReadonlySet<string> = new Set(['method', 'property', 'getter', 'setter', 'event']);

/** The sites that follow from declarations and are not written as a use of a name. */
export function relationSites(file: FileView, isWanted: (declaration: Declaration) => boolean): Site[] {
  return file.allDeclared().flatMap((each) => (isSymbol(each.data) && isWanted(each.data) ? relationsOf(each) : []));
}

function relationsOf(declared: Declared): Site[] {
  const sites: Site[] = [];
  const relate = (kind: EdgeKind, targets: readonly Declared[], subject = declared): void => {
    const ids = [...new Set(targets.filter((target) => target !== subject && isTarget(target)))];
    if (ids.length > 0) sites.push(relationSite(declared, subject, kind, ids));
  };

  if (declared.has(Flag.Prototype)) relate('declares', definitionsOf(declared));
  if (declared.parent?.data.kind === 'block') {
    const subject = blockSubject(declared.parent);
    if (subject?.kind === 'instance') relate('memberOf', [subject.type]);
  }
  if (declared.file.profile.structuralInterfaces) {
    for (const { target, methods } of interfacesMetBy(declared)) {
      relate('implements', [target]);
      for (const [own, required] of methods) relate('overrides', [required], own);
    }
    return sites;
  }
  if (OVERRIDING_KINDS.has(declared.data.kind)) relate('overrides', overriddenBy(declared));
  if (declared.data.kind === 'class') {
    for (const [inherited, required] of inheritedImplementations(declared)) relate('overrides', [required], inherited);
  }
  return sites;
}

function relationSite(at: Declared, subject: Declared, kind: EdgeKind, targets: readonly Declared[]): Site {
  const place = subject.file === at.file ? subject : at;
  const site: Site = {
    kind,
    name: place.data.name,
    line: place.data.line,
    col: place.data.col ?? 1,
    offset: place.data.offset,
    from: place.id,
    flags: 0,
    outcome: 'exact',
    targets: targets.map((target) => target.symbolId),
    unsettled: false,
  };
  return place === subject ? site : { ...site, subject: subject.symbolId };
}

/** The nearest member in each line of supertypes that this one takes the place of. */
function overriddenBy(member: Declared): Declared[] {
  const { file, parent, data } = member;
  const isBlock = parent?.data.kind === 'block';
  if (!parent || !(parent.isType || isBlock) || data.visibility === 'private') return [];
  if (member.has(Flag.Static) && !isBlock && file.profile.overloads !== 'none') return [];
  const self = selfOf(parent);
  // Where blocks name their trait, one without a trait overrides nothing.
  const isTraitBlock = isBlock && (parent.data.bases !== undefined || file.profile.autoDereference !== undefined);
  const bases = isTraitBlock
    ? (parent.data.bases ?? []).map((base) => typeOf(file, base))
    : self?.kind === 'instance'
      ? basesOf(self)
      : [];
  return bases.flatMap((base) => counterpartIn(base, { declared: member }) ?? []);
}

/** The member of a supertype that has this one's name and, where there are overloads, its parameters. */
function counterpartIn(base: Known, member: Found): Declared | undefined {
  const { file, data } = member.declared;
  const search = { asker: file, name: data.name, wanted: 'any', isStatic: member.declared.has(Flag.Static) } as const;
  const value = base && directMember(search, base, base);
  if (value?.kind !== 'named' || value.link === 'indirect') return undefined;
  const [own] = overloadsOfFunction(member);
  const candidates = shortlist(value.found, () => parameterTypesOf(member.declared)).filter((other) => {
    if (file.profile.overloads === 'none') return true;
    const [theirs] = overloadsOfFunction(other);
    return (
      other.declared.data.visibility !== 'private' && (own && theirs ? haveSameParameters(own, theirs) : own === theirs)
    );
  });
  const counterpart = candidates.find(({ declared }) => declared.data.kind === data.kind) ?? candidates[0];
  return counterpart && definitionOf(counterpart.declared, counterpart.declared.file);
}

/** In `class C extends B implements I`, B's methods implement I's although B does not name I. */
function inheritedImplementations(type: Declared): [inherited: Declared, required: Declared][] {
  const self = (type.data.bases?.length ?? 0) > 1 ? selfOf(type) : undefined;
  if (self?.kind !== 'instance') return [];
  const bases = basesOf(self).filter((base): base is Instance => base?.kind === 'instance');
  const interfaces = bases.filter((base) => base.type.data.kind === 'interface' && isTarget(base.type));
  if (interfaces.length === bases.length) return [];
  return interfaces.flatMap((base) => {
    const names = new Set(base.type.children('all').flatMap((child) => (child.isFunction ? [child.data.name] : [])));
    return [...names].flatMap((name) =>
      (declaredMember(self, name, 'any')?.found ?? []).flatMap((found): [Declared, Declared][] => {
        const owner = found.declared.parent;
        const isInherited = owner !== type && owner?.data.kind === 'class' && isTarget(found.declared);
        const required = isInherited ? counterpartIn(base, found) : undefined;
        return required && !overriddenBy(found.declared).includes(required) ? [[found.declared, required]] : [];
      }),
    );
  });
}
