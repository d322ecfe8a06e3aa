import { Flag } from '../../model/facts.js';
import { addTo } from '../../model/lazy.js';
import type { SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { anyOf } from '../shared/outcomes.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';
import { passedByCallers } from './callers.js';
import { declareDefinition, declareTypeParameters, definitionAt, docstringOf, signatureText } from './definitions.js';
import type { Definition } from './definitions.js';
import { bindFixture, offerFixture } from './fixtures.js';
import { parameterOf, parameterValue, writtenParameters } from './parameters.js';
import { STUB } from './specifiers.js';
import { bodyOwnerOf, noteAnnotation, stateOf } from './state.js';

const RECEIVES_CLASS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

export const functions: Handlers = {
  function(node, file) {
    const definition = definitionAt(node, file);
    if (!definition) return;
    const isMethod = file.facts.declarations[definition.parent]?.kind === 'class';
    const kind = kindOf(definition, isMethod, file);
    const id =
      continueOverloads(definition, file) ??
      declareDefinition(definition, { kind, flags: flagsOf(definition, file) }, file);
    const typeParameters = declareTypeParameters(
      node,
      file.text.slice(definition.name.endIndex, definition.body?.startIndex),
      id,
      file,
    );

    stateOf(file).bodyStarts.set(id, definition.body?.startIndex ?? node.endIndex);
    const parameters = writtenParameters(node);
    const hasReceiver = isMethod && !definition.decoratorNames.includes('staticmethod') && !parameters[0]?.gathers;
    const receiver = hasReceiver ? parameters.shift() : undefined;
    if (receiver) bindReceiver(receiver.name, definition, file);
    const takesFixtures =
      (file.facts.declaration(id).flags & Flag.Test) !== 0 || definition.decoratorNames.includes('fixture');
    offerFixture(definition, id, file);
    for (const [index, parameter] of parameters.entries()) {
      const isFixture = takesFixtures && !parameter.fallback && !parameter.gathers;
      const from = definition.body?.startIndex ?? node.endIndex;
      if (parameter.annotation && !parameter.gathers) {
        noteAnnotation(parameter.name.text, parameter.annotation, file.regions.scopeAt(from - 1)!, file);
      }
      const valueOf = (): TermId =>
        file.facts.combine('first', [
          parameterValue(parameter, file),
          parameter.annotation || parameter.gathers ? NONE : passedByCallers(definition, parameters, index, file),
        ]);
      if (isFixture) bindFixture(parameter.name, from, definition, file, parameter.annotation ? valueOf : undefined);
      else file.bind(parameter.name, valueOf, from);
    }

    file.later(() => {
      const returns = resultOf(definition, id, file);
      const signature: Signature = {
        parameters: parameters.map((parameter) => ({
          ...parameterOf(parameter, file),
          local: file.localAt(file.textOf(parameter.name), definition.body?.startIndex ?? node.endIndex),
        })),
        returns,
      };
      const returned = returnedBy(id, file);
      if (returned !== NONE) signature.returned = returned;
      if (typeParameters.length > 0) signature.typeParameters = typeParameters;
      const declaration = file.facts.declaration(id);
      if (kind === 'getter') Object.assign(declaration, { type: returns, initializer: signature.returned });
      else (declaration.signatures ??= []).push(signature);
    });
  },

  returned: (value, file) => addResult(stateOf(file).returned, value, file),
  yielded: (node, file) => addResult(stateOf(file).yielded, node, file),
};

function addResult(results: Map<DeclarationId, Node[]>, node: Node, file: Extraction): void {
  const owner = bodyOwnerOf(node, file);
  addTo(results, owner, node);
}

function kindOf({ name, decoratorNames }: Definition, isMethod: boolean, file: Extraction): SymbolKind {
  if (!isMethod) return 'function';
  if (decoratorNames.some((decorator) => /property$/i.test(decorator) || decorator === 'getter')) return 'getter';
  if (decoratorNames.includes('setter') || decoratorNames.includes('deleter')) return 'setter';
  return file.textOf(name) === '__init__' ? 'constructor' : 'method';
}

function flagsOf({ node, name, decoratorNames, parent }: Definition, file: Extraction): number {
  const owner = file.facts.declarations[parent];
  const isTest =
    /^test(_|[A-Z]|$)/.test(file.textOf(name)) &&
    (!owner || (/Test/.test(owner.signature ?? owner.name) && owner.kind === 'class'));
  return (
    (file.text.startsWith('async', node.startIndex) ? Flag.Async : 0) |
    (decoratorNames.includes('staticmethod') || decoratorNames.includes('classmethod') ? Flag.Static : 0) |
    (decoratorNames.includes('abstractmethod') ? Flag.Abstract : 0) |
    (isTest && !decoratorNames.includes('fixture') ? Flag.Test : 0)
  );
}

/** A run of `@overload` heads and the function after them are one symbol. */
function continueOverloads(definition: Definition, file: Extraction): DeclarationId | undefined {
  const id = stateOf(file).definitions.get(`${definition.parent} ${file.textOf(definition.name)}`);
  const first = id === undefined ? undefined : file.facts.declaration(id);
  if (id === undefined || !first?.decorators?.some((decorator) => /(^|\.)overload$/.test(decorator))) return undefined;
  const signature = signatureText(definition, file);
  first.overloads ??= [first.signature!];
  if (definition.decoratorNames.includes('overload')) first.overloads.push(signature);
  else first.signature = signature;
  first.doc = docstringOf(definition.body, file) ?? first.doc;
  first.endLine = definition.whole.endLine;
  (first.otherOffsets ??= []).push(definition.name.startIndex);
  file.claim(definition.name);
  file.open(definition.whole, { owner: id, scope: true });
  return id;
}

function bindReceiver(name: Node, definition: Definition, file: Extraction): void {
  const { facts } = file;
  const isClass = definition.decoratorNames.includes('classmethod') || RECEIVES_CLASS.has(file.textOf(definition.name));
  const term = isClass
    ? facts.term(['typeOf', facts.term(['receiver', definition.parent])])
    : facts.self(definition.parent);
  file.bind(name, term);
}

function resultOf(definition: Definition, id: DeclarationId, file: Extraction): TermId {
  const { facts } = file;
  const { node, decoratorNames } = definition;
  const annotation = node.childForFieldName('return_type');
  const yields = stateOf(file).yielded.get(id);
  const result = annotation
    ? annotatedResult(annotation, definition, file)
    : yields
      ? facts.builtin('Iterator', [yieldedBy(yields, file)])
      : returnedBy(id, file);

  if (decoratorNames.some((name) => name.endsWith('contextmanager')))
    return facts.builtin('ContextManager', [facts.unwrap(result, 'element')]);
  if (decoratorNames.includes('fixture')) return yields ? facts.unwrap(result, 'element') : result;
  const called =
    file.text.startsWith('async', node.startIndex) && !yields ? facts.builtin('Awaitable', [result]) : result;
  return annotation || !stateOf(file).returned.has(id)
    ? called
    : facts.combine('first', [resultInStub(id, file), called]);
}

/** Before `Self`, `def copy(self: T) -> T` said the same. */
function annotatedResult(annotation: Node, { node, parent }: Definition, file: Extraction): TermId {
  const receiverType = node.childForFieldName('parameters')?.firstNamedChild?.childForFieldName('type');
  const isMethod = file.facts.declarations[parent]?.kind === 'class';
  const name =
    receiverType && isMethod ? /^(?:[\w.]*[Tt]ype\[)?(\w+)\]?$/.exec(file.textOf(receiverType))?.[1] : undefined;
  const isSelf = name !== undefined && name === file.textOf(annotation) && stateOf(file).typeVariables.has(name);
  return isSelf ? file.facts.term(['receiver', parent]) : annotationOf(annotation, file);
}

function returnedBy(id: DeclarationId, file: Extraction): TermId {
  const { facts } = file;
  const results = (stateOf(file).returned.get(id) ?? []).map((value) => {
    const term = facts.terms[file.term(value)];
    return term?.[0] === 'self' ? facts.term(['receiver', term[1]]) : file.term(value);
  });
  return anyOf(results, file);
}

function yieldedBy(yields: readonly Node[], file: Extraction): TermId {
  const values = yields.map((node) => {
    const value = file.term(node.firstNamedChild);
    return node.children[1]?.type === 'from' ? file.facts.unwrap(value, 'element') : value;
  });
  return anyOf(values, file);
}

/** What the `.pyi` beside this file, if there is one, says that the function gives. */
function resultInStub(id: DeclarationId, file: Extraction): TermId {
  const { facts } = file;
  const { name, parent, kind, flags } = facts.declaration(id);
  const owner = facts.declarations[parent];
  if (flags & Flag.Local || (owner && owner.parent !== NONE)) return NONE;
  const stub = file.impliedModule(STUB);
  const declared = facts.member(owner ? facts.instance(facts.member(stub, owner.name)) : stub, name);
  return kind === 'getter' ? declared : facts.term(['call', declared, []]);
}
