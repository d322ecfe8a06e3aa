// The types that derive from another, found without linking every file.
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { Run } from '../graph/run.js';
import type { Found } from './level.js';
import { otherNamesOf } from './reach.js';

/** The type that a symbol is a member of, and all that derive from it by the clauses that `clausesOn` finds. */
export function subtypesOfOwner(run: Run, member: CodeSymbol, clausesOn: (type: CodeSymbol) => Found[]): CodeSymbol[] {
  const owner = run.codeSymbol(run.links.ownerIdOf(member) ?? '');
  const subtypes = new Map(owner && isTypeKind(owner.kind) ? [[owner.id, owner]] : []);
  for (const type of subtypes.values()) {
    for (const [, sites] of clausesOn(type)) {
      for (const { kind, fromId } of sites.to(type.id)) {
        const subtype = kind === 'extends' || kind === 'implements' ? run.codeSymbol(fromId) : undefined;
        if (subtype && isTypeKind(subtype.kind)) subtypes.set(subtype.id, subtype);
      }
    }
  }
  return [...subtypes.values()];
}

/**
 * The methods through which types may implement an interface without naming it: the namesakes of its rarest one.
 * Nothing where it has none to search for.
 */
export function methodsThatMayFit(run: Run, type: CodeSymbol): CodeSymbol[] | undefined {
  const { facts, snapshot, words } = run;
  const isFittedBy = otherNamesOf(run, type)?.isFittedBy;
  if (!isFittedBy) return [];
  const members = snapshot.cache.symbolsOf(facts.record(type.file)!).list.filter(({ parent }) => parent === type.id);
  const telling = members.map(({ name }) => name).filter(isFittedBy);
  const [rarest] = telling.sort((a, b) => words.mayHold(a).length - words.mayHold(b).length);
  if (rarest === undefined) return undefined;
  const family = snapshot.familyOf(type.file);
  const records = facts.declaring(rarest).filter(({ info }) => info.family === family);
  return records.flatMap((record) => snapshot.cache.symbolsOf(record).named(rarest));
}
