import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import type { Extraction } from '../../shared/extraction.js';
import type { MacroCall } from './scan.js';
import { segmentsTerm } from '../paths.js';
import { stateOf } from '../state.js';

/** Macros have names of their own, apart from functions, and reach across files without an import. */
export const MACRO_SPACE = 'macro_rules';

const STANDARD_MACROS =
  /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|unreachable|unimplemented|todo|vec|matches|cfg|concat|stringify|env|dbg|thread_local)$/;

type MacroName = Pick<MacroCall, 'name' | 'start' | 'nameStart'>;

/** A macro that is reached through another crate is looked for there first, as that may be a dependency. */
export function macroTerm({ name, start, nameStart }: MacroName, file: Extraction): TermId {
  const { facts } = file;
  const { macros, importRoots } = stateOf(file);
  const path = file.text.slice(start, nameStart).split('::').slice(0, -1).filter(Boolean);
  const own = path.length === 0 ? macros.get(name) : undefined;
  if (own) return facts.declared(own.findLast((id) => facts.declaration(id).offset < start) ?? own[0]!);
  const root = path[0] ?? importRoots.get(name);
  if (root === undefined ? STANDARD_MACROS.test(name) : /^(?:std|core|alloc)$/.test(root)) return NONE;
  const anywhere = facts.member(facts.term(['space', MACRO_SPACE]), name, 'value');
  if (root === undefined || /^(?:crate|self|super)$/.test(root)) return anywhere;
  return facts.combine('first', [segmentsTerm([...path, name], start, file, 'value'), anywhere]);
}
