import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { parametersIn, parameterTypesOf, signatureOf, variableType } from './signatures.js';

/** A component is one symbol that is both field and accessor. The canonical constructor stands at the record's name. */
export function declareRecordMembers(record: Node, parent: DeclarationId, file: Extraction): void {
  const components = parametersIn(record);
  const written = childrenOf(record.childForFieldName('body'));
  const { name: recordName, flags: recordFlags } = file.facts.declaration(parent);
  const flags = recordFlags & Flag.Exported;

  for (const [index, component] of components.entries()) {
    const details = { kind: 'property', parent, flags: flags | Flag.Annotated } as const;
    const id = file.declare(component.node, component.name, { ...details, signature: file.headOf(component.node) });
    // A record pattern reads it by position.
    const position = { kind: 'field', name: String(index), parent, flags: Flag.Hidden } as const;
    file.declareOnly(component.node, component.name, { ...position, type: file.facts.declared(id) });
    const hasAccessor = written.some((member) => isAccessor(member, file.textOf(component.name), file));
    file.complete(id, () => {
      const type = variableType(component, file);
      return { type, signatures: hasAccessor ? undefined : [{ parameters: [], returns: type }] };
    });
  }

  const parameterTypes = parameterTypesOf(components, file);
  const list = record.childForFieldName('parameters');
  if (!list || written.some((member) => isCanonicalConstructor(member, parameterTypes, file))) return;
  const signature = recordName + file.headOf(list);
  const details = { kind: 'constructor', name: recordName, parent, flags, signature, parameterTypes } as const;
  const id = file.declareOnly(list, list, details);
  file.complete(id, () => ({ signatures: [signatureOf(components, NONE, file)] }));
}

function isAccessor(member: Node, wanted: string, file: Extraction): boolean {
  const name = member.type === 'method_declaration' ? member.childForFieldName('name') : null;
  return name !== null && file.textOf(name) === wanted && parametersIn(member).length === 0;
}

function isCanonicalConstructor(member: Node, componentTypes: string, file: Extraction): boolean {
  if (member.type === 'compact_constructor_declaration') return true;
  return member.type === 'constructor_declaration' && parameterTypesOf(parametersIn(member), file) === componentTypes;
}
