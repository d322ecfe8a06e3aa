import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { argumentsOf, callTerm, collected } from './calls.js';
import { macroAround } from './macros/scan.js';
import { lastSegment } from './paths.js';
import { bindPattern } from './patterns.js';

/** How far below a `let` the use that gives it a type is looked for. */
const LINES_SEARCHED = 40;

/** The mask has turned `vec![]` into `vec ()`. */
const EMPTY_COLLECTION =
  /^(?:vec \(\)|(?:std::\w+::)?(Vec|VecDeque|(?:Hash|BTree)(?:Map|Set))::(?:new|with_capacity)\([^)]*\)+)$/;

export const locals: Handlers = {
  let(node, file) {
    bindPattern(node.childForFieldName('pattern'), { value: () => letValue(node, file), from: node.endIndex }, file);
  },

  letCondition(node, file) {
    const value = (): TermId => file.fieldTerm(node, 'value');
    const statement = node.parent?.type === 'let_chain' ? node.parent.parent : node.parent;
    // The names are not in force in the `else` branch.
    const end = statement?.childForFieldName('consequence')?.endIndex;
    const scope = end === undefined ? undefined : file.regions.open(node.endIndex, end, { scope: true });
    bindPattern(node.childForFieldName('pattern'), { value, from: node.endIndex, scope }, file);
  },

  for(node, file) {
    const scope = file.open(node, { scope: true });
    const value = (): TermId => file.facts.unwrap(file.fieldTerm(node, 'value'), 'element');
    const from = node.childForFieldName('body')?.startIndex ?? node.endIndex;
    bindPattern(node.childForFieldName('pattern'), { value, from, scope }, file);
  },

  matchArm(arm, file) {
    const scope = file.open(arm, { scope: true, conditional: true });
    const pattern = arm.childForFieldName('pattern')?.firstChild;
    const value = (): TermId => file.term(arm.parent?.parent?.childForFieldName('value'));
    if (pattern) bindPattern(pattern, { value, from: pattern.endIndex, scope }, file);
  },

  closure(node, file) {
    const scope = file.open(node, { scope: true });
    const parameters = node
      .childForFieldName('parameters')
      ?.children.filter(({ isNamed, type }) => isNamed || type === '_');
    parameters?.forEach((parameter, index) => {
      const isTyped = parameter.type === 'parameter';
      const value = (): TermId =>
        file.facts.combine('first', [
          isTyped ? file.fieldTerm(parameter, 'type') : NONE,
          passedValue(node, index, file),
        ]);
      const pattern = isTyped ? parameter.childForFieldName('pattern') : parameter;
      bindPattern(pattern, { value, from: parameter.endIndex, scope }, file);
    });
  },

  /** The mask turns an arm of `select!` into an assignment that is followed by `=>` in the text. */
  assignment(node, file) {
    if (!/^\s*(?:=>|,\s*if\b)/.test(file.text.slice(node.endIndex, node.endIndex + 40))) return;
    if (!macroAround(file.text, node.startIndex)?.name.startsWith('select')) return;
    const value = (): TermId => file.facts.unwrap(file.fieldTerm(node, 'right'), 'awaited');
    bindPattern(node.childForFieldName('left'), { value, from: node.endIndex }, file);
  },
};

function letValue(node: Node, file: Extraction): TermId {
  const [type, value] = [node.childForFieldName('type'), node.childForFieldName('value')];
  if (!type)
    return value && value.text !== 'None'
      ? (filledLater(node, value, file) ?? file.term(value))
      : firstAssigned(node, file);
  if (!value || !/\b_\b/.test(file.textOf(type))) return typedValue(file.term(type), file.term(value), file);
  const isCollected = lastSegment(value.childForFieldName('function'))?.text === 'collect';
  if (isCollected) return collected(value, type, file);
  return file.facts.combine('first', [file.term(value), file.term(type)]);
}

/** `let x;` and `let x = None;` take their type from the first assignment. */
function firstAssigned(declaration: Node, file: Extraction): TermId {
  const name = declaration.childForFieldName('pattern')?.text;
  const assignment = firstBelow(declaration, 'assignment_expression', (each) => each.firstChild?.text === name);
  return file.term(assignment?.childForFieldName('right'));
}

/** An empty collection takes its type from the first thing that is put into it. */
function filledLater(declaration: Node, value: Node, file: Extraction): TermId | undefined {
  const empty = EMPTY_COLLECTION.exec(value.text);
  if (!empty) return undefined;
  const name = declaration.childForFieldName('pattern')?.text;
  const fillers = ['push', 'push_back', 'insert'].map((method) => `${name}.${method}`);
  const call = firstBelow(declaration, 'call_expression', (each) => fillers.includes(each.firstChild!.text));
  const items = argumentsOf(call?.lastChild ?? null).map((item) => file.term(item));
  const collection = empty[1] ?? 'Vec';
  return call && file.facts.builtin(collection, collection.endsWith('Map') ? items : items.slice(-1));
}

function firstBelow(statement: Node, type: string, test: (node: Node) => boolean): Node | undefined {
  const lastLine = statement.endLine + LINES_SEARCHED;
  for (let next = statement.nextNamedSibling; next && next.line < lastLine; next = next.nextNamedSibling) {
    const found = next.descendantsOfType(type).find(test);
    if (found) return found;
  }
  return undefined;
}

/** What the function that takes the closure passes to its parameter, or what the type of its `let` says. */
function passedValue(closure: Node, parameter: number, file: Extraction): TermId {
  const list = closure.parent;
  const call = list?.type === 'arguments' ? list.parent : undefined;
  const holder = call && /^(?:Box|Arc|Rc)::new$/.test(call.firstChild!.text) ? call.parent : list;
  const written = holder?.type === 'let_declaration' ? file.fieldTerm(holder, 'type') : NONE;
  if (written !== NONE) return file.facts.term(['expectedParameter', written, parameter]);
  if (list?.type !== 'arguments' || !list.parent) return NONE;
  const argument = argumentsOf(list).findIndex(({ id }) => id === closure.id);
  return file.facts.term(['callbackParameter', callTerm(list.parent, file, { pending: true }), argument, parameter]);
}
