// What the names among a macro's arguments mean. The macro's body tells, and `../rules/macros.ts` asks it.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Extraction } from '../../shared/extraction.js';
import type { Node } from '../../shared/syntax-tree.js';
import { segmentsTerm } from '../paths.js';
import { ARGUMENT_SCOPE, NO_VALUES } from './hidden-members.js';
import { macroTerm } from './names.js';
import type { Rule } from './rules.js';
import { isQuoting } from './scan.js';
import type { MacroCall } from './scan.js';
import { pathEndingAt } from './tokens.js';

const NAMING_FRAGMENT = /^(?:ident|tt|expr|ty|meta|path|block|stmt|item|pat\w*)$/;
const BEFORE_NO_VALUE = /^(?:const|static|fn|struct|enum|type|trait|mod|let|mut|\.|::)$/;

/** One place where a rule's body writes a metavariable that can take a name. */
export interface Placement {
  variable: string;
  /** The path before it. */
  qualifier: string[];
  /** It is written as a value, in the scope of the macro's call. */
  isValue: boolean;
}

export function placementsIn({ body: tokens, fragments }: Pick<Rule, 'body' | 'fragments'>): Placement[] {
  return tokens.flatMap(({ text, inside }, index): Placement[] => {
    const [before, after] = [tokens[index - 1]?.text ?? '', tokens[index + 1]?.text];
    if (inside) {
      const isText = before === '!' && tokens[index - 2]?.text === 'stringify';
      return isText ? [] : placementsIn({ body: inside, fragments });
    }
    if (!NAMING_FRAGMENT.test(fragments.get(text) ?? '')) return [];
    const isBorrowed = before === 'mut' && tokens[index - 2]?.text === '&';
    const isValue = after !== ':' && (isBorrowed || !BEFORE_NO_VALUE.test(before));
    return [{ variable: text, qualifier: pathEndingAt(tokens, index).slice(0, -1), isValue }];
  });
}

/** Notes in a macro where it looks up the names that it is given. */
export function declareArgumentScopes(rules: readonly Rule[], macro: DeclarationId, at: Node, file: Extraction): void {
  const placements = rules.flatMap((rule) => placementsIn(rule));
  const declare = (name: string): DeclarationId =>
    file.declareOnly(at, at, { kind: 'constant', name, parent: macro, flags: Flag.Hidden });
  if (!placements.some(({ isValue }) => isValue)) declare(NO_VALUES);
  for (const path of new Set(placements.map(({ qualifier }) => qualifier.join('::')))) {
    if (!/^(?!Self$)(?:\$crate|\w+)(?:::\w+)*$/.test(path)) continue;
    file.complete(declare(ARGUMENT_SCOPE), () => ({
      type: segmentsTerm(path.split('::'), at.startIndex, file, 'type'),
    }));
  }
}

/** The term of a name that stands by itself among the arguments of a call. `plain` is what it means elsewhere. */
export function argumentTerm(plain: TermId, call: MacroCall | undefined, file: Extraction): TermId {
  const term = file.facts.terms[plain];
  const macro = call && !isQuoting(call) && term?.[0] === 'name' ? macroTerm(call, file) : NONE;
  return macro === NONE || term?.[0] !== 'name' ? plain : file.facts.term(['name', term[1], term[2], term[3], macro]);
}

/** Whether the tokens from `first` to `last` are a whole entry of a list, or the whole right side of one. */
export function standsAlone(first: Node, last: Node): boolean {
  const [before, after] = [first.previousSibling?.text ?? '', last.nextSibling?.text ?? ''];
  return /^(?:[([{,;:=&]|=>|->|\/[/*][^]*)$/.test(before) && /^(?:[)\]},;]$|\/[/*])/.test(after);
}
