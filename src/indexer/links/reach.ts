// Finds the places that can lead to a symbol without linking every file, as a reader would: search for its name, and
// where a file gives it another name or hands it on as a value, search for that name too.
import { Flag, WHOLE_MODULE } from '../../model/facts.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { Run } from '../graph/run.js';
import { flowIn, Nearness } from './flow.js';
import type { Followed } from './flow.js';
import type { Part } from './level.js';
import { familyOf } from '../../model/language.js';
import type { OtherNames } from '../../model/language.js';

/** A symbol that goes by more names than this is soon found in most files. */
const MOST_NAMES = 40;

/** For each file that must be looked at, the part of it. */
export type Reach = Map<string, Part>;

/** How the languages of a symbol's family can use it without its name; nothing if one of them cannot tell. */
export function otherNamesOf({ snapshot }: Run, symbol: CodeSymbol): OtherNames | undefined {
  const family = symbol.kind === 'file' ? undefined : snapshot.familyOf(symbol.file);
  const all = snapshot.languages().flatMap((it) => (familyOf(it) === family ? [it.otherNames?.(symbol)] : []));
  if (all.length === 0 || all.includes(undefined)) return undefined;
  const [nearby, anywhere] = [all.flatMap((it) => it!.nearby ?? []), all.flatMap((it) => it!.anywhere ?? [])];
  return { ...all[0], nearby, anywhere };
}

/** Nothing where the whole family must be linked to tell. With `asSupertype`, uses as a value are left out. */
export function reachOf(run: Run, symbol: CodeSymbol, asSupertype: boolean): Reach | undefined {
  const others = otherNamesOf(run, symbol);
  if (!others) return undefined;
  const family = run.snapshot.familyOf(symbol.file)!;
  const search = new Search(run, symbol, family, asSupertype);
  const { nearby = [], anywhere = [] } = asSupertype ? {} : others;
  const owner = symbol.kind === 'constructor' && symbol.parent ? run.codeSymbol(symbol.parent) : undefined;
  const starts = [...(nearby.includes(symbol.name) ? [] : [symbol]), ...(owner ? [owner] : [])];
  if (!search.widen(starts)) return undefined;
  for (const path of search.reach.keys()) for (const name of nearby) search.partOf(path).names.add(name);
  for (const text of anywhere) {
    for (const path of run.facts.ofFamily(run.words.containing(text), family)) {
      search.partOf(path).names.add(/^\w+/.exec(text)![0]);
    }
  }
  for (const path of others.inAnyCase ? run.facts.ofFamily(run.words.mayHold((owner ?? symbol).name), family) : []) {
    for (const spelling of run.words.textOf(path).match(others.inAnyCase!) ?? [])
      search.partOf(path).names.add(spelling);
  }
  // A type's constructors that stand in the type itself, such as those of an enum's members, bear any name.
  if (owner) search.partOf(symbol.file).isWhole = true;
  return search.reach;
}

class Search {
  readonly reach: Reach = new Map();
  private readonly names = new Map<string, Nearness>();
  private readonly modules = new Map<string, { whole: Nearness; default: Nearness }>();
  private readonly through: Followed['through'];
  /** Files still to be looked at, each with the name that led there. */
  private readonly queue: [path: string, name: string][] = [];

  constructor(
    private readonly run: Run,
    private readonly symbol: CodeSymbol,
    private readonly family: string,
    private readonly asSupertype: boolean,
  ) {
    const { kind, flags } = symbol;
    const isType = isTypeKind(kind) || kind === 'constructor';
    const isFunction = isCallableKind(kind) || (flags & Flag.Forwards) !== 0;
    this.through = isType ? 'type' : isFunction ? 'function' : 'aliases';
  }

  /** Tells whether the search came to an end. */
  widen(starts: readonly CodeSymbol[]): boolean {
    const ids = new Set([this.symbol.id, ...starts.map(({ id }) => id)]);
    for (const { name, file } of starts) {
      this.queue.push([file, name]);
      if (name === 'default') this.names.set(name, Nearness.Is);
      else this.add(name, Nearness.Is, file);
    }
    for (const [path, name] of this.queue) {
      this.partOf(path).names.add(name);
      const isOwnName = starts.some((start) => start.name === name);
      if (isOwnName && path !== this.symbol.file && !this.escapes(path, name, ids)) continue;
      for (const [carrier, nearness] of this.follow(path)) if (!this.add(carrier, nearness, path)) return false;
    }
    return true;
  }

  partOf(path: string): Part {
    let part = this.reach.get(path);
    if (!part) this.reach.set(path, (part = { names: new Set(), offsets: new Set() }));
    return part;
  }

  /** A call hands nothing on, and most uses are calls. */
  private escapes(path: string, name: string, ids: ReadonlySet<string>): boolean {
    const sites = this.run.links.named(path, name);
    return [...ids].some((id) => sites.to(id).some(({ kind }) => kind !== 'call' && kind !== 'overrides'));
  }

  private follow(path: string): Map<string, Nearness> {
    const { facts, snapshot } = this.run;
    const file = facts.record(path) && snapshot.sources.file(path);
    if (!file) return new Map();
    const moduleOf: Followed['moduleOf'] = (specifier) => {
      const target = this.modules.size > 0 ? facts.modulesOf(path).get(specifier) : undefined;
      return target?.kind === 'file' ? this.modules.get(target.path) : undefined;
    };
    const { references, carriers } = flowIn(file.facts, { names: this.names, moduleOf, through: this.through });
    const part = this.partOf(path);
    for (const { name, offset } of references) if (!part.names.has(name)) part.offsets.add(offset);
    return carriers;
  }

  /** Tells whether the files that may use this name can be found. */
  private add(name: string, nearness: Nearness, home: string): boolean {
    if (this.asSupertype && nearness !== Nearness.Is) return true;
    if (name === 'default' || name === WHOLE_MODULE)
      return this.addModule(home, name === 'default' ? name : 'whole', nearness);
    if (nearness <= (this.names.get(name) ?? Nearness.None)) return true;
    if (!/[\p{L}\p{N}_][?!]?$/u.test(name) || this.names.size > MOST_NAMES) return false;
    this.names.set(name, nearness);
    for (const path of this.holdersOf(name)) this.queue.push([path, name]);
    return true;
  }

  private addModule(path: string, form: 'whole' | 'default', nearness: Nearness): boolean {
    const known = this.modules.get(path) ?? { whole: Nearness.None, default: Nearness.None };
    if (nearness <= known[form]) return true;
    this.modules.set(path, { ...known, [form]: nearness });
    const { facts } = this.run;
    for (const importer of facts.importersOf(facts.record(path)!))
      this.queue.push([importer, WHOLE_MODULE], [importer, 'default']);
    return this.modules.size <= MOST_NAMES;
  }

  private holdersOf(name: string): string[] {
    const { facts, snapshot, words } = this.run;
    const holders = facts.holding(name, this.family);
    if (!this.asSupertype) return holders;
    const mayDerive = (path: string): boolean =>
      snapshot.languageOf(path)!.supertypeWords?.(words.textOf(path)).includes(name) ?? true;
    return this.run.remember(`deriving ${this.family} ${name}`, () => holders.filter(mayDerive));
  }
}
