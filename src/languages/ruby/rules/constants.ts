// Where each constant is declared. Any file may open any class, so constants are found by their full path, whatever is
// required. That is also how Rails' autoloading shows them.
import { Flag, hasFlag } from '../../../model/facts.js';
import type { Declaration } from '../../../model/facts.js';
import { groupBy } from '../../../model/groups.js';
import type { Language } from '../../../model/language.js';
import { baseName } from '../../../model/paths.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { registryKey } from '../../../resolve/core/keys.js';
import { nearestFirst } from '../../../resolve/core/meaning.js';
import { Cell } from '../../../resolve/core/memo.js';
import { named, preferring } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';

const GLOBAL_KINDS: ReadonlySet<string> = new Set(['class', 'trait', 'namespace', 'constant', 'function']);

/** The declarations of one path. */
interface Constant {
  /** Those that a use is linked to. There are none for a module that Rails makes out of a folder. */
  homes: readonly Declared[];
  /** Those that add methods or ancestors. */
  parts: readonly Declared[];
}

export function globalKey(language: Language, name: string): number {
  return registryKey(language, 'global', name);
}

/** Constants and the methods of the top level. */
export function isGlobal(declaration: Declaration): boolean {
  return GLOBAL_KINDS.has(declaration.kind) && !hasFlag(declaration, Flag.Local);
}

export function globalsNamed({ repository, language }: FileView, name: string): readonly Declared[] {
  return repository.shared(`ruby globals ${name}`, () =>
    repository
      .filesOffering(globalKey(language, name), language)
      .flatMap((file) => file.named(name, true).filter(({ data }) => isGlobal(data))),
  )!;
}

function joined(owner: string, name: string): string {
  return owner === '' ? name : `${owner}.${name}`;
}

/** A constant that the class or module at `owner` has itself. The top level is the empty path. */
export function constantIn(asker: FileView, owner: string, name: string): Known {
  const constant = constantAt(asker, owner, name);
  if (!constant) return undefined;
  const nearest = nearestFirst(named(constant.homes), asker);
  return nearest?.kind === 'named' ? named([nearest.found[0]!.declared]) : { kind: 'space', key: joined(owner, name) };
}

export function partsOf(type: Declared): readonly Declared[] {
  if (type.file.isPrelude || !isGlobal(type.data)) return [type];
  const parts = type.file.repository.memo.get(
    (type.parts ??= new Cell()),
    () => constantAt(type.file, ownerPathOf(type), type.data.name)?.parts,
  );
  return parts?.length ? parts : [type];
}

export function pathOf(declared: Declared | undefined): string {
  return declared ? joined(ownerPathOf(declared), declared.data.name) : '';
}

/** The classes and modules that are open around a place, innermost first. */
export function nestingOf(scope: Declared | undefined): Declared[] {
  const nesting: Declared[] = [];
  for (let next = scope; next; next = next.parent) if (!isQualifier(next)) nesting.push(next);
  return nesting;
}

function isQualifier(declared: Declared): boolean {
  return declared.has(Flag.Hidden);
}

/** The `A` of `class A::B` is looked up like any constant, so it may belong to any module around it. */
function ownerPathOf(declared: Declared): string {
  const { file, parent, data } = declared;
  if (!parent || !isQualifier(declared) || isQualifier(parent)) return pathOf(parent);
  const writtenPath = (scope: Declared | undefined): string =>
    scope ? joined(writtenPath(scope.parent), scope.data.name) : '';
  const owners = file.repository.shared(`ruby owners ${data.name}`, () => {
    const real = globalsNamed(file, data.name).filter((each) => !isQualifier(each));
    return new Set(real.map((each) => writtenPath(each.parent)));
  })!;
  return [...nestingOf(parent).map(pathOf), ''].find((path) => owners.has(path)) ?? pathOf(parent);
}

function constantAt(asker: FileView, owner: string, name: string): Constant | undefined {
  const byOwner = asker.repository.shared(`ruby constants ${name}`, () => {
    const all = globalsNamed(asker, name).filter(({ data }) => data.kind !== 'function');
    return new Map(Array.from(groupBy(all, ownerPathOf), ([path, namesakes]) => [path, constantOf(namesakes)]));
  });
  return byOwner?.get(owner);
}

/** A class is at home in the file that is called after it, as autoloaders have it. */
function constantOf(namesakes: readonly Declared[]): Constant {
  const real = namesakes.filter((each) => !isQualifier(each));
  const isInItsFile = ({ file, data }: Declared): boolean =>
    baseName(file.path).replaceAll('_', '') === `${data.name.toLowerCase()}.rb`;
  const addsSomething = ({ data }: Declared): boolean => data.bases !== undefined || data.kind === 'constant';
  const inProgram = preferring(real, ({ file }) => !file.language.isTestFile(file.path));
  const best = preferring(preferring(inProgram, isInItsFile), addsSomething);
  const homes = best.some(addsSomething) ? best : best.slice(0, 1);
  const parts = [...new Set([...homes, ...inProgram, ...real])].filter(({ data }) => data.bases !== undefined);
  return { homes, parts };
}
