import { Flag } from '../model/facts.js';
import { parameterType } from './arguments.js';
import { Cost, libraryTypeName, passingCost } from './assignability.js';
import { overloadsOfFunction } from './declared-values.js';
import { typeOf } from './evaluate.js';
import type { Declared, FileView } from './file-view.js';
import { registryKey } from './keys.js';
import { manifestImports, projectFiles } from './names.js';
import { spaceOfScope, spacesAround } from './offers.js';
import { shortlist } from './shortlist.js';
import type { Named, Overload, Value } from './values.js';

/** The extension methods of a name that the file has in reach and that accept the receiver. */
export function extensionMethods(asker: FileView, receiver: Value, name: string): Named | undefined {
  const { repository, language } = asker;
  const candidates = repository.shared(`extensions ${language.id} ${name}`, () =>
    [...repository.filesOffering(registryKey(language, 'extension', name), language), repository.prelude(language)]
      .flatMap((file) => file.named(name, true))
      .flatMap((declared) => (declared.has(Flag.Extension) ? [{ declared }] : [])),
  );
  if (!candidates?.length) return undefined;
  const reach = reachOf(asker);
  const found = shortlist(candidates, () => [receiver])
    .filter(({ declared }) => declared.file.isPrelude || isInReach(declared, reach))
    .map(({ declared }) => ({ declared, receiver }))
    .filter((candidate) => overloadsOfFunction(candidate).some((overload) => accepts(asker, overload, receiver)));
  return found.length > 0 ? { kind: 'named', found, link: 'inferred' } : undefined;
}

/** A type's own methods, followed by the extension methods of their name, which apply where the arguments fit no other. */
export function withExtensions(asker: FileView, receiver: Value, own: Named): Named {
  const { declared } = own.found[0]!;
  const isInstance = receiver.kind !== 'static' && receiver.kind !== 'space';
  if (asker.profile.overloads !== 'inherited' || !isInstance || !declared.isFunction) return own;
  const lent = extensionMethods(asker, receiver, declared.data.name);
  return lent ? { ...own, found: [...own.found, ...lent.found] } : own;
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

/** Spaces by their keys, and the classes of `using static`. */
type Reach = ReadonlySet<string | Declared>;

function isInReach(method: Declared, reach: Reach): boolean {
  // An `extension` block lies between the method and its class.
  const owner = method.parent?.has(Flag.Hidden) ? method.parent.parent : method.parent;
  return owner !== undefined && (reach.has(owner) || reach.has(spaceOfScope(owner.file, owner.data.parent) ?? ''));
}

/** Imports of all the file's namespaces count, since a member term does not say in which it stands. */
function reachOf(asker: FileView): Reach {
  const reach = asker.memoised('reach', () => {
    const own = asker
      .allDeclared()
      .flatMap((declared) => spacesAround(declared.data.space === undefined ? '' : declared.touch().data.space!));
    const globbed = [asker, ...projectFiles(asker)].flatMap((file) =>
      file.globs().map((glob) => (file === asker || glob.reach === 'project' ? typeOf(file, glob.target) : undefined)),
    );
    const imported = [...globbed, ...manifestImports(asker)].flatMap((target): (string | Declared)[] => {
      const type = target?.kind === 'static' ? target.instance : target;
      if (type?.kind === 'instance') return [type.type];
      return target?.kind === 'space' ? [target.key] : [];
    });
    return new Set(['', ...own, ...imported]);
  });
  return reach ?? new Set();
}
