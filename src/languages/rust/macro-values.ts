import { NONE } from '../../model/terms.js';
import type { DeclarationId, Signature, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { segmentsTerm } from './paths.js';

/** A macro with more rules is a small language, whose rules give all sorts of things. */
const MOST_RULES = 8;

/** `Type::new().method()`, once the arguments are left out. */
const CHAIN = /^((?:\$crate::)?(?:\w+::)*\w+)(\(\)|\{\})((?:\.\w+\(\))*)$/;

/** The first arm of a `match` that hands on what a `Result` or an `Option` holds, as `?` does. */
const UNWRAPPING = /^[{(\s]*match \$\w+\s*\{\s*[\w$:]*\b(?:Ok|Some)\((\w+)\)\s*=>\s*\1\s*,/;

/** What a `macro_rules!` gives, as far as the last expression of each rule shows it without an expansion. */
export function macroSignature(definition: Node, macro: DeclarationId, file: Extraction): () => Signature {
  const { facts } = file;
  const rules = childrenOf(definition).filter(({ type }) => type === 'macro_rule');
  const bodies = rules.length > MOST_RULES ? [] : rules.flatMap((rule) => rule.childForFieldName('right') ?? []);
  if (bodies.length === 1 && UNWRAPPING.test(file.textOf(bodies[0]!))) {
    const held = file.declareOnly(bodies[0]!, bodies[0]!, { kind: 'typeParameter', name: 'ǂheld', parent: macro });
    const returns = facts.instance(facts.declared(held));
    const parameters = [{ type: facts.builtin('IntoIterator', [returns]) }];
    return () => ({ parameters, returns, typeParameters: [held] });
  }
  return () => {
    const values = bodies.map((body) => valueOfBlock(body, file)).filter((value) => value !== NONE);
    return { parameters: [], returns: facts.combine('union', values) };
  };
}

function valueOfBlock(block: Node, file: Extraction): TermId {
  const tokens = block.children.slice(1, -1).filter(({ type }) => !type.endsWith('comment'));
  if (tokens.length === 1 && tokens[0]!.type === 'token_tree') return valueOfBlock(tokens[0]!, file);
  const statements = outline(tokens, file).split(';');
  // A statement that ends in a brace needs no semicolon.
  const last = statements.at(-1)!.replace(/^.*\{\}(?=[\w$])/, '');
  if (!/^\w+$/.test(last)) return valueOfChain(last, block, file);
  const binding = new RegExp(`\\blet (?:mut )?${last}=(.*)`);
  const values = statements.toReversed().map((each) => valueOfChain(binding.exec(each)?.[1] ?? '', block, file));
  return file.facts.combine('first', values);
}

/** The tokens with empty brackets, and with spaces only between words. */
function outline(tokens: readonly Node[], file: Extraction): string {
  const words = tokens.map((token) => {
    if (token.type === 'token_tree') return `${file.text[token.startIndex]}${file.text[token.endIndex - 1]}`;
    return token.type === 'token_repetition' ? ';' : file.textOf(token);
  });
  return words.join(' ').replace(/(?<!\w) | (?!\w)/g, '');
}

function valueOfChain(code: string, block: Node, file: Extraction): TermId {
  const { facts } = file;
  const [, path, brackets, methods = ''] = CHAIN.exec(code) ?? [];
  if (path === undefined || /^(?:Self\b|unsafe$|loop$|async$)/.test(path)) return NONE;
  const isLiteral = brackets === '{}';
  const head = segmentsTerm(path.split('::'), block.startIndex, file, isLiteral ? 'type' : 'value');
  const first = isLiteral ? facts.instance(head) : facts.term(['call', head, []]);
  const names = methods.match(/\w+/g) ?? [];
  return names.reduce(
    (receiver: TermId, name) => facts.term(['call', facts.member(receiver, name, 'value'), []]),
    first,
  );
}
