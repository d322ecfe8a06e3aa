import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';

/** Unlike `Infinity`, it leaves all offsets small integers, which V8 stores in place. */
const BEYOND_ANY_FILE = 2 ** 30 - 1;

export interface LocalBinding {
  /** The offset from which the name means this. */
  from: number;
  /** Replaced by its result when first needed, as it may use names that are bound later in the text. */
  term: TermId | (() => TermId);
}

/** A stretch of text that is a declaration, a scope for locals, or a branch. */
export interface Region {
  start: number;
  end: number;
  parent: Region | undefined;
  children: Region[];
  /** The innermost declaration around it, or itself. */
  owner: DeclarationId;
  conditional: boolean;
  /** Present if it is a scope. */
  locals: Map<string, LocalBinding[]> | undefined;
}

export interface RegionTraits {
  owner?: DeclarationId;
  scope?: boolean;
  conditional?: boolean;
}

/** Answers "what is around this offset?" without walking up the syntax tree, which is slow through WebAssembly. */
export class Regions {
  private readonly root: Region = {
    start: 0,
    end: BEYOND_ANY_FILE,
    parent: undefined,
    children: [],
    owner: NONE,
    conditional: false,
    locals: undefined,
  };

  /** The last answer of `at`, and the stretch in which it holds: questions come in runs about nearby places. */
  private last = this.root;
  private lastFrom = 0;
  private lastTo = 0;

  /** A region must be opened before those inside it. Opening the same stretch again nests it. */
  open(start: number, end: number, traits: RegionTraits): Region {
    let parent = this.at(start);
    while (parent.end < end) parent = parent.parent!;
    const region: Region = {
      start,
      end,
      parent,
      children: [],
      owner: traits.owner ?? parent.owner,
      conditional: traits.conditional ?? (traits.owner === undefined && parent.conditional),
      locals: traits.scope ? new Map() : undefined,
    };
    parent.children.splice(countStartingBy(parent.children, start), 0, region);
    this.lastTo = 0;
    return region;
  }

  at(offset: number): Region {
    if (offset >= this.lastFrom && offset < this.lastTo) return this.last;
    let region = this.root;
    let from = 0;
    let to = BEYOND_ANY_FILE;
    for (;;) {
      const { children } = region;
      const count = countStartingBy(children, offset);
      if (count < children.length) to = Math.min(to, children[count]!.start);
      if (count === 0) break;
      const child = children[count - 1]!;
      from = Math.max(from, child.end <= offset ? child.end : child.start);
      if (child.end <= offset) break;
      to = Math.min(to, child.end);
      region = child;
    }
    this.lastFrom = from;
    this.lastTo = to;
    return (this.last = region);
  }

  /** The innermost scope for locals; there is none at the top level. */
  scopeAt(offset: number): Region | undefined {
    let region: Region | undefined = this.at(offset);
    while (region && !region.locals) region = region.parent;
    return region;
  }

  /** The latest binding of the name that is in force at the offset. */
  bindingAt(name: string, offset: number): LocalBinding | undefined {
    for (let region: Region | undefined = this.at(offset); region; region = region.parent) {
      const bindings = region.locals?.get(name);
      for (let index = (bindings?.length ?? 0) - 1; index >= 0; index--) {
        if (bindings![index]!.from <= offset) return bindings![index];
      }
    }
    return undefined;
  }
}

function countStartingBy(regions: readonly Region[], offset: number): number {
  let low = 0;
  let high = regions.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (regions[middle]!.start <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
