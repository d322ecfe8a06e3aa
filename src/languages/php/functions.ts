import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { adoptTags, describe, markersOf } from './describe.js';
import { tagsAbove } from './docblocks.js';
import { declareEloquentMembers } from './eloquent.js';
import { sectionAt } from './names.js';
import { bindParameters, noteResult, signatureOf } from './signatures.js';
import { declarePestTest, isTestMethod } from './tests.js';
import { plainText } from './values.js';

export const functions: Handlers = {
  function(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const body = node.childForFieldName('body');
    const isMethod = node.type === 'method_declaration';
    // Wherever it is written, a function belongs to its namespace.
    const parent = isMethod ? file.ownerAt(node) : sectionAt(node.startIndex, file).owner;
    const description = describe(node, body?.startIndex ?? node.endIndex, parent, file);
    if (!body) description.flags |= Flag.Abstract;
    if (isMethod && isTestMethod(file.textOf(name), description, file)) description.flags |= Flag.Test;
    if (file.regions.at(node.startIndex).conditional) description.flags |= Flag.Alternative;
    const kind = !isMethod ? 'function' : /^__construct$/i.test(file.textOf(name)) ? 'constructor' : 'method';
    const id = file.declare(node, name, { ...description, kind });
    const tags = tagsAbove(node, file);
    const typeParameters = adoptTags(tags, id, file);
    bindParameters(node, tags, file);
    file.complete(id, () => ({
      signatures: [{ ...signatureOf(node, file), ...(typeParameters.length > 0 ? { typeParameters } : {}) }],
      ...markersOf(node, file),
    }));
    if (kind === 'method') declareEloquentMembers(node, name, id, file);
  },

  closure: (node, file) => bindParameters(node, tagsAbove(node, file), file),

  result: noteResult,

  declaringCall(call, file) {
    const callee = file.textOf(call.firstChild!);
    if (callee === 'define' || callee === '\\define') declareDefined(call, file);
    else declarePestTest(callee, call, file);
  },
};

/** `define('NAME', value)`. Its constant is global, so it is declared only in a file without a namespace. */
function declareDefined(call: Node, file: Extraction): void {
  const [key, value] = childrenOf(call.childForFieldName('arguments')).map((argument) => argument.lastNamedChild);
  const name = plainText(key, file);
  if (!name || !/^\w+$/.test(name) || sectionAt(call.startIndex, file).owner !== NONE) return;
  const details = { kind: 'constant', parent: NONE, flags: Flag.Exported, signature: file.headOf(call) } as const;
  const id = file.declareOnly(call, key!.firstNamedChild!, details);
  file.complete(id, () => ({ type: file.term(value) }));
}
