// The parameters and results of functions, methods and closures.
import { addTo } from '../../model/lazy.js';
import { NONE } from '../../model/terms.js';
import type { Parameter, Signature, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import { inferredParameter } from '../shared/lambdas.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { targetTyping } from './calls.js';
import { markersOf } from './describe.js';
import { tagFor, typeOfTag } from './docblocks.js';
import type { Tag } from './docblocks.js';
import { arrayOf, classAround } from './types.js';
import { bindVariable, functionAround, variableAt } from './variables.js';

const tagsOf = perFile(() => new Map<Node, readonly Tag[]>());
const returnedOf = perFile(() => new Map<Node, Node[]>());

/** The name after the `$`. */
export function nameOfVariable(variable: Node | null | undefined): Node | undefined {
  return childOfType(variable?.type === 'by_ref' ? variable.firstNamedChild : variable, 'name');
}

/** Whether a declared type leaves open which classes are involved. */
export function isVague(type: Node | null, file: Extraction): boolean {
  return !type || /^\??(?:array|iterable|mixed|object)$/i.test(file.textOf(type));
}

export function bindParameters(callable: Node, tags: readonly Tag[], file: Extraction): void {
  tagsOf(file).set(callable, tags);
  for (const parameter of parametersIn(callable)) {
    const variable = nameOfVariable(parameter.childForFieldName('name'))?.parent;
    const type = (): TermId => parameterTypeOf(parameter, file);
    const value = parameter.type === 'variadic_parameter' ? (): TermId => arrayOf(type(), file) : type;
    if (variable) bindVariable(variable, value, parameter.startIndex, file);
  }
}

export function noteResult(statement: Node, file: Extraction): void {
  const [value] = childrenOf(statement);
  if (value) addTo(returnedOf(file), functionAround(statement), value);
}

/** By its `@param`, its declaration, the method that it overrides, or the call that its closure is passed to. */
export function parameterTypeOf(parameter: Node, file: Extraction): TermId {
  if (parameter.term !== undefined) return parameter.term;
  const callable = parameter.parent!.parent!;
  const name = nameOfVariable(parameter.childForFieldName('name'));
  const written = parameter.childForFieldName('type');
  const tag = name && tagFor(tagsOf(file).get(callable) ?? [], 'param', file.textOf(name));
  const documented = tag ? typeOfTag(tag, file.ownerAt(callable), file) : NONE;
  const implied = !tag && isVague(written, file) ? impliedParameter(callable, parameter, file) : NONE;
  return (parameter.term = file.facts.combine('first', [documented, file.term(written), implied]));
}

export function signatureOf(callable: Node, file: Extraction): Signature {
  const { facts } = file;
  const parameters = parametersIn(callable).map((parameter) => parameterOf(parameter, file));
  const written = callable.childForFieldName('return_type');
  const tag = tagFor(tagsOf(file).get(callable) ?? [], 'return');
  const declared = facts.combine('first', [
    tag ? typeOfTag(tag, file.ownerAt(callable), file) : NONE,
    file.term(written),
  ]);
  const body = callable.childForFieldName('body');
  const results = callable.type === 'arrow_function' && body ? [body] : (returnedOf(file).get(callable) ?? []);
  const returned = file.term(results.at(-1));
  if (declared !== NONE || !isVague(written, file)) return { parameters, returns: declared, returned };

  const owner = classAround(file.ownerAt(callable), file);
  const valueOf = (result: Node): TermId =>
    owner !== NONE && file.textOf(result) === '$this' ? facts.term(['receiver', owner]) : file.term(result);
  const inferred = facts.combine('union', results.map(valueOf));
  return { parameters, returns: facts.combine('first', [inferred, overriddenCall(callable, file)]), returned };
}

function parametersIn(callable: Node): Node[] {
  return childrenOf(callable.childForFieldName('parameters'));
}

function parameterOf(node: Node, file: Extraction): Parameter {
  const name = nameOfVariable(node.childForFieldName('name'));
  const parameter: Parameter = { type: parameterTypeOf(node, file), ...markersOf(node, file) };
  if (name) Object.assign(parameter, { name: file.textOf(name), local: variableAt(name.parent!, file) });
  const fallback = node.childForFieldName('default_value');
  if (fallback) Object.assign(parameter, { optional: true, fallback: file.term(fallback) });
  if (node.type === 'variadic_parameter') parameter.variadic = true;
  return parameter;
}

function impliedParameter(callable: Node, parameter: Node, file: Extraction): TermId {
  const index = parametersIn(callable).indexOf(parameter);
  if (callable.type === 'anonymous_function' || callable.type === 'arrow_function') {
    return inferredParameter(callable, index, targetTyping, file);
  }
  const call = overriddenCall(callable, file);
  return call === NONE ? NONE : file.facts.term(['expectedArgument', call, index]);
}

/** A call of the method that this one may override, whose doc comment it inherits. */
function overriddenCall(method: Node, file: Extraction): TermId {
  const { facts } = file;
  const hasBases = childOfType(method.parent?.parent, 'base_clause', 'class_interface_clause');
  if (method.type !== 'method_declaration' || !hasBases) return NONE;
  const { name, parent, kind } = facts.declaration(file.ownerAt(method));
  if (kind !== 'method') return NONE;
  const args = parametersIn(method).map(() => NONE);
  return (method.term ??= facts.term(['call', facts.member(facts.term(['super', parent]), name, 'value'), args]));
}
