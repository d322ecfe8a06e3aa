import { Flag, isSymbol, WHOLE_MODULE } from '../../model/facts.js';
import type { ResolvedExport } from '../../model/graph.js';
import { NONE } from '../../model/terms.js';
import { wholeModule } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { isTarget } from '../core/meaning.js';
import { asModuleScope, isKeptFromGlobs, moduleMember } from '../names/modules.js';
import { force, typeOf } from '../types/declared-values.js';
import { forwardedTo } from './targets.js';

type Hop = ResolvedExport['hops'][number];

/** A name that a file offers: where it says so, and the files that its globs pass on the way to it. */
interface Offer {
  line: number;
  through: FileView[];
}

const LONGEST_CHAIN = 32;

/** All that other files can import from a file. */
export function exportsOf(file: FileView): ResolvedExport[] {
  return [...offersOf(file)].map(([name, { line }]) => {
    const value = name === WHOLE_MODULE ? wholeModule(file) : moduleMember({ file, scope: NONE }, name, 'any');
    const declarations =
      value?.kind === 'named' ? value.found.map(({ declared }) => forwardedTo(declared)).filter(isTarget) : [];
    const symbols = value?.kind === 'module' ? [value.file.path] : declarations.map((declared) => declared.symbolId);
    const hops = hopsOf(file, name);
    const [first] = declarations;
    if (first && hops.at(-1)!.file !== first.file.path) hops.push({ file: first.file.path, name: first.data.name });
    return { name: name === WHOLE_MODULE ? 'default' : name, line, symbols, hops };
  });
}

const offersByFile = new WeakMap<FileView, Map<string, Offer>>();

function offersOf(file: FileView): Map<string, Offer> {
  const known = offersByFile.get(file);
  if (known) return known;
  const offers = new Map<string, Offer>();
  const seen = new Set([file]);
  const pending = [{ current: file, line: 0, through: [] as FileView[] }];
  for (const { current, line, through } of pending) {
    for (const [name, ownLine] of ownOffers(current)) {
      const isHidden =
        current !== file && (name === 'default' || name === WHOLE_MODULE || isKeptFromGlobs(current, name));
      if (!isHidden && !offers.has(name)) offers.set(name, { line: line || ownLine, through });
    }
    for (const glob of current.outwardGlobs(NONE)) {
      const next = asModuleScope(typeOf(current, glob.target));
      if (next?.scope !== NONE || seen.has(next.file)) continue;
      seen.add(next.file);
      pending.push({ current: next.file, line: line || glob.line, through: [...through, next.file] });
    }
  }
  offersByFile.set(file, offers);
  return offers;
}

function ownOffers(file: FileView): [name: string, line: number][] {
  const { declarations, aliases, imports } = file.facts;
  const isOwnExport = file.profile.modules.explicitExports;
  const reexportLines = new Set(imports.filter(({ form }) => form === 'reexport').map(({ line }) => line));
  const declared = isOwnExport
    ? []
    : declarations.filter((each) => isSymbol(each) && each.flags & Flag.Exported && isAtTop(file, each.parent));
  // Where every import is visible from outside, only those that are meant as exports count.
  const aliased = aliases.filter(
    (alias) =>
      alias.scope === NONE &&
      alias.reach !== 'inside' &&
      (isOwnExport ||
        alias.isPublic ||
        reexportLines.has(alias.line) ||
        file.listsAsPublic(alias.name) ||
        file.profile.modules.isPassedOn?.(file, alias)),
  );
  const offers = [...declared, ...aliased].map(({ name, line }): [string, number] => [name, line]);
  const whole = aliased.find(({ name }) => name === WHOLE_MODULE);
  const object = whole && force(wholeModule(file));
  const term = object?.kind === 'object' ? object.file.term(object.term) : undefined;
  if (term?.[0] !== 'object') return offers;
  const members = term[1].filter(Boolean).map((name): [string, number] => [name, whole!.line]);
  return [...offers.filter(([name]) => name !== WHOLE_MODULE), ...members];
}

function isAtTop(file: FileView, parent: number): boolean {
  return parent === NONE || file.facts.declarations[parent]!.space !== undefined;
}

function hopsOf(file: FileView, name: string, before: readonly Hop[] = []): Hop[] {
  const files = [file, ...(offersOf(file).get(name)?.through ?? [])];
  const hops = [...before, ...files.map(({ path }) => ({ file: path, name }))];
  const last = files.at(-1)!;
  const alias = last.aliasesNamed(name).find(({ reach }) => reach !== 'inside');
  const term = alias && last.term(alias.target);
  if (term?.[0] !== 'member' || hops.length >= LONGEST_CHAIN) return hops;
  const module = asModuleScope(typeOf(last, term[1]));
  return module && module.file !== last ? hopsOf(module.file, term[2], hops) : hops;
}
