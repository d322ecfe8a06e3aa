// What a Razor file sees and is part of by its path alone.
import { foldersAround } from '../../../model/paths.js';
import { NONE } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { CALLED } from '../../../resolve/core/library.js';
import { merged, nearestFirst } from '../../../resolve/core/meaning.js';
import type { MemberRules, NameSearch } from '../../../resolve/core/profile.js';
import { spacesAround } from '../../../resolve/core/spaces.js';
import { named, preferring } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { registrationsOf } from '../../../resolve/names/registry.js';
import { inSpaces } from '../../../resolve/names/space-members.js';
import { partialParts } from '../../../resolve/types/parts.js';
import { joinPath } from '../../shared/paths.js';
import { componentNamed, importsFileFor, OWN_NAMESPACE, razorClassName } from '../razor/files.js';

function isRazor({ path }: FileView): boolean {
  return razorClassName(path) !== undefined;
}

/** The namespace that a Razor file is compiled into, and those around it. */
export function namespacesOf(file: FileView): string[] {
  const target = isRazor(file) ? file.repository.moduleTarget(file, OWN_NAMESPACE) : undefined;
  return target?.kind === 'space' ? spacesAround(target.key) : [];
}

export function importsFilesOf(file: FileView): FileView[] {
  if (!isRazor(file)) return [];
  const paths = foldersAround(file.path).map((folder) => joinPath(folder, importsFileFor(file.path)));
  return paths.flatMap((path) => file.repository.probe(path) ?? []);
}

export function inRazorScope({ file, name, wanted }: NameSearch): Known {
  if (!isRazor(file)) return componentSeenBy(file, name);
  const injected = importsFilesOf(file).flatMap((other) => other.named(name));
  const properties = wanted === 'type' ? [] : injected.filter(({ data }) => data.kind === 'property');
  return named(properties) ?? inSpaces(file, namespacesOf(file), name, wanted) ?? componentSeenBy(file, name);
}

/** A namespace that `@namespace` sets is not known, so a Razor file also finds a component that seems out of its reach. */
function componentSeenBy(asker: FileView, name: string): Known {
  const components = registrationsOf(asker, componentNamed(name));
  if (components.length === 0) return undefined;
  const usings = [asker, ...importsFilesOf(asker)].flatMap((file) =>
    file.globs().length > 0 ? file.facts.imports : [],
  );
  const reach = [
    ...usings.map(({ specifier }) => specifier),
    ...namespacesOf(asker),
    ...spacesAround(asker.space ?? ''),
  ];
  const isInReach = ({ file }: { file: FileView }): boolean => reach.includes(namespacesOf(file)[0] ?? '');
  const seen = isRazor(asker) ? preferring(components, isInReach) : components.filter(isInReach);
  return nearestFirst(merged(seen.map(({ value }) => value)), asker);
}

/** A qualified name that seems to leave the repository may end in a component, whose namespace no C# file declares. */
export function withQualifiedComponents(find: MemberRules['find']): MemberRules['find'] {
  return (search, subject) => {
    const member = find(search, subject);
    if (member?.kind !== 'external' || member.package !== undefined || member.path.includes(CALLED)) return member;
    const qualifier = `.${member.path.slice(0, -1).join('.')}`;
    const components = registrationsOf(search.asker, componentNamed(search.name)).filter(({ file }) =>
      `.${namespacesOf(file)[0]}`.endsWith(qualifier),
    );
    return nearestFirst(merged(components.map(({ value }) => value)), search.asker) ?? member;
  };
}

/** `Cart.razor` and the partial class in `Cart.razor.cs` are one type. */
export function withCodeBehind(type: Declared): readonly Declared[] {
  const { file, data } = type;
  const markup = file.path.endsWith('.razor.cs') ? file.path.slice(0, -'.cs'.length) : file.path;
  if (!markup.endsWith('.razor') || razorClassName(markup) !== data.name) return partialParts(type);
  const [behind, own] = [`${markup}.cs`, markup].map((path) =>
    file.repository
      .probe(path)
      ?.named(data.name)
      .find((each) => each.isType && (each.parent?.data.space !== undefined || each.data.parent === NONE)),
  );
  const parts = [...(behind ? partialParts(behind) : []), ...(own ? [own] : [])];
  return parts.includes(type) ? parts : partialParts(type);
}
