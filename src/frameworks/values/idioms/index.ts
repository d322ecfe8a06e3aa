import type { Term, TermId } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Scope } from '../scope.js';
import type { Call, Value } from '../value.js';
import { csharp } from './csharp.js';
import { go } from './go.js';
import { php } from './php.js';
import { java } from './java.js';
import { python } from './python.js';
import { rust } from './rust.js';
import { ruby } from './ruby.js';
import { typescript } from './typescript.js';

/** What a language adds to the interpreter. Each function gives nothing where the common rules hold. */
export interface Idioms {
  /** Its names get their meaning as the code runs, so `value` and `member` find them and the resolver does not. */
  bindsNames?: boolean;
  /** Its extractor marks a loop's body as conditional, and a true branch as `Branched` too. */
  marksLoops?: boolean;
  /** So what has a method `append` or `remove` is an object, and stays what it is. */
  listsLackMethods?: boolean;
  value?(id: TermId, term: Term, scope: Scope): Value | undefined;
  member?(owner: Value, name: string, scope: Scope): Value | undefined;
  /** What a function or method of its standard library gives. */
  result?(call: Call, scope: Scope): Value | undefined;
}

const IDIOMS: Readonly<Record<string, () => Idioms>> = {
  csharp: () => csharp,
  go: () => go,
  php: () => php,
  java: () => java,
  python: () => python,
  rust: () => rust,
  ruby: () => ruby,
  typescript: () => typescript,
};

const NO_IDIOMS: Idioms = {};

export function idiomsOf({ family }: ResolvedFile): Idioms {
  return IDIOMS[family]?.() ?? NO_IDIOMS;
}
