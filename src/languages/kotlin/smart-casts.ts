// Branches, and the narrower types that values have in them. A narrowed path is bound like a local, as `is a.b`.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { addReceiver } from './receivers.js';

/** The library's functions that return only if their first argument is true. */
const ASSERTIONS = /^(?:require|check|assertTrue)$/;
const LONGEST_PATH = 120;
const MOST_OPERANDS = 64;

/** A value, and the type that it is known to have. */
type Cast = [subject: Node, type: Node];

/** The last names of the paths that are narrowed somewhere in the file. */
const narrowedNames = perFile(() => new Set<string>());

export const branches: Handlers = {
  if(node, file) {
    const condition = node.childForFieldName('condition');
    const [consequence, alternative] = [node.childForFieldName('consequence'), node.childForFieldName('alternative')];
    narrowIn(consequence, castsIf(condition, true), file);
    narrowIn(alternative, castsIf(condition, false), file);
    if (exits(consequence)) narrowAfter(node, castsIf(condition, false), file);
    else if (exits(alternative)) narrowAfter(node, castsIf(condition, true), file);
  },

  while: (node, file) =>
    narrowIn(node.childForFieldName('body'), castsIf(node.childForFieldName('condition'), true), file),

  when: (node, file) => void file.open(node, { scope: true }),

  when_entry(node, file) {
    const written = node.parent!.childForFieldName('subject');
    const subject = written?.childForFieldName('variable')?.childForFieldName('name') ?? written;
    const [condition, other] = node.childrenForFieldName('conditions');
    const scope = file.open(node, { scope: true, conditional: true });
    if (!condition || other) return;
    const holds = (outcome: boolean): Cast[] => castsIf(condition, outcome, subject);
    narrow(holds(true), scope, condition.endIndex, file);
    narrow(castsIf(node.childForFieldName('guard'), true), scope, condition.endIndex, file);
    narrow(holds(false), scope.parent, node.endIndex, file);
  },

  binary(node, file) {
    const operator = node.childForFieldName('operator')!.text;
    if (operator !== '&&' && operator !== '||') return;
    narrowIn(node.childForFieldName('right'), castsIf(node.childForFieldName('left'), operator === '&&'), file);
  },

  cast(node, file) {
    const isSafe = file.text[node.childForFieldName('operator')!.endIndex] === '?';
    const isChecked = !isSafe || (node.field === 'left' && exits(node.parent!.childForFieldName('right')));
    if (isChecked) narrowAfter(node, [[node.childForFieldName('left')!, node.childForFieldName('type')!]], file);
  },

  call(node, file) {
    const callee = node.firstChild!;
    const first = callee.type === 'identifier' && childrenOf(node.childForFieldName('arguments'))[0];
    if (first && ASSERTIONS.test(callee.text)) narrowAfter(node, castsIf(first, true), file);
  },
};

/** The term of a name or a path, with the types that checks have given it. */
export function narrowed(path: Node, plain: TermId, file: Extraction): TermId {
  const names = narrowedNames(file);
  if (names.size === 0 || !names.has(lastName(path))) return plain;
  const key = keyOf(path);
  const cast = file.regions.bindingAt(key, path.startIndex);
  if (!cast) return plain;
  const local = file.regions.bindingAt(key.slice(3).split('.')[0]!, path.startIndex);
  // A local that is bound after the check is another value.
  return local && local.from > cast.from
    ? plain
    : file.facts.combine('intersection', [file.localAt(key, path.startIndex)!, plain]);
}

function lastName(path: Node): string {
  return (path.childForFieldName('name') ?? path).text;
}

function keyOf(path: Node): string {
  return `is ${path.text.slice(0, LONGEST_PATH).replace(/^this\.|[?\s]/g, '')}`;
}

/** What is known where a condition has this outcome. The test in a `when` entry is made on its `subject`. */
function castsIf(start: Node | null, outcome: boolean, subject?: Node | null): Cast[] {
  const casts: Cast[] = [];
  const pending: [Node | null, boolean][] = [[start, outcome]];
  for (const [condition, isTrue] of pending) {
    // A long chain of `&&` asks once for each link.
    if (!condition || pending.length > MOST_OPERANDS) continue;
    const part = (field: string): Node | null => condition.childForFieldName(field);
    const operator = part('operator')?.text;
    const tested = part('left') ?? subject;
    if (condition.type === 'wrapped' || operator === '!') pending.push([part('value'), isTrue === (operator !== '!')]);
    else if (operator === (isTrue ? '&&' : '||')) pending.push([part('left'), isTrue], [part('right'), isTrue]);
    else if (operator === (isTrue ? 'is' : '!is') && tested) casts.push([tested, part('type')!]);
  }
  return casts;
}

function exits(body: Node | null): boolean {
  const last = body?.type === 'block' ? childrenOf(body).at(-1) : body;
  return last?.type === 'jump' || (last?.type === 'call' && /^(?:error|fail|TODO)$/.test(last.firstChild!.text));
}

function narrowIn(branch: Node | null, casts: readonly Cast[], file: Extraction): void {
  if (branch) narrow(casts, file.open(branch, { scope: casts.length > 0, conditional: true }), branch.startIndex, file);
}

function narrowAfter(node: Node, casts: readonly Cast[], file: Extraction): void {
  narrow(casts, file.regions.scopeAt(node.startIndex), node.endIndex, file);
}

function narrow(casts: readonly Cast[], scope: Region | undefined, from: number, file: Extraction): void {
  if (!scope) return;
  for (const [subject, type] of casts) {
    if (subject.type === 'this') addReceiver(scope, from, undefined, () => file.term(type), file);
    if (subject.type !== 'identifier' && subject.type !== 'navigation') continue;
    const key = keyOf(subject);
    const earlier = (): TermId => file.localAt(key, from - 1) ?? NONE;
    narrowedNames(file).add(lastName(subject));
    file.bindName(key, () => file.facts.combine('intersection', [file.term(type), earlier()]), from, scope);
  }
}
