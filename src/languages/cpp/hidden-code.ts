// The parser does not see the bodies of macros, the arguments of macros that stand for declarations, the rows of an
// included table, or the branches of an `#if` that were left out. All of these are read as tokens.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { countBefore, referAt } from '../shared/masking.js';
import type { Macro } from './directives.js';
import type { Directive } from './scan.js';
import { sourceOf } from './source.js';
import { TokenTerms } from './token-terms.js';
import { Tokens } from './tokens.js';
import { BUILTIN_TYPES, isKeyword, looksLikeMacro } from './words.js';

const TYPE_BEFORE_NAME = /^(?:void|int|char|long|bool|double|\w+_t)$/;

export function readHiddenCode(macros: ReadonlyMap<Directive, Macro>, file: Extraction): void {
  const source = sourceOf(file);
  const { code, directives } = source.scan;
  const tokens = new Tokens(code.replaceAll('\\', ' '), source.isC);
  const terms = new TokenTerms(tokens, file);
  for (const [{ end }, macro] of macros)
    readMacro(macro, tokens.indexAt(macro.bodyStart), tokens.indexAt(end), tokens, file);
  for (let index = 0; index < tokens.texts.length; index++) {
    const start = tokens.startOf(index);
    if (source.masked[start] !== ' ' || !tokens.isWord(index) || source.isDisabled(start)) continue;
    const directive = directives[countBefore(directives, 'start', start + 1) - 1];
    if (!directive || start >= directive.end) referToToken(tokens, index, terms, true, file);
    else if (/^(?:el)?if/.test(directive.keyword) && start >= directive.restStart)
      referToToken(tokens, index, terms, looksLikeMacro(tokens.at(index)), file);
  }
}

function readMacro(macro: Macro, firstToken: number, end: number, tokens: Tokens, file: Extraction): void {
  const isParameter = (name: string): boolean => macro.parameters?.includes(name) ?? false;
  const terms = new TokenTerms(tokens, file, {
    firstToken,
    parameter: (name) => (isParameter(name) ? NONE : undefined),
  });
  for (let index = firstToken; index < end; index++) {
    const name = tokens.at(index);
    if (tokens.isWord(index) && !isParameter(name))
      referToToken(tokens, index, terms, end === firstToken + 1 || looksLikeMacro(name), file);
  }
  declareLocals(macro, firstToken, end, tokens, terms, file);
  const type = typeOfMacro(macro, firstToken, end, tokens, file);
  if (type !== NONE) file.facts.declaration(macro.id).type = type;
}

/** What a macro may leave in scope: its variables, the fields of its classes, and the parameters of a head that ends it. */
function declareLocals(
  macro: Macro,
  firstToken: number,
  end: number,
  tokens: Tokens,
  terms: TokenTerms,
  file: Extraction,
): void {
  const { line, offset, startLine, endLine } = file.facts.declaration(macro.id);
  const place = { line, offset, startLine, endLine, parent: macro.id, flags: Flag.Hidden | Flag.Local };
  const isEntered = (index: number): boolean =>
    tokens.after(index) >= end ||
    (tokens.at(index) === '{' && !/^(?:\)|do|else|try|const)$/.test(tokens.at(index - 1)));
  for (let index = firstToken; index < end; index = isEntered(index) ? index + 1 : tokens.after(index)) {
    const name = tokens.at(index);
    const isEnded = index === end - 1 || /^[,)=;({]$/.test(tokens.at(index + 1));
    if (!tokens.isWord(index) || !isEnded || macro.parameters?.includes(name) || looksLikeMacro(name)) continue;
    let last = index - 1;
    while (/^(?:[*&]|const)$/.test(tokens.at(last))) last--;
    if (last < firstToken || !tokens.isWord(last) || isKeyword(tokens.at(last))) continue;
    const type = terms.type(terms.startOfPath(last), index);
    if (type !== NONE) file.facts.declare({ ...place, name, kind: 'variable', type });
  }
}

/**
 * What follows a use of a macro is applied to the last operand of its body. A parameter in it becomes a type parameter,
 * so that each use decides it.
 */
function typeOfMacro(
  { id, parameters }: Macro,
  firstToken: number,
  end: number,
  tokens: Tokens,
  file: Extraction,
): TermId {
  const { facts } = file;
  const generic = new Map<string, DeclarationId>();
  const parameter = (name: string): TermId | undefined => {
    if (!parameters?.includes(name)) return undefined;
    if (!generic.has(name)) {
      const { line, offset, startLine, endLine } = facts.declaration(id);
      // Under its own name it would hide a namesake that the body qualifies.
      generic.set(
        name,
        facts.declare({ name: '', kind: 'typeParameter', parent: id, flags: 0, line, offset, startLine, endLine }),
      );
    }
    return facts.instance(facts.declared(generic.get(name)!));
  };
  const terms = new TokenTerms(tokens, file, { firstToken, parameter });
  const isType = BUILTIN_TYPES.has(tokens.at(end - 1)) || tokens.at(end - 1) === '*';
  const result = isType && end > firstToken ? terms.type(firstToken, end) : terms.endingAt(end - 1);
  if (!parameters || result === NONE) return result;
  const taken = parameters.map((name) => ({ type: generic.has(name) ? parameter(name)! : NONE }));
  return facts.term(['function', { parameters: taken, returns: result, typeParameters: [...generic.values()] }]);
}

/** A name that is not called may be a local of the place where a macro is used, so it counts only if `mayBeRead`. */
function referToToken(tokens: Tokens, index: number, terms: TokenTerms, mayBeRead: boolean, file: Extraction): void {
  const [before, name, next] = [tokens.at(index - 1), tokens.at(index), tokens.at(index + 1)];
  const isPasted = before === '#' || (next === '#' && tokens.at(index + 2) === '#');
  const isDeclared = TYPE_BEFORE_NAME.test(tokens.at(index - (before === '*' ? 2 : 1))) && !looksLikeMacro(name);
  if (isKeyword(name) || isPasted || next === '::' || isDeclared) return;
  const isMember = before === '.' || before === '->';
  const open = tokens.afterAngles(index + 1);
  const isCalled = tokens.at(open) === '(';
  if (!isCalled && (isMember || !mayBeRead)) return;
  const named = terms.endingAt(index);
  if (named === NONE || file.facts.terms[named]![0] === 'local') return;
  const term = isCalled ? terms.call(named, open) : named;
  referAt(tokens.startOf(index), { kind: isCalled ? 'call' : 'reference', name, term }, file);
}
