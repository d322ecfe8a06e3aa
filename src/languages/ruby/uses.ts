import { Use } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { yieldedBy } from './blocks.js';
import { madeClassesOf } from './classes.js';
import { classOf, contextAt } from './context.js';
import { referByWord } from './members.js';
import { argumentsOf, isConstant, lastNameOf, wordOf } from './syntax.js';
import { callTerm, receiverTerm, sentWordOf } from './terms.js';

/** Methods of every object that take the name of another. */
const REFLECTS: ReadonlySet<string> = new Set(['method', 'public_method', 'respond_to?']);

export const uses: Handlers = {
  call(node, file) {
    const name = node.childForFieldName('method');
    if (!name || name.type === 'operator') return;
    const receiver = node.childForFieldName('receiver');
    const member = (called: string): TermId => file.facts.member(receiverTerm(receiver, node, file), called, 'any');
    if (isAssigned(node)) {
      file.refer('write', name, member(`${name.text}=`));
      const statement = node.parent!;
      if (statement.type === 'operator_assignment') referAgain(callTerm(node, file), file);
      // Frameworks read the settings of a class, such as `self.table_name = 'plots'`.
      else if (receiver?.type === 'self' && !contextAt(node, file).method) {
        noteAssignment(name, '=', file.fieldTerm(statement, 'right'), statement.endIndex, file, member(name.text));
      }
      return;
    }
    const sent = sentWordOf(node);
    const term = callTerm(node, file);
    if (sent || name.text === 'class' || madeClassesOf(file).has(node)) file.claim(name);
    if (sent) return referByWord('call', sent, term, file);
    if (file.facts.terms[term]![0] === 'new') return referToConstruction(name, receiver, term, file);
    file.refer('call', name, term);
    const reflected = REFLECTS.has(name.text) ? wordOf(argumentsOf(node)[0]) : undefined;
    if (reflected) referByWord('reference', reflected, member(reflected.name), file);
  },

  /** `items.each(&:save)` */
  symbolBlock(node, file) {
    const { facts } = file;
    const word = wordOf(node)!;
    const call = node.parent!.parent!.parent!;
    const item = call.type === 'call' ? yieldedBy(call, 0, file) : NONE;
    referByWord('call', word, facts.term(['call', facts.member(item, word.name, 'any'), []]), file);
  },

  super(node, file) {
    if (!file.isClaimed(node)) file.refer('call', node, file.term(node));
  },

  qualified: (node, file) => file.refer('reference', node.lastChild!, file.term(node)),

  constant(node, file) {
    if (node.text === 'ENV') referToEnvironment(node, file);
    if (!file.isClaimed(node)) file.refer('reference', node, file.term(node));
  },

  variable(node, file) {
    const isAtTop = contextAt(node, file).owner === NONE;
    if (!isAtTop) file.refer(isAssigned(node) ? 'write' : 'reference', node, file.term(node));
  },

  identifier(node, file) {
    if (file.isClaimed(node)) return;
    const term = file.term(node);
    const tag = file.facts.terms[term]?.[0];
    if (tag === 'new') referToConstruction(node, null, term, file);
    else file.refer(tag === 'call' ? 'call' : 'reference', node, term);
  },
};

function isAssigned({ field, parent }: Node): boolean {
  return (
    (field === 'left' && parent!.type.endsWith('assignment')) || /^left_assignment|_left_|^rest_a/.test(parent!.type)
  );
}

/** `a.b += 1` reads as well as it writes. */
function referAgain(term: TermId, { facts: { references } }: Extraction): void {
  references.push({ ...references.at(-1)!, kind: 'call', term });
}

/** `Cart.new` is a call of `Cart`. Where the class is not named, `new` stands for it. */
function referToConstruction(keyword: Node, receiver: Node | null, term: TermId, file: Extraction): void {
  const { facts } = file;
  if (isConstant(receiver)) {
    file.claim(keyword);
    return file.refer('call', lastNameOf(receiver), term, Use.New);
  }
  const { owner, isClassSide, otherSelf } = contextAt(keyword, file);
  const isOwn = owner !== NONE && !otherSelf && (receiver?.text ?? 'self') === (isClassSide ? 'self' : 'self.class');
  if (isOwn) file.refer('call', keyword, facts.term(['new', classOf(facts.self(owner), file), []]), Use.New);
  else if (receiver?.type === 'identifier') file.refer('call', keyword, term, Use.New);
  file.claim(keyword);
}

/** `ENV['PORT']` and `ENV.fetch('PORT')` are kept as one kind of call, for the reader of environment variables. */
function referToEnvironment(name: Node, file: Extraction): void {
  const { facts } = file;
  const key =
    name.field === 'object' ? name.nextNamedSibling : name.field === 'receiver' ? argumentsOf(name.parent!)[0] : null;
  if (key)
    file.refer(
      'call',
      name,
      facts.term(['call', facts.member(file.term(name), 'fetch'), [file.term(key)]]),
      Use.Anonymous,
    );
}
