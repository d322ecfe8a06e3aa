// Types leave references out, but `From<&T>` and `From<T>` differ in nothing else. So `Forms` tell them apart.
import type { Forms } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { ancestorOfType } from '../shared/lambdas.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { lastSegment } from './paths.js';

const [BORROWED, OWNED] = ['p', 't'];

const CONVERSION = /^(?:try_)?from$/;
const GIVES_OWNED = /^(?:new|default|from|clone|to_owned|to_string|to_vec|to_path_buf|format|vec)$/;
const FUNCTION: ReadonlySet<string> = new Set(['function_item']);

export function formsOfParameters(definition: Node): Forms | undefined {
  if (!CONVERSION.test(definition.childForFieldName('name')?.text ?? '')) return undefined;
  const [parameter] = childrenOf(definition.childForFieldName('parameters'));
  return formOfType(parameter?.childForFieldName('type'));
}

export function formsOfArguments(call: Node, file: Extraction): Forms | undefined {
  const name = lastSegment(call.childForFieldName('function'))?.text ?? '';
  return CONVERSION.test(name) ? formOfValue(childrenOf(call.childForFieldName('arguments'))[0], file) : undefined;
}

function formOfType(type: Node | null | undefined): Forms | undefined {
  return type ? (type.type === 'reference_type' ? BORROWED : OWNED) : undefined;
}

function formOfValue(value: Node | null | undefined, file: Extraction): Forms | undefined {
  switch (value?.type) {
    case 'reference_expression':
      return BORROWED;
    case 'struct_expression':
      return OWNED;
    case 'call_expression':
      return GIVES_OWNED.test(lastSegment(value.firstChild)?.text ?? '') ? OWNED : undefined;
    case 'identifier': {
      // A binding is in force from the end of what declares it.
      const from = file.regions.bindingAt(value.text, value.startIndex)?.from;
      const declarations = ancestorOfType(value, FUNCTION)?.descendantsOfType(['parameter', 'let_declaration']);
      const declaration = declarations?.find(({ endIndex }) => endIndex === from);
      if (declaration?.childForFieldName('pattern')?.text !== value.text) return undefined;
      return (
        formOfType(declaration.childForFieldName('type')) ?? formOfValue(declaration.childForFieldName('value'), file)
      );
    }
    default:
      return undefined;
  }
}
