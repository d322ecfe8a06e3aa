// A variable lives as long as its function, and at each place holds what any assignment that reaches there gave it.
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import { countBefore } from '../shared/masking.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

interface Binding {
  from: number;
  /** The expression that the value is taken from. */
  source?: Node;
  /** Where what a test has shown stops to hold. Absent for an assignment. */
  until?: number;
  /** The innermost branch around an assignment. */
  branch?: Node;
  value: TermId | (() => TermId);
  /** It holds an array that was built here, so that `$name[] = …` adds to that. */
  isArray?: boolean;
}

/** Bindings further back are not looked at, which keeps generated code linear. */
const MOST_BINDINGS = 200;

const FUNCTIONS = new Set([
  'function_definition',
  'method_declaration',
  'anonymous_function',
  'arrow_function',
  'property_hook',
]);
const BRANCHES = new Set([
  'else_if_clause',
  'else_clause',
  'case_statement',
  'default_statement',
  'catch_clause',
  'match_conditional_expression',
  'match_default_expression',
]);
const BRANCHING = new Set([
  'if_statement',
  'conditional_expression',
  'foreach_statement',
  'for_statement',
  'while_statement',
]);
const LOOPS = new Set(['foreach_statement', 'for_statement', 'while_statement', 'do_statement']);
const BLOCKS = new Set([
  'compound_statement',
  'colon_block',
  'else_if_clause',
  'else_clause',
  'case_statement',
  'default_statement',
  'catch_clause',
]);

/** By function, then by the variable or the path of members as written. */
const scopesOf = perFile(() => new Map<Node, Map<string, Binding[]>>());

/** The function around a node, or else the root. */
export function functionAround(node: Node): Node {
  let outer = node.parent ?? node;
  while (outer.parent && !FUNCTIONS.has(outer.type)) outer = outer.parent;
  return outer;
}

/** The innermost branch of its function around a node. */
export function branchAround(node: Node): Node | undefined {
  for (let inner = node; inner.parent && !FUNCTIONS.has(inner.parent.type); inner = inner.parent) {
    if (inner !== node && isBranch(inner)) return inner;
  }
  return undefined;
}

function isBranch({ type, field, parent }: Node): boolean {
  return BRANCHES.has(type) || (/^(?:body|alternative|update)$/.test(field ?? '') && BRANCHING.has(parent!.type));
}

/** Whether the code after a branch is never reached from its end. With `byBreak`, the code right after it. */
export function leaves(branch: Node, file: Extraction, byBreak = false): boolean {
  const last = lastStatementOf(branch);
  if (last?.type === 'expression_statement') {
    return /^(?:throw|die|exit|abort)\b/i.test(file.text.slice(last.startIndex, last.startIndex + 6));
  }
  return /^(?:return|continue|exit)_statement$/.test(last?.type ?? '') || (byBreak && last?.type === 'break_statement');
}

function lastStatementOf(branch: Node): Node | undefined {
  let last: Node | undefined = branch;
  while (last && BLOCKS.has(last.type)) last = childrenOf(last).at(-1);
  return last;
}

/** Gives a variable a value from an offset on. `at` is where that happens, if not at the variable. */
export function bindVariable(
  variable: Node,
  value: () => TermId,
  from: number,
  file: Extraction,
  { name = file.textOf(variable), branch = branchAround(variable), isArray = false } = {},
): void {
  add(name, { from, value, branch, isArray, source: sourceOf(variable) }, functionAround(variable), file);
}

function sourceOf(variable: Node): Node | undefined {
  let outer = variable.parent;
  while (outer && /^(?:list_literal|pair|by_ref|subscript_expression)$/.test(outer.type)) outer = outer.parent;
  return (outer?.type === 'foreach_statement' ? outer.firstNamedChild : outer?.childForFieldName('right')) ?? undefined;
}

/** Gives a variable, or a path of members, a type between two offsets. */
export function narrowBetween(subject: Node, value: () => TermId, from: number, until: number, file: Extraction): void {
  add(file.textOf(subject), { from, until, value }, functionAround(subject), file);
}

/** What a variable or a narrowed path holds where it is written. */
export function variableAt(node: Node, file: Extraction): TermId {
  const { found, latestSure = -1 } = reaching(node, file);
  const bindings = new Set([...found, ...fromEarlierRounds(node, latestSure, file)]);
  const options = [...bindings].map((binding) => termOf(binding, file));
  return file.facts.combine('union', options);
}

export function holdsBuiltArray(variable: Node, file: Extraction): boolean {
  return reaching(variable, file).found.every(({ isArray }) => isArray);
}

function add(name: string, binding: Binding, scope: Node, file: Extraction): void {
  const variables = scopesOf(file).get(scope) ?? new Map<string, Binding[]>();
  const bindings = variables.get(name) ?? [];
  bindings.splice(countBefore(bindings, 'from', binding.from + 1), 0, binding);
  scopesOf(file).set(scope, variables.set(name, bindings));
  // In source order, each finds those before it made, so that a long chain of them needs no deep stack.
  if (binding.until === undefined) file.later(() => termOf(binding, file));
}

function termOf(binding: Binding, { facts }: Extraction): TermId {
  const { value } = binding;
  if (typeof value !== 'function') return value;
  const local = (binding.value = facts.local());
  facts.fillLocal(local, value());
  return local;
}

/** The latest first. `latestSure` is where the one starts that leaves nothing older. */
function reaching(node: Node, file: Extraction, offset = node.startIndex): { found: Binding[]; latestSure?: number } {
  const name = file.textOf(node);
  const found: Binding[] = [];
  for (let scope = functionAround(node); ; scope = functionAround(scope)) {
    const bindings = scopesOf(file).get(scope)?.get(name) ?? [];
    const count = countBefore(bindings, 'from', offset + 1);
    for (let index = count - 1; index >= 0; index--) {
      if (index < count - MOST_BINDINGS) return { found };
      const binding = bindings[index]!;
      const reach = reachOf(binding, offset, found, file);
      if (reach !== 'never') found.push(binding);
      if (reach === 'surely') return { found, latestSure: binding.from };
    }
    if (!captures(scope, name, file)) return { found };
  }
}

/** The assignments that the end of each loop around a variable brings back to it. */
function fromEarlierRounds(variable: Node, latestSure: number, file: Extraction): Binding[] {
  const carried: Binding[] = [];
  const scope = functionAround(variable);
  for (let loop = variable.parent; loop && loop !== scope; loop = loop.parent) {
    const body = LOOPS.has(loop.type) ? loop.childForFieldName('body') : null;
    if (!body) continue;
    const once = loop.type === 'foreach_statement' ? loop.firstNamedChild : loop.childForFieldName('initialize');
    const [start, end] = [once?.endIndex ?? loop.startIndex, loop.endIndex];
    if (variable.startIndex < start) continue;
    if (latestSure > start) break;
    const inLoop = (name: string): Binding[] => {
      const bindings = scopesOf(file).get(scope)?.get(name) ?? [];
      const count = countBefore(bindings, 'from', end + 1);
      return bindings.slice(Math.max(countBefore(bindings, 'from', start + 1), count - MOST_BINDINGS), count);
    };
    const assigned = inLoop(file.textOf(variable));
    const atEnd = assigned.length > 0 ? reaching(variable, file, body.endIndex - 1).found : [];
    const goesRound = (binding: Binding): boolean => {
      const exit = binding.branch && lastStatementOf(binding.branch)?.type;
      if (exit === 'break_statement' && !/^(?:case|default)_/.test(binding.branch!.type)) return false;
      return exit === 'continue_statement' || binding.branch?.field === 'update' || atEnd.includes(binding);
    };
    carried.push(
      ...assigned.filter(
        (one) => one.until === undefined && !addsOn(one) && goesRound(one) && !restsOn(one, variable, inLoop, file),
      ),
    );
  }
  return carried;
}

/** Text or an array that grows keeps its type. */
function addsOn({ isArray, source }: Binding): boolean {
  return isArray || source?.parent?.childForFieldName('operator')?.type === '.=';
}

/** As `$node = $node->next()` rests on its second `$node`. The resolver knows nothing of a value that rests on itself. */
function restsOn(binding: Binding, variable: Node, bindingsOf: (name: string) => Binding[], file: Extraction): boolean {
  const needed = new Set([binding]);
  for (const { source } of needed) {
    if (!source) continue;
    const holdsIt = source.startIndex <= variable.startIndex && variable.startIndex < source.endIndex;
    if (holdsIt || needed.size > MOST_BINDINGS) return true;
    for (const name of new Set(file.textOf(source).match(/\$\w+/g))) bindingsOf(name).forEach((one) => needed.add(one));
  }
  return false;
}

function reachOf(
  binding: Binding,
  offset: number,
  later: readonly Binding[],
  file: Extraction,
): 'surely' | 'maybe' | 'never' {
  if (binding.until !== undefined) return offset < binding.until ? 'surely' : 'never';
  let isSure = true;
  for (let { branch } = binding; branch && branch.endIndex <= offset; branch = branchAround(branch)) {
    const statement = branch.parent!;
    if (offset < statement.endIndex || leaves(branch, file)) return 'never';
    // Where the `else` assigns too, or leaves, nothing older is left.
    const otherwise = branch.field === 'body' ? childOfType(statement, 'else_clause') : undefined;
    isSure &&=
      otherwise !== undefined && (later.some((other) => other.branch === otherwise) || leaves(otherwise, file));
  }
  return isSure ? 'surely' : 'maybe';
}

function captures(closure: Node, name: string, file: Extraction): boolean {
  if (closure.type !== 'anonymous_function') return closure.type === 'arrow_function';
  const captured = childrenOf(childOfType(closure, 'anonymous_function_use_clause'));
  return captured.some((variable) => file.textOf(variable).replace(/^&\s*/, '') === name);
}
