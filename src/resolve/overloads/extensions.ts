import { Flag } from '../../model/facts.js';
import type { Declared, FileView } from '../core/file-view.js';
import { registryKey } from '../core/keys.js';
import { libraryTypeName } from '../core/library.js';
import type { MemberRules, MemberSearch } from '../core/profile.js';
import type { Named, Overload, Value } from '../core/values.js';
import { directMember } from '../members/members.js';
import { overloadsOfFunction } from '../types/declared-values.js';
import { shortlist } from '../types/shortlist.js';
import { parameterType } from '../types/signatures.js';
import { Cost, passingCost } from './cost.js';

/** Whether a file can use an extension method of the repository. */
export type IsInReach = (method: Declared, asker: FileView) => boolean;

/** For `members.find`: a type's own methods, then the extension methods, which apply where the arguments fit no other. */
export function withExtensions(isInReach: IsInReach): MemberRules['find'] {
  return (search, subject) => {
    const own = directMember(search, subject, subject);
    const isValue = subject.kind !== 'static' && subject.kind !== 'space' && subject.kind !== 'module';
    const isSettled = own?.kind === 'union' || (own?.kind === 'named' && !own.found[0]!.declared.isFunction);
    const lent = isValue && !isSettled ? extensionMethods(search, subject, isInReach) : undefined;
    return lent && own?.kind === 'named' ? { ...own, found: [...own.found, ...lent.found] } : (lent ?? own);
  };
}

export function extensionsNamed({ repository, language }: FileView, name: string): { declared: Declared }[] {
  const candidates = repository.shared(`extensions ${language.id} ${name}`, () =>
    [
      ...repository.filesOffering(registryKey(language, 'extension', name), language),
      ...repository.preludesOf(language),
    ]
      .flatMap((file) => file.named(name, true))
      .flatMap((declared) => (declared.has(Flag.Extension) ? [{ declared }] : [])),
  );
  return candidates ?? [];
}

/** The extension methods of a name that the file has in reach and that accept the receiver. */
function extensionMethods({ asker, name }: MemberSearch, receiver: Value, isInReach: IsInReach): Named | undefined {
  const candidates = extensionsNamed(asker, name);
  if (candidates.length === 0) return undefined;
  const found = shortlist(candidates, () => [receiver])
    .filter(({ declared }) => declared.file.isPrelude || isInReach(declared, asker))
    .map(({ declared }) => ({ declared, receiver }))
    .filter((candidate) => overloadsOfFunction(candidate).some((overload) => accepts(asker, overload, receiver)));
  return found.length > 0 ? { kind: 'named', found, link: 'inferred' } : undefined;
}

/** A receiver whose type is not known at all makes no edge. One of a library's type may have supertypes unseen. */
function accepts(asker: FileView, overload: Overload, receiver: Value): boolean {
  const isTyped = receiver.kind === 'instance' || receiver.kind === 'typeParameter' || libraryTypeName(receiver);
  const wanted = parameterType(overload, overload.signature.parameters[0]);
  const cost = passingCost(asker, receiver, wanted);
  if (!isTyped) return cost < Cost.Generic || cost === Cost.Plausible;
  const isLibraryInterface =
    wanted?.kind === 'instance' && wanted.type.file.isPrelude && wanted.type.data.kind === 'interface';
  return cost <= (isLibraryInterface ? Cost.Unknown : Cost.Plausible);
}
