import { Use } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { referToPath } from './dotted-paths.js';
import { referToFixtures } from './fixtures.js';
import { matchedInstance } from './patterns.js';
import { stateOf } from './state.js';
import { pathUpTo, unstarred } from './terms.js';

/** Terms that no edge can come of: `self`, `cls`, and the forms that are read as types. */
const UNNAMED_TERMS: ReadonlySet<string | undefined> = new Set(['self', 'super', 'typeOf', 'instance']);

export const uses: Handlers = {
  call(node, file) {
    referToFixtures(node, file);
    const callee = unstarred(node.childForFieldName('function'));
    // The value of `__new__(cls)` is told by its argument, so its call is made here.
    const isNew = callee?.lastChild?.text === '__new__';
    const term = isNew ? file.facts.term(['call', file.term(callee), []]) : file.term(node);
    const isCall = file.facts.terms[term]?.[0] === 'call';
    const isGeneric = isCall && callee?.type === 'subscript' && file.facts.terms[term]!.length > 3;
    const named = isGeneric ? callee.childForFieldName('value') : callee;
    referTo(isCall ? 'call' : 'reference', named, isCall ? term : file.term(callee), file);
  },

  /** A bare decorator is called with what it decorates. */
  decorator: (node, file) => referTo('call', node, file.facts.term(['call', file.term(node), []]), file),
  /** `os.environ['HOME']` is kept as the call that it amounts to, since an index leaves no term. */
  keyed(node, file) {
    const value = node.childForFieldName('value');
    if (!value || !file.textOf(value).endsWith('environ')) return;
    const lookUp = file.facts.term([
      'call',
      file.facts.member(file.term(value), 'get'),
      [file.fieldTerm(node, 'subscript')],
    ]);
    file.referWithin(node, value.endIndex - node.startIndex, 'environ', 'call', lookUp, Use.Anonymous);
  },

  keyword: (name, file) => file.claim(name),
  text: referToPath,

  patternField(name, file) {
    file.refer('reference', name, file.facts.member(matchedInstance(name.parent!, file), name.text));
  },

  /** The later names of a path in a pattern, as in `case shapes.Point()` and `case Color.RED`. */
  pathName(name, file) {
    if (name.previousNamedSibling && !file.isClaimed(name)) file.refer('reference', name, pathUpTo(name, file));
  },

  written: (node, file) => referTo('write', node, file.term(node), file),
  attribute: (node, file) => referTo('reference', node, file.term(node), file),

  name(name, file) {
    if (!file.isClaimed(name)) referTo('reference', name, file.term(name), file);
  },
};

function referTo(kind: EdgeKind, expression: Node | null, term: TermId, file: Extraction): void {
  if (!expression || UNNAMED_TERMS.has(file.facts.terms[term]?.[0])) return;
  const { type } = expression;
  const name =
    type === 'attribute' ? expression.childForFieldName('attribute') : type === 'identifier' ? expression : null;
  if (name && !(type === 'attribute' && isOtherClassPrivate(name, file))) file.refer(kind, name, term);
}

/** Inside a class, `x.__name` can only mean what that very class declares. */
function isOtherClassPrivate(name: Node, file: Extraction): boolean {
  if (!file.text.startsWith('__', name.startIndex) || name.text.endsWith('__')) return false;
  const owner = file.enclosing(name, ({ kind }) => kind === 'class');
  const { definitions, variables } = stateOf(file);
  const key = `${owner} ${name.text}`;
  return owner !== NONE && !definitions.has(key) && !variables.has(key);
}
