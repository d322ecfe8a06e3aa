import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { callTerm, isMacroCall, isPlainCall } from './calls.js';
import { MACRO_SPACE } from './declarations.js';
import { isQuoting, macroAround, scanMacros } from './macro-calls.js';
import type { MacroCall } from './macro-calls.js';
import { lastSegment, ownType, pathTerm, segmentsTerm } from './paths.js';
import { stateOf } from './state.js';

const STANDARD_MACROS =
  /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|unreachable|unimplemented|todo|vec|matches|cfg|concat|stringify|env|dbg|thread_local)$/;

/** Too common to be worth a look-up, and never the repository's own. */
const STANDARD_VALUES = /^(?:Some|None|Ok|Err|Self|_)$/;

function claimNames(node: Node, file: Extraction): void {
  for (const name of node.descendantsOfType('identifier')) file.claim(name);
}

export const uses: Handlers = {
  attribute: claimNames,
  macroName: claimNames,
  ignored: (name, file) => file.claim(name),

  /** In a macro's body, and in arguments that could not be parsed, a name before a parenthesis is a call. */
  token(name, file) {
    if (file.isClaimed(name)) return;
    const around = macroAround(file.text, name.startIndex);
    if (file.text[name.endIndex] === '(' && !(around && isQuoting(around))) {
      const callee = tokenCallee(name, file);
      if (callee !== NONE) file.refer('call', name, file.facts.term(['call', callee, []]));
    }
    file.claim(name);
  },

  call(node, file) {
    const callee = node.childForFieldName('function');
    const name = lastSegment(callee);
    if (!callee || !name) return;
    if (isMacroCall(callee, file)) return claimNames(callee, file);
    const spelling = file.textOf(name);
    if (spelling !== 'Self' && STANDARD_VALUES.test(spelling)) return file.claim(name);
    const isPattern = /^[A-Z]/.test(spelling) && macroAround(file.text, name.startIndex)?.name.endsWith('matches');
    if (!isPattern) file.refer('call', name, isPlainCall(node, file) ? file.term(node) : callTerm(node, file));
  },

  structLiteral(node, file) {
    const path = node.childForFieldName('name');
    const name = lastSegment(path);
    if (name) file.refer('call', name, file.facts.term(['new', pathTerm(path, file, 'any'), []]), Use.New);
    for (const initializer of childrenOf(node.childForFieldName('body'))) {
      const isShorthand = initializer.type === 'shorthand_field_initializer';
      const field = isShorthand ? initializer.lastNamedChild : initializer.childForFieldName('field');
      if (field) file.refer('write', field, file.facts.member(file.term(node), file.textOf(field), 'value'));
    }
  },

  written(node, file) {
    const name = lastSegment(node);
    if (name && file.textOf(name) !== '_') file.refer('write', name, file.term(node));
  },

  field(node, file) {
    const name = lastSegment(node);
    if (name && !file.isClaimed(name)) file.refer('reference', name, file.term(node));
  },

  path(node, file) {
    const [qualifier, name] = [node.childForFieldName('path'), lastSegment(node)];
    if (name && !file.isClaimed(name)) {
      const isQualifier = file.text.startsWith('::', node.endIndex) && file.text[node.endIndex + 2] !== '<';
      if (isQualifier || node.type === 'scoped_type_identifier') referToType(name, node, file);
      else file.refer('reference', name, pathTerm(node, file, 'any'));
    }
    const start = lastSegment(qualifier);
    if (start && !file.isClaimed(start)) referToType(start, qualifier!, file);
  },

  typeName(name, file) {
    if (!file.isClaimed(name)) referToType(name, name, file);
  },

  name(name, file) {
    if (!file.isClaimed(name) && !STANDARD_VALUES.test(file.textOf(name)))
      file.refer('reference', name, file.term(name));
  },
};

/** The modules on the way to a name are no uses worth listing. */
function referToType(name: Node, path: Node, file: Extraction): void {
  const spelling = file.textOf(name);
  const isModule = name.type !== 'type_identifier' && /^[a-z]/.test(spelling);
  if (isModule || spelling === 'Self' || spelling === '_') file.claim(name);
  else file.refer('type', name, pathTerm(path, file, 'type'));
}

function tokenCallee(name: Node, file: Extraction): TermId {
  const spelling = file.textOf(name);
  const before = file.text.slice(Math.max(0, name.startIndex - 200), name.startIndex);
  if (STANDARD_VALUES.test(spelling) || /(?:\bfn\s+|\bstruct\s+|#!?\[[^\]]*)$/.test(before)) return NONE;
  if (before.endsWith('.')) {
    const receiver = /(?<![\w$.:])(\w+)\.$/.exec(before)?.[1] ?? '';
    const value =
      file.localAt(receiver, name.startIndex) ?? (receiver === 'self' ? ownType(name.startIndex, file) : NONE);
    return file.facts.member(value, spelling, 'value');
  }
  const qualifier = /(?:\$?\w+::)*$/.exec(before)![0];
  const isOpen = /^\$(?!crate::)/.test(qualifier) || (qualifier === '' && before.endsWith('::'));
  if (isOpen) return file.facts.member(NONE, spelling, 'value');
  if (qualifier === '') return file.lookUp(name, 'value');
  return segmentsTerm(`${qualifier}${spelling}`.split('::'), name.startIndex, file, 'value');
}

/** The mask hides the names of many macro calls from the parser, so they are taken from the scan. */
export function referToMacros(file: Extraction): void {
  for (const call of scanMacros(file.text).calls) {
    const callee = macroTerm(call, file);
    if (callee !== NONE)
      referAt(call.nameStart, { kind: 'call', name: call.name, term: file.facts.term(['call', callee, []]) }, file);
  }
}

/** A macro that is reached through another crate is looked for there first, as that may be a dependency. */
function macroTerm({ name, start, nameStart }: MacroCall, file: Extraction): TermId {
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
