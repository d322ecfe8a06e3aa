// What `self` is at a place, and where a `def` there puts its method.
import type { Visibility } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Region } from '../shared/regions.js';
import type { Node } from '../shared/syntax-tree.js';

export interface Context {
  /** The class or module in which the search for a constant starts. */
  nesting: DeclarationId;
  /** The class or module that gets the methods defined here. */
  owner: DeclarationId;
  /** `self` is the owner itself, and not an instance of it. */
  isClassSide: boolean;
  /** What `self` is where it is neither. */
  otherSelf?: () => TermId;
  /** `def` makes class methods, as in `class << self`. */
  definesOnClass?: boolean;
  /** It is code of a module that runs in each class that includes it. */
  runsInHost?: boolean;
  /** Locals that are bound before this offset are out of sight. */
  localsFrom: number;
  /** The last `private` or its like. */
  visibility?: Visibility;
  method?: Method;
  /** It is in a group of tests, which may describe a class. */
  group?: { described?: Node };
}

/** The method around a place. */
export interface Method {
  name: string;
  returns: Node[];
  yields: Node[];
}

const TOP_LEVEL: Context = { nesting: NONE, owner: NONE, isClassSide: false, localsFrom: 0 };

const contextsOf = perFile(() => new Map<Region, Context>());

export function contextAt(node: Node, file: Extraction): Readonly<Context> {
  const contexts = contextsOf(file);
  for (let region: Region | undefined = file.regions.at(node.startIndex); region; region = region.parent) {
    const context = contexts.get(region);
    if (context) return context;
  }
  return TOP_LEVEL;
}

/** Gives the text from `start` to the end of the node a context. */
export function enter(node: Node, context: Context, file: Extraction, start = node.startIndex): void {
  contextsOf(file).set(file.regions.open(start, node.endIndex, { scope: true }), context);
}

export function startSection(visibility: Visibility, at: Node, file: Extraction): void {
  const context: Context = contextAt(at, file);
  if (context.owner !== NONE && !context.method) context.visibility = visibility;
}

/** `self` as a receiver. As a value it is a `receiver`, so that an inherited method gives its caller's class. */
export function selfIn(context: Context, file: Extraction, tag: 'self' | 'super' | 'receiver' = 'self'): TermId {
  const { facts } = file;
  const { owner, isClassSide, otherSelf } = context;
  if (otherSelf) return otherSelf();
  if (owner === NONE) return facts.builtin('Object');
  const instance = tag === 'self' ? facts.self(owner) : facts.term([tag, owner]);
  return isClassSide ? classOf(instance, file) : instance;
}

const classTerms = perFile(() => new Map<TermId, TermId>());

export function classOf(instance: TermId, file: Extraction): TermId {
  const known = classTerms(file);
  if (!known.has(instance)) known.set(instance, instance === NONE ? NONE : file.facts.term(['typeOf', instance]));
  return known.get(instance)!;
}

export function instanceSide(context: Context): Context {
  return { ...context, isClassSide: context.definesOnClass ?? false };
}

/** The term of a local, if the name is one there. A method and a class do not see the locals around them. */
export function localAt(name: string, at: Node, file: Extraction): TermId | undefined {
  return isLocalAt(name, at, file) ? file.localAt(name, at.startIndex) : undefined;
}

export function isLocalAt(name: string, at: Node, file: Extraction): boolean {
  const binding = file.regions.bindingAt(name, at.startIndex);
  return binding !== undefined && binding.from >= contextAt(at, file).localsFrom;
}
