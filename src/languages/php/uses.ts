import { Use } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { calleeTerm, callTerm, makesClosure } from './calls.js';
import { isDocblock } from './docblocks.js';
import { isName, lastName, nameTerm } from './names.js';
import { propertyName, propertyTerm } from './terms.js';
import { classAround, classTerm, isBuiltinType, relativeScope } from './types.js';
import { plainText } from './values.js';
import { branchAround, functionAround } from './variables.js';

const IDENTIFIER = /^[A-Za-z_]\w*$/;
/** PHPUnit's attributes and tags that name a method of the same class. */
const NAMES_METHOD = /^(?:DataProvider|Depends)$/;
const DOC_LINK =
  /@(?:(?:see|link|uses|covers)[ \t]+(\\?[A-Z][\w\\]*|self|static)(?![\w\\.]|:\/)(?:::(\$?)(\w+))?|(?:dataProvider|depends)[ \t]+(\w+)(?![\w:\\]))/dg;

/** The parents of a `name` that is no constant. */
const NO_CONSTANT = /^(?:namespace_|property_hook$|named_label_statement$|goto_statement$|named_type$|use_)/;

export const uses: Handlers = {
  call(node, file) {
    const written = node.childForFieldName('name') ?? node.firstChild!;
    if (node.type === 'scoped_call_expression') referToClass('reference', node.firstChild!, file);
    if (!isName(written)) return;
    if (makesClosure(node)) return file.refer('reference', lastName(written), calleeTerm(node, file));
    file.refer('call', lastName(written), ownTerm(node, file), branchFlag(node, file));
  },

  creation(node, file) {
    const made = node.firstNamedChild;
    if (isName(made)) file.refer('call', lastName(made), ownTerm(node, file), Use.New);
  },

  attribute(node, file) {
    const name = lastName(node.firstChild!);
    file.refer('call', name, file.term(node), Use.New);
    const argument = node.childForFieldName('parameters')?.firstNamedChild?.lastNamedChild;
    if (argument && NAMES_METHOD.test(file.textOf(name))) referToMethod(argument, selfAt(node, file), file);
  },

  property(node, file) {
    const name = propertyName(node);
    if (node.type === 'scoped_property_access_expression') referToClass('reference', node.firstChild!, file);
    if (name) file.refer(isWritten(node) ? 'write' : 'reference', name, propertyTerm(node, file));
  },

  classConstant(node, file) {
    referToClass('reference', node.firstChild!, file);
    const name = node.lastChild!;
    if (/^class$/i.test(file.textOf(name))) file.claim(name);
    else if (name.type === 'name') file.refer('reference', name, file.term(node));
  },

  typeName(node, file) {
    if (!isBuiltinType(file.textOf(node))) referToClass('type', node.firstChild!, file);
  },

  /** `[$this, 'save']` and `[Store::class, 'save']`. */
  callableArray(node, file) {
    const elements = node.children.length <= 7 ? childrenOf(node) : [];
    const [owner, method] = elements.map((element) => (element.children.length === 1 ? element.firstChild : null));
    if (elements.length !== 2 || !owner || !method || !/^\$this$|^__CLASS__$|::class$/.test(file.textOf(owner))) return;
    referToMethod(method, file.term(owner), file);
  },

  inclusion(node, file) {
    const path = includedPath(node.lastChild!, file);
    if (path !== undefined) file.importModule(path, node.lastChild!, 'sideEffect');
    file.refer('call', node.firstChild!, file.term(node), Use.Anonymous | branchFlag(node, file));
  },

  name(name, file) {
    const parent = name.parent!;
    if (file.isClaimed(name)) return;
    if (parent.type === 'variable_name') return referToVariable(name, file);
    const path = parent.type === 'qualified_name' || parent.type === 'relative_name' ? parent : name;
    if (NO_CONSTANT.test(path.parent!.type)) return file.claim(name);
    // The name of an argument may be that of a promoted property, and a bare key in a string is text.
    if (path.field === 'name' || path.parent!.parent?.type === 'encapsed_string') return;
    if (path.previousSibling?.type === 'instanceof') referToClass('type', path, file);
    else file.refer('reference', name, file.term(path));
  },

  comment(comment, file) {
    if (!isDocblock(comment, file)) return;
    const from = file.ownerAt(comment.nextNamedSibling ?? comment);
    for (const { 1: path, 2: dollar, 3: member, 4: provider, indices } of file.textOf(comment).matchAll(DOC_LINK)) {
      const refer = (name: string, group: number, term: TermId): void => {
        const offset = comment.startIndex + indices![group]![1] - name.length;
        referAt(offset, { kind: provider ? 'reference' : 'doc', name, term, from }, file);
      };
      const isOwn = !path || path === 'self' || path === 'static';
      const type = isOwn
        ? selfAt(comment.nextNamedSibling ?? comment, file)
        : nameTerm(path, 'class', comment.startIndex, file);
      if (type === NONE) continue;
      if (!isOwn) refer(path.slice(path.lastIndexOf('\\') + 1), 1, type);
      if (provider) refer(provider, 4, file.facts.member(type, provider, 'value'));
      if (member)
        refer(member, 3, file.facts.member(type, member, dollar || member === member.toUpperCase() ? 'data' : 'value'));
    }
  },
};

/** The term of a call, which its value mostly is too. */
function ownTerm(call: Node, file: Extraction): TermId {
  const value = file.term(call);
  const tag = file.facts.terms[value]?.[0];
  return tag === 'call' || tag === 'new' ? value : callTerm(call, file);
}

/** Frameworks unroll a loop over a table, so they must tell that from a true branch. */
function branchFlag(call: Node, file: Extraction): number {
  let branch = file.regions.at(call.startIndex).conditional ? branchAround(call) : undefined;
  while (branch?.parent?.type === 'foreach_statement') branch = branchAround(branch);
  return branch ? Use.Branched : 0;
}

function referToClass(kind: EdgeKind, path: Node, file: Extraction): void {
  if (!isName(path)) return;
  if (relativeScope(path, file)) file.claim(path);
  else file.refer(kind, lastName(path), classTerm(path, file));
}

function referToMethod(string: Node, owner: TermId, file: Extraction): void {
  const name = plainText(string, file) ?? '';
  if (owner !== NONE && IDENTIFIER.test(name)) {
    file.referWithin(string, 1, name, 'reference', file.facts.member(owner, name, 'value'));
  }
}

/** In its constructor, a promoted parameter has the name of its property, and must keep it. */
function referToVariable(name: Node, file: Extraction): void {
  const owner = file.facts.declarations[file.ownerAt(name)];
  if (owner?.kind === 'constructor') {
    let constructor = functionAround(name);
    while (constructor.type !== 'method_declaration' && constructor.parent) constructor = functionAround(constructor);
    const isPromoted = childrenOf(constructor.childForFieldName('parameters')).some(
      (parameter) =>
        parameter.type === 'property_promotion_parameter' &&
        parameter.childForFieldName('name')?.text === name.parent!.text,
    );
    const property = (): TermId => file.facts.member(file.facts.self(owner.parent), file.textOf(name), 'data');
    if (isPromoted) return file.refer('reference', name, property());
  }
  file.claimLocal(name);
}

function selfAt(node: Node, file: Extraction): TermId {
  const owner = classAround(file.ownerAt(node), file);
  return owner === NONE ? NONE : file.facts.self(owner);
}

/** Assigned, counted, unset or taken apart into, itself or an entry of it. */
function isWritten(access: Node): boolean {
  let target = access;
  while (target.parent?.type === 'subscript_expression' && target.parent.firstChild === target) target = target.parent;
  const { type } = target.parent!;
  if (type.endsWith('assignment_expression')) return target.field === 'left';
  return type === 'update_expression' || type === 'unset_statement' || type === 'list_literal';
}

/** `'a.php'`, `__DIR__ . '/a.php'` or `dirname(__DIR__) . '/a.php'`, as a path that starts with a dot. */
function includedPath(written: Node, file: Extraction): string | undefined {
  const node = written.type === 'parenthesized_expression' ? written.firstNamedChild : written;
  if (node?.type !== 'binary_expression')
    return plainText(node, file)
      ?.replace(/^(?!\/)/, './')
      .match(/^\..*/)?.[0];
  const [start, rest] = [file.textOf(node.firstChild!).replace(/\s/g, ''), plainText(node.lastChild, file)];
  const [, calls = '', base, levels = '1'] = /^((?:\\?dirname\()*)__(DIR|FILE)__(?:,(\d))?\)*$/.exec(start) ?? [];
  const ups = calls.split('(').length - 2 + Number(levels) - Number(base === 'FILE');
  return base && ups >= 0 && rest?.startsWith('/') ? `.${'/..'.repeat(ups)}${rest}` : undefined;
}
