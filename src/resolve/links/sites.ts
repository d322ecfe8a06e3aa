import { Flag, isSymbol, Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import type { Site } from '../../model/links.js';
import { symbolId } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import { nameTermOf } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { externalName } from '../core/library.js';
import { isTarget } from '../core/meaning.js';
import type { Meant } from '../core/profile.js';
import type { Known } from '../core/values.js';
import { blockSubject, force, selfOf } from '../types/declared-values.js';
import { dispatchFlags, subtypeAsked, libraryBaseCalled } from './receivers.js';
import { meantBy, undecidedOverloads, wrappedBy } from './targets.js';

const NO_TARGETS: readonly string[] = [];

/** Stands for the package of a type of the prelude, which does not record it. */
const DESCRIBED_LIBRARY = 'library';

type Outcome = Pick<Site, 'outcome' | 'targets' | 'unsettled' | 'package'> & { isIndirect?: boolean };

/** Resolves one reference. There is no site where it leads to a local or plainly into the standard library. */
export function sitesOf(file: FileView, reference: Reference): Site[] {
  if (reference.flags & Use.Anonymous) return [];
  const meant = meantBy(file, reference.term, reference.kind);
  if (reference.flags & Use.Tentative && !meant.targets.some(isTarget)) return [];
  const outcome = outcomeOf(file, reference, meant);
  const overloads = undecidedOverloads(file, reference.term);
  if (overloads.length > 0 && outcome?.outcome !== 'open') return undecidedSites(file, reference, overloads);
  if (!outcome) return [];
  const called = reference.kind === 'call' ? meant.targets : [];
  const rivals = called.flatMap((target) => file.profile.links.rivalsOf?.(file, target, meant.value) ?? []);
  if (rivals.length > 0) {
    const targets = [...meant.targets, ...rivals].filter(isTarget).map(({ symbolId: id }) => id);
    return [siteOf(file, reference, { outcome: 'open', targets, unsettled: false })];
  }
  const site = siteOf(file, meant.kind ? { ...reference, kind: meant.kind } : reference, outcome);
  const wrapped = reference.flags & Use.Element ? meant.targets.flatMap(wrappedBy) : [];
  if (wrapped.length > 0) {
    // A site of its own, since a compiler knows only the wrapper.
    const targets = wrapped.map(({ symbolId: id }) => id);
    return [site, { ...site, outcome: 'inferred', targets, flags: site.flags | Use.Indirect, unsettled: false }];
  }
  const { read, subject } = meant;
  if (subject) return [startingAt(subject, file, site)];
  return read && isTarget(read)
    ? [site, { ...site, kind: 'reference', flags: site.flags & ~Use.Indirect, targets: [read.symbolId] }]
    : [site];
}

/** The call is a possible one of each overload. Whichever constructor runs, its type is used for certain. */
function undecidedSites(file: FileView, reference: Reference, overloads: readonly Declared[]): Site[] {
  const targets = overloads.map(({ symbolId: id }) => id);
  const open = siteOf(file, reference, { outcome: 'open', targets, unsettled: false });
  const { data, parent } = overloads[0]!;
  const made = data.kind === 'constructor' && parent ? selfOf(parent) : undefined;
  if (made?.kind !== 'instance') return [open];
  const ofType: Site = { ...open, outcome: 'inferred', targets: [made.type.symbolId] };
  // Open sites are found by their name, which `super(…)` and `new()` do not share with the constructor.
  return reference.name === data.name ? [open, { ...ofType, kind: 'type' }] : [ofType];
}

function siteOf(file: FileView, reference: Reference, outcome: Outcome): Site {
  const { kind, name, line, col, offset, flags } = reference;
  const site: Site = {
    kind,
    name,
    line,
    col,
    offset,
    from: symbolAround(file, reference.from),
    flags: flags | dispatchFlags(file, reference) | (outcome.isIndirect ? Use.Indirect : 0),
    outcome: outcome.outcome,
    targets: outcome.targets,
    package: outcome.package,
    subtype: outcome.package === undefined ? undefined : subtypeAsked(file, reference)?.symbolId,
    unsettled: outcome.unsettled && file.profile.links.hasCompiler && kind !== 'doc',
  };
  return kind === 'implements' || kind === 'extends' ? startingAtType(file, reference, site) : site;
}

/** The nearest declaration, from this one outward, that is a symbol. */
export function symbolAround(file: FileView, from: DeclarationId): DeclarationId {
  let id = from;
  while (id !== NONE && !isSymbol(file.facts.declarations[id]!)) id = file.facts.declarations[id]!.parent;
  return id;
}

/** In a block, a supertype belongs to the block's type. */
function startingAtType(file: FileView, { from }: Reference, site: Site): Site {
  const block = from === NONE ? undefined : file.declared(from);
  if (block?.data.kind !== 'block') return site;
  const subject = blockSubject(block);
  if (subject?.kind !== 'instance' || !isTarget(subject.type)) return site;
  return startingAt(subject.type, file, site);
}

function startingAt(start: Declared, file: FileView, site: Site): Site {
  return start.file === file ? { ...site, from: start.id } : { ...site, subject: start.symbolId };
}

function outcomeOf(file: FileView, reference: Reference, { targets, isExact, value }: Meant): Outcome | undefined {
  const own = targets.filter(isTarget);
  // A member of a literal that is written where a type is expected: it overrides that type's member, if there is one.
  if (reference.kind === 'overrides') {
    const ids = value?.kind === 'named' && value.link === 'indirect' ? [] : own.map((target) => target.symbolId);
    return ids.length > 0 ? { outcome: 'exact', targets: ids, unsettled: false } : undefined;
  }
  // A declaration such as `mod name;` only stands for a file, and it is the file that is imported.
  const isImport = reference.kind === 'import' || reference.kind === 'reexport';
  const module = isImport && own[0]?.data.kind === 'module' ? force(value) : undefined;
  if (module?.kind === 'module') return { outcome: 'exact', targets: [module.file.path], unsettled: false };
  if (own.length > 0) {
    const library = file.profile.links.meansLibrary?.(file, reference, own[0]!, value);
    if (library) return library === 'surely' ? undefined : { outcome: 'open', targets: NO_TARGETS, unsettled: false };
    return {
      outcome: isExact ? 'exact' : 'inferred',
      targets: own.map((target) => target.symbolId),
      unsettled: !isExact,
      isIndirect: !isExact && onlyHolds(value, own),
    };
  }
  if (value?.kind === 'module' && reference.kind === 'import' && file.profile.modules.submodules) {
    return { outcome: 'exact', targets: [value.file.path], unsettled: false };
  }
  const base = libraryBaseCalled(file, reference, value);
  if (base) {
    const id = symbolId(DESCRIBED_LIBRARY, `${base}.${reference.name}`);
    return { outcome: 'inferred', targets: [id], package: DESCRIBED_LIBRARY, unsettled: false };
  }
  const term = file.term(nameTermOf(file, reference.term));
  const isImported = term?.[0] === 'module' || (term?.[0] === 'member' && file.term(term[1])?.[0] === 'module');
  if (targets.length > 0 || (term?.[0] !== 'member' && term?.[0] !== 'name' && !isImported)) return undefined;
  return withoutDeclaration(file, reference, value, term[0] === 'member' && !isImported);
}

/** Whether a name is that of a variable or property which holds the targets. */
function onlyHolds(value: Known, targets: readonly Declared[]): boolean {
  if (value?.kind === 'union') return value.parts.every((part) => onlyHolds(part, targets));
  if (value?.kind !== 'named') return false;
  const { declared } = value.found[0]!;
  return (
    value.link === 'indirect' || (declared.has(Flag.Forwards) && isTarget(declared) && !targets.includes(declared))
  );
}

function withoutDeclaration(file: FileView, { kind }: Reference, value: Known, isMember: boolean): Outcome | undefined {
  if (value?.kind === 'external') {
    if (value.opaque) return { outcome: 'open', targets: NO_TARGETS, unsettled: value.installed };
    // A path into a dependency counts where it ends, not at each of its steps.
    if (kind === 'reference' && (value.path.length === 0 || value.package === undefined)) return undefined;
    const external = externalName(value);
    const isExact = !value.path.includes('()');
    return {
      outcome: isExact ? 'exact' : 'inferred',
      targets: [symbolId(external.package, external.name)],
      package: external.package,
      unsettled: !isExact && value.installed,
    };
  }
  if (!value || value.kind === 'unbound') {
    return { outcome: isMember ? 'open' : 'unbound', targets: NO_TARGETS, unsettled: true };
  }
  const isWorthAsking = isMember && file.profile.links.hasCompiler && (kind === 'call' || value.kind === 'library');
  return isWorthAsking ? { outcome: 'inferred', targets: NO_TARGETS, unsettled: true } : undefined;
}
