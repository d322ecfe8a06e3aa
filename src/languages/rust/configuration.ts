import { Flag } from '../../model/facts.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { macroAround, scanMacros } from './macros/scan.js';
import { stateOf } from './state.js';

/** The default configuration is a build for 64-bit Linux with every feature, and not one for tests. */
const HOLDS =
  /^(?:unix|debug_assertions|feature=.*|target_has_atomic.*|target_\w+="(?:linux|unix|gnu|x86_64|64|little)"|panic="unwind")$/;

/** A macro that wraps items in a `cfg` tells by its name when it is the other branch. */
const OTHER_BRANCH = /^cfg_(?:\w+_)?(?:not?_|windows$|wasi$|wasm$)/;

/** Whether the default configuration leaves out an item that has these attributes. */
export function isInactive(node: Node, attributes: readonly string[], file: Extraction): boolean {
  if (attributes.some((attribute) => attribute.startsWith('cfg(') && !holds(attribute))) return true;
  for (let call = macroAround(file.text, node.startIndex); call; call = macroAround(file.text, call.start)) {
    if (OTHER_BRANCH.test(call.name)) return true;
    if (call.name === 'cfg_if' && !isInChosenBranch(file.text, call.open + 1, node.startIndex)) return true;
  }
  return false;
}

/** Where a name has one meaning for each platform, uses of it go to that of the default configuration. */
export function preferDefaultConfiguration(file: Extraction): void {
  const { inactive } = stateOf(file);
  if (inactive.size === 0) return;
  const { aliases, globs, declarations } = file.facts;
  const active = new Set([
    ...aliases.filter((alias) => !inactive.has(alias)).map(({ scope, name }) => `${scope} ${name}`),
    ...declarations.filter(({ flags }) => !(flags & Flag.Inactive)).map(({ parent, name }) => `${parent} ${name}`),
  ]);
  const kept = aliases.filter((alias) => !inactive.has(alias) || !active.has(`${alias.scope} ${alias.name}`));
  aliases.splice(0, aliases.length, ...kept);
  globs.sort((a, b) => Number(inactive.has(a)) - Number(inactive.has(b)));
}

function holds(condition: string): boolean {
  const operands: boolean[][] = [[]];
  const operators: string[] = [];
  for (const [token] of condition.replace(/\s/g, '').matchAll(/\w+\(|\w+(?:="[^"]*")?|\)/g)) {
    if (token.endsWith('(')) {
      operators.push(token);
      operands.push([]);
    } else if (token !== ')') {
      operands.at(-1)!.push(HOLDS.test(token));
    } else if (operators.length > 0) {
      const [operator, values] = [operators.pop(), operands.pop()!];
      operands.at(-1)!.push(operator === 'any(' ? values.includes(true) : !values.includes(operator === 'not('));
    }
  }
  return operands[0]![0] ?? true;
}

/** Reads the branches of a `cfg_if!` from `start` up to the item at `offset`. */
function isInChosenBranch(text: string, start: number, offset: number): boolean {
  const outcomes: boolean[] = [];
  let depth = 0;
  let headStart = start;
  for (const { 0: brace, index } of scanMacros(text).code.slice(start, offset).matchAll(/[{}]/g)) {
    if (brace === '}' && --depth === 0) headStart = start + index;
    if (brace === '{' && depth++ === 0)
      outcomes.push(holds(/cfg\([^]*/.exec(text.slice(headStart, start + index))?.[0] ?? ''));
  }
  return outcomes.indexOf(true) === outcomes.length - 1;
}
