// The values of Rust's texts, results and assignments, for frameworks.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { nameTerm } from './block-items.js';

/** The text that `format!` makes of these arguments. */
export function formatted([template, ...args]: readonly Node[], file: Extraction): TermId {
  const { facts } = file;
  const literal = facts.terms[file.term(template)];
  if (!template || literal?.[0] !== 'literal') return facts.builtin('String');
  const given = args.map((argument) => file.term(argument));
  let next = 0;
  const parts = literal[2].split(/(\{\{|\}\}|\{[^{}]*\})/).map((part, index) => {
    if (index % 2 === 0 || part[0] === part[1]) return facts.literal('str', index % 2 === 0 ? part : part[0]);
    const name = /\w*/.exec(part.slice(1))![0];
    if (/^\d*$/.test(name)) return given[name === '' ? next++ : Number(name)] ?? NONE;
    const named = args.find(({ type, firstChild }) => type === 'assignment_expression' && firstChild!.text === name);
    if (named) return file.fieldTerm(named, 'right');
    return file.localAt(name, template.startIndex) ?? nameTerm(name, template.startIndex, 'value', file);
  });
  return facts.term(['concat', parts]);
}

/** What the end of a function gives. Earlier returns mostly report errors. */
export function returnedBy(body: Node | null, file: Extraction): TermId {
  const last = childrenOf(body).at(-1);
  const value = last?.type === 'expression_statement' ? last.firstNamedChild : last;
  return file.term(value?.type === 'return_expression' ? value.firstNamedChild : body);
}

/** After `app = app.route(…)`, a builder counts as the same object. Any other assignment gives a local a new value. */
export function noteReassignment(assignment: Node, file: Extraction): void {
  const [target, value] = [assignment.childForFieldName('left'), assignment.childForFieldName('right')];
  if (target?.type !== 'identifier' || file.localAt(target.text, target.startIndex) === undefined) return;
  let start = value;
  while (start?.type === 'call_expression' || start?.type === 'field_expression') start = start.firstNamedChild;
  if (start?.text !== target.text) noteAssignment(target, '=', file.term(value), assignment.endIndex, file);
}
