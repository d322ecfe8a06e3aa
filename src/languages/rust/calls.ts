import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { formsOfArguments } from './borrows.js';
import { macroTerm } from './macros/names.js';
import { lastSegment, pathTerm } from './paths.js';
import { typeArgumentsOf } from './types.js';
import { formatted } from './values.js';

/** The values of well-known macros, given their first argument. */
const MACRO_VALUES: Readonly<Record<string, (first: TermId, file: Extraction) => TermId>> = {
  vec: (first, { facts }) => facts.builtin('Vec', [first]),
  pin: (first, { facts }) => facts.builtin('Pin', [first]),
  dbg: (first) => first,
  ready: (first, { facts }) => facts.unwrap(first, 'unwrapped'),
  assert_ready: (first, { facts }) => facts.unwrap(first, 'unwrapped'),
  assert_ok: (first, { facts }) => facts.unwrap(first, 'unwrapped'),
  assert_err: (first, { facts }) => facts.unwrap(first, 'failure'),
  addr_of: (first, { facts }) => facts.builtin('ǂPointer', [first]),
  addr_of_mut: (first, { facts }) => facts.builtin('ǂPointer', [first]),
};

export function argumentsOf(list: Node | null): Node[] {
  return childrenOf(list).filter(({ type }) => type !== 'attribute_item');
}

/** The mask has made the macro call look like a call of a function, but the text still has the `!`. */
export function isMacroCall(callee: Node, file: Extraction): boolean {
  return file.text[callee.endIndex] === '!';
}

/** With `pending`, closures among the arguments are left open, as their parameters depend on this term. */
export function callTerm(call: Node, file: Extraction, { pending = false } = {}): TermId {
  const callee = call.childForFieldName('function');
  const args = argumentsOf(call.childForFieldName('arguments')).map((argument) => {
    if (!pending || argument.type !== 'closure_expression') return file.term(argument);
    return file.facts.term(['pending', childrenOf(argument.childForFieldName('parameters')).length]);
  });
  const typeArgs = typeArgumentsOf(callee, file);
  const target = file.term(callee);
  const forms = formsOfArguments(call, file);
  if (forms) return file.facts.term(['call', target, args, typeArgs, forms]);
  return file.facts.term(typeArgs.length > 0 ? ['call', target, args, typeArgs] : ['call', target, args]);
}

export function callValue(call: Node, file: Extraction): TermId {
  const callee = call.childForFieldName('function');
  const name = lastSegment(callee)?.text;
  if (!callee || name === undefined || isPlainCall(call, file)) return callTerm(call, file);
  const args = argumentsOf(call.childForFieldName('arguments'));
  const first = file.term(args[0]);
  if (isMacroCall(callee, file)) {
    if (name === 'format') return formatted(args, file);
    if (Object.hasOwn(MACRO_VALUES, name)) return MACRO_VALUES[name]!(first, file);
    return macroValue(
      callee,
      args.map((argument) => file.term(argument)),
      file,
    );
  }
  if (name === 'clone') return first;
  if (name === 'collect') return collected(call, callee.childForFieldName('type_arguments')?.firstNamedChild, file);
  // Where pin-project generates `project`, the projection has the fields of the type.
  return file.facts.combine('first', [callTerm(call, file), file.fieldTerm(callee, 'value')]);
}

/** The value of a macro that the repository may define. */
export function macroValue(path: Node | null, args: TermId[], file: Extraction): TermId {
  const name = lastSegment(path);
  if (!path || !name) return NONE;
  const macro = macroTerm({ name: file.textOf(name), start: path.startIndex, nameStart: name.startIndex }, file);
  return macro === NONE ? NONE : file.facts.term(['call', macro, args]);
}

/** Whether the call's value is simply its `call` term. It is not for macros, `Arc::clone(&x)` and a few methods. */
export function isPlainCall(call: Node, file: Extraction): boolean {
  const callee = call.childForFieldName('function');
  if (!callee) return true;
  if (callee.type === 'generic_function' && lastSegment(callee)?.text === 'collect')
    return !/\b_\b/.test(callee.lastChild!.text);
  const ending = file.text.slice(Math.max(callee.startIndex, callee.endIndex - 20), callee.endIndex);
  return !isMacroCall(callee, file) && !/::clone$|\.project$/.test(ending);
}

/** The value of `collect`, where the type that is asked for leaves its items open: `Vec<_>`, `Result<Vec<_>, _>`. */
export function collected(call: Node, type: Node | null | undefined, file: Extraction): TermId {
  const callee = call.childForFieldName('function');
  const method = callee?.type === 'generic_function' ? callee.firstNamedChild : callee;
  return filledWith(type, file.facts.unwrap(file.term(method?.childForFieldName('value')), 'element'), file);
}

function filledWith(type: Node | null | undefined, item: TermId, file: Extraction): TermId {
  const { facts } = file;
  const name = lastSegment(type)?.text ?? '';
  const written = childrenOf(type?.childForFieldName('type_arguments'));
  if (!type || written.length === 0) return file.term(type);
  const args = written.map((argument, index) => {
    if (index === 0 && /(?:Result|Option)$/.test(name))
      return filledWith(argument, facts.unwrap(item, 'unwrapped'), file);
    if (argument.text !== '_') return file.term(argument);
    if (name.endsWith('Map')) return facts.position(item, index);
    return index === 0 ? item : NONE;
  });
  return facts.instance(pathTerm(type, file, 'type'), args);
}
