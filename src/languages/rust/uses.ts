import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { referToSerdePaths } from './attributes.js';
import { argumentsOf, callTerm, isMacroCall, isPlainCall } from './calls.js';
import { expectedType } from './expected.js';
import { argumentTerm, standsAlone } from './macros/arguments.js';
import type { MacroCall } from './macros/scan.js';
import { isQuoting, macroAround, scanMacros } from './macros/scan.js';
import { macroTerm } from './macros/names.js';
import { lastSegment, ownType, pathTerm, segmentsTerm } from './paths.js';
import { noteReassignment } from './values.js';

/** Too common to be worth a look-up, and never the repository's own. */
const STANDARD_VALUES = /^(?:Some|None|Ok|Err|Self|_)$/;

function claimNames(node: Node, file: Extraction): void {
  for (const name of node.descendantsOfType('identifier')) file.claim(name);
}

export const uses: Handlers = {
  attribute(node, file) {
    claimNames(node, file);
    referToSerdePaths(node, file);
  },
  macroName: claimNames,
  ignored: (name, file) => file.claim(name),

  /** In a macro's body, and in arguments that could not be parsed, a name before a parenthesis is a call. */
  token(name, file) {
    if (file.isClaimed(name)) return;
    const around = macroAround(file.text, name.startIndex);
    if (file.text[name.endIndex] === '(' && !(around && isQuoting(around))) {
      const callee = tokenCallee(name, file);
      if (callee !== NONE) file.refer('call', name, file.facts.term(['call', callee, []]));
    } else if (around && !isQuoting(around)) {
      referToEntry(name, around, file);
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
    if (isPattern) return;
    const term = withExpectedResult(node, callee, file);
    file.refer('call', name, term ?? (isPlainCall(node, file) ? file.term(node) : callTerm(node, file)));
  },

  structLiteral(node, file) {
    const path = node.childForFieldName('name');
    const name = lastSegment(path);
    if (name) file.refer('call', name, file.facts.term(['new', pathTerm(path, file, 'any'), []]), Use.New);
    for (const initializer of childrenOf(node.childForFieldName('body'))) {
      const isShorthand = initializer.type === 'shorthand_field_initializer';
      const field = isShorthand ? initializer.lastNamedChild : initializer.childForFieldName('field');
      if (!field) continue;
      const member = file.facts.member(file.term(node), file.textOf(field), 'value');
      file.refer('write', field, member, isShorthand ? Use.ShorthandKey : 0);
    }
  },

  assignment: noteReassignment,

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
    if (file.isClaimed(name) || STANDARD_VALUES.test(file.textOf(name))) return;
    const around = name.parent?.type === 'arguments' ? macroAround(file.text, name.startIndex) : undefined;
    const isArgument = around?.open === name.parent?.startIndex;
    file.refer('reference', name, argumentTerm(file.term(name), isArgument ? around : undefined, file));
  },
};

/** A name or a path that is a whole entry in the table of a macro that could not be parsed. */
function referToEntry(name: Node, call: MacroCall, file: Extraction): void {
  let first = name;
  while (first.previousSibling?.type === '::' && first.previousSibling.previousSibling?.isNamed)
    first = first.previousSibling.previousSibling;
  if (!standsAlone(first, name) || STANDARD_VALUES.test(name.text)) return;
  const path = file.text.slice(first.startIndex, name.endIndex).split(/\s*::\s*/);
  const term =
    first === name ? argumentTerm(file.term(name), call, file) : segmentsTerm(path, first.startIndex, file, 'value');
  file.refer('reference', name, term, Use.Tentative);
}

/** `x.into()` and its like, with the type that their place wants as the type argument that chooses the `impl`. */
function withExpectedResult(call: Node, callee: Node, file: Extraction): TermId | undefined {
  const ending = file.text.slice(Math.max(callee.startIndex, callee.endIndex - 20), callee.endIndex);
  const name = /(?<=\.)(?:into|try_into|parse)$|(?<=\bDefault::)default$/.exec(ending)?.[0];
  if (name === undefined || argumentsOf(call.childForFieldName('arguments')).length > 0) return undefined;
  const expected = expectedType(call, file);
  if (expected === NONE) return undefined;
  const mayFail = name === 'parse' || name === 'try_into';
  return file.facts.term([
    'call',
    file.term(callee),
    [],
    [mayFail ? file.facts.unwrap(expected, 'unwrapped') : expected],
  ]);
}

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
    return file.facts.member(value, spelling, 'onValue');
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
