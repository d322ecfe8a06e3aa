// What a `macro_rules!` gives, as far as the last expression of each rule shows it without an expansion.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Extraction } from '../../shared/extraction.js';
import type { Node } from '../../shared/syntax-tree.js';
import { segmentsTerm } from '../paths.js';
import { RULE } from './hidden-members.js';
import { macroTerm } from './names.js';
import { repetitionAt } from './rules.js';
import type { Rule } from './rules.js';
import { isWord, split } from './tokens.js';
import type { Token } from './tokens.js';

/** A macro with more rules is a small language, whose rules give all sorts of things. */
const MOST_RULES = 8;

/** The first arm of a `match` that hands on what a `Result` or an `Option` holds, as `?` does. */
const UNWRAPPING = /=>[{(\s]*match \$\w+\s*\{\s*[\w$:]*\b(?:Ok|Some)\((\w+)\)\s*=>\s*\1\s*,/;

const NO_PATH = /^(?:Self|self|unsafe|loop|async|if|match|return|move)$/;

/** The terms of the metavariables and locals that are in force. */
type Names = ReadonlyMap<string, TermId>;

export function declareValues(rules: readonly Rule[], macro: DeclarationId, definition: Node, file: Extraction): void {
  const { facts } = file;
  const declaration = facts.declaration(macro);
  if (rules.length === 1 && UNWRAPPING.test(file.textOf(definition))) {
    const held = file.declareOnly(definition, definition, { kind: 'typeParameter', name: 'ǂheld', parent: macro });
    const returns = facts.instance(facts.declared(held));
    const parameters = [{ type: facts.builtin('IntoIterator', [returns]) }];
    declaration.signatures = [{ parameters, returns, typeParameters: [held] }];
    return;
  }
  file.later(() => {
    const values = (rules.length > MOST_RULES ? [] : rules).map((rule) => {
      const variables = plainVariablesOf(rule);
      const names = new Map(variables?.map((name) => [name, facts.local()]));
      const returns = valueOfBlock(rule.body, names, file);
      const signatures = [{ parameters: [...names.values()].map((type) => ({ type })), returns }];
      const details = { kind: 'function', name: RULE, parent: macro, flags: Flag.Hidden, signatures } as const;
      if (variables) file.declareOnly(definition, definition, details);
      return returns;
    });
    declaration.signatures = [{ parameters: [], returns: facts.combine('union', values) }];
  });
}

/** Those of a pattern such as `($editor:expr, $id:expr $(,)?)`. */
function plainVariablesOf({ pattern }: Rule): string[] | undefined {
  const last = pattern.at(-1);
  const parts =
    last?.is === 'repetition' && last.parts.every(({ is }) => is === 'token') ? pattern.slice(0, -1) : pattern;
  const isPlain = parts.every((part, index) =>
    index % 2 === 0 ? part.is === 'variable' : part.is === 'token' && part.text === ',',
  );
  return isPlain ? parts.flatMap((part) => (part.is === 'variable' ? part.name : [])) : undefined;
}

function valueOfBlock(tokens: readonly Token[], outer: Names, file: Extraction): TermId {
  const names = new Map(outer);
  let last: Token[] = [];
  for (const statement of split(tokens, ';')) {
    last = statement.slice(statement.findLastIndex((_token, index) => endsStatement(statement, index)) + 1);
    if (last[0]?.text !== 'let') continue;
    const [pattern = [], value = []] = split(last.slice(1), '=');
    bind(pattern, valueOf(value, names, file), names, file);
  }
  return tokens.at(-1)?.text === ';' ? NONE : valueOf(last, names, file);
}

/** A statement that ends in a brace, and a repetition, need no semicolon. */
function endsStatement(tokens: readonly Token[], index: number): boolean {
  const isLast = tokens[index]!.text === '{' || repetitionAt(tokens, index - 2) === 3;
  return isLast && /^(?!else$|as$)[\w$]/.test(tokens[index + 1]?.text ?? '');
}

function bind(pattern: readonly Token[], value: TermId, names: Map<string, TermId>, file: Extraction): void {
  const [first] = pattern.filter(({ text }) => text !== 'mut');
  if (first?.text !== '(') return void names.set(first?.text ?? '', value);
  split(first.inside!, ',').forEach((item, index) => bind(item, file.facts.position(value, index), names, file));
}

/** An operand with its fields, calls and indexes. Nothing is known of any other expression. */
function valueOf(written: readonly Token[], names: Names, file: Extraction): TermId {
  const { facts } = file;
  const tokens = written.slice(written.findIndex(({ text }) => !/^(?:[&*]|mut|::)$/.test(text)));
  let [value, index] = operandIn(tokens, names, file);
  for (; value !== NONE && index < tokens.length; index++) {
    const { text } = tokens[index]!;
    const name = text === '.' ? tokens[++index]?.text : undefined;
    if (text === '(') value = facts.term(['call', value, []]);
    else if (text === '[' || text === '?') value = facts.unwrap(value, text === '[' ? 'indexed' : 'unwrapped');
    else if (name === undefined || name.startsWith('$')) return NONE;
    else if (name === 'await') value = facts.unwrap(value, 'awaited');
    else if (/^\d/.test(name)) value = facts.position(value, Number(name));
    else value = facts.member(value, name, tokens[index + 1]?.text === '(' ? 'onValue' : 'data');
  }
  return value;
}

function operandIn(tokens: readonly Token[], names: Names, file: Extraction): [value: TermId, end: number] {
  const { facts } = file;
  const [first] = tokens;
  const itemsIn = (list: Token): TermId[] => split(list.inside!, ',').map((item) => valueOf(item, names, file));
  if (first?.text === '{') return [valueOfBlock(first.inside!, names, file), 1];
  if (first?.text === '(') {
    const items = itemsIn(first);
    return [items.length === 1 ? items[0]! : facts.term(['tuple', items]), 1];
  }
  let end = 1;
  while (tokens[end]?.text === '::' && isWord(tokens[end + 1])) end += 2;
  if (!first || (end === 1 && names.has(first.text))) return [names.get(first?.text ?? '') ?? NONE, 1];
  if (first.text !== '$crate' && (!isWord(first) || NO_PATH.test(first.text))) return [NONE, end];
  const [name, next, list] = [tokens[end - 1]!, tokens[end], tokens[end + 1]];
  if (next?.text === '!' && list?.inside) {
    const start = first.offset + Number(first.text === '$crate');
    const macro = macroTerm({ name: name.text, start, nameStart: name.offset }, file);
    return [macro === NONE ? NONE : facts.term(['call', macro, itemsIn(list)]), end + 2];
  }
  const path = tokens.slice(0, end).flatMap(({ text }) => (text === '::' ? [] : text));
  if (next?.text === '{') return [facts.instance(segmentsTerm(path, first.offset, file, 'type')), end + 1];
  return [next?.text === '(' ? segmentsTerm(path, first.offset, file, 'value') : NONE, end];
}
