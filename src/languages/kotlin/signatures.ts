import { NONE } from '../../model/terms.js';
import type { Parameter, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { typeInId } from '../shared/members.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { keywordsOf, markersOf } from './modifiers.js';
import { addReceiver } from './receivers.js';

export function parametersIn(owner: Node): Node[] {
  return childrenOf(owner.childForFieldName('parameters'));
}

export function nameIn(node: Node): Node {
  return node.childForFieldName('name')!;
}

function isVariadic(parameter: Node): boolean {
  return keywordsOf(parameter).includes('vararg');
}

/** The type that a parameter has inside the body. */
export function variableType(parameter: Node, file: Extraction): TermId {
  const type = file.fieldTerm(parameter, 'type');
  return isVariadic(parameter) ? file.facts.builtin('$Array', [type]) : type;
}

/** Binds the parameters and the receiver of a function or property, whose scope must be the innermost open one. */
export function bindParameters(owner: Node, file: Extraction): Region {
  const scope = file.regions.scopeAt(owner.startIndex)!;
  for (const parameter of parametersIn(owner)) {
    file.bind(nameIn(parameter), () => variableType(parameter, file), parameter.endIndex, scope);
  }
  const receiver = owner.childForFieldName('receiver');
  const label = owner.childForFieldName('name')?.text;
  if (receiver) addReceiver(scope, receiver.endIndex, label, () => file.term(receiver), file);
  return scope;
}

/** An extension's receiver is its first parameter. */
export function parametersOf(owner: Node, file: Extraction): Parameter[] {
  const end = owner.childForFieldName('parameters')?.endIndex ?? 0;
  const parameters = parametersIn(owner).map((node) => {
    const name = nameIn(node).text;
    const parameter: Parameter = { type: file.fieldTerm(node, 'type'), name, local: file.localAt(name, end - 1) };
    const [fallback, markers] = [node.childForFieldName('value'), markersOf(node, file)];
    if (fallback) Object.assign(parameter, { optional: true, fallback: file.term(fallback) });
    if (markers) parameter.markers = markers;
    if (isVariadic(node)) parameter.variadic = true;
    return parameter;
  });
  const receiver = owner.childForFieldName('receiver');
  return receiver ? [{ type: file.term(receiver) }, ...parameters] : parameters;
}

export function signatureOf(owner: Node, file: Extraction): Signature {
  const [type, body] = [owner.childForFieldName('type'), owner.childForFieldName('body')];
  const parameters = parametersOf(owner, file);
  if (type) return { parameters, returns: file.term(type), returned: returnedBy(body, file) };
  return { parameters, returns: body && body.type !== 'block' ? file.term(body) : file.facts.builtin('$void') };
}

export function returnedBy(body: Node | null | undefined, file: Extraction): TermId {
  if (body?.type !== 'block') return file.term(body);
  const last = childrenOf(body).at(-1);
  return last?.type === 'jump' && last.firstChild!.text === 'return' ? file.fieldTerm(last, 'value') : NONE;
}

/** Tells overloads apart in ids. The receiver comes first. */
export function parameterTypesOf(owner: Node): string {
  const written = (type: Node | null): string => typeInId(type?.text.replace(/@[\w.]+/g, '') ?? '');
  const types = parametersIn(owner).map(
    (parameter) => written(parameter.childForFieldName('type')) + (isVariadic(parameter) ? '...' : ''),
  );
  const receiver = owner.childForFieldName('receiver');
  return (receiver ? [written(receiver), ...types] : types).join();
}
