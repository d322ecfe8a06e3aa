// Doc comments, and the types that YARD's tags give in them.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { tidyDoc } from '../shared/text.js';
import { selfIn } from './context.js';
import type { Context } from './context.js';

const FOR_TOOLS = /^#(?:!|\s*(?:frozen_string_literal|typed|(?:en)?coding|rubocop)\s*:)/;

/** The type parameters that `@generic` declares, by their class and name. */
export const typeParametersOf = perFile(() => new Map<string, TermId>());

/** The comment lines above a node's line. The grammar hangs them on different nodes, so they are read as text. */
export function docAbove(node: Node, { text }: Extraction): string | undefined {
  const lines: string[] = [];
  for (let end = node.startIndex - node.col; end > 0;) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(start, end).trim();
    if (!line.startsWith('#')) break;
    if (!FOR_TOOLS.test(line)) lines.push(line.replace(/^#+ ?/, ''));
    end = start - 1;
  }
  return lines.length > 0 ? tidyDoc(lines.reverse().join('\n')) : undefined;
}

export function documentedResult(doc: string | undefined, context: Context, file: Extraction): TermId {
  return typeOf(doc && /^@return\s+\[([^\]\n]+)/m.exec(doc)?.[1], context, file);
}

/** The name may stand before the type or after it. */
export function documentedParameter(name: string, doc: string | undefined, context: Context, file: Extraction): TermId {
  const tags = [...(doc?.matchAll(/^@param\s+(\w*):?\s*\[([^\]\n]+)\] *(\w*)/gm) ?? [])];
  return typeOf(tags.find((tag) => (tag[1] || tag[3]) === name)?.[2], context, file);
}

/** The class that a path such as `Shop::Cart` names, where it is no code. */
export function constantNamed(path: string, { nesting }: Context, { facts }: Extraction): TermId {
  const [first = '', ...rest] = path.split('::');
  const start = first === '' ? facts.term(['space', '']) : facts.name(first, nesting, 'type');
  return rest.reduce((owner, name) => facts.member(owner, name, 'type'), start);
}

function typeOf(written: string | undefined, context: Context, file: Extraction): TermId {
  const { facts } = file;
  const options = written?.match(/[#\w:]+(?:<.*>|\{.*\}|\(.*\))?/g) ?? [];
  // A duck type admits classes of any name.
  if (options.some((option) => /^(?:#|Object\b)/.test(option))) return NONE;
  const types = options.map((option) => {
    const [, name = '', inner] = /^([\w:]+)(?:<(.*)>)?/.exec(option) ?? [];
    if (name === 'self') return selfIn(context, file, 'receiver');
    if (name === 'generic') return typeParametersOf(file).get(`${context.owner} ${inner}`) ?? NONE;
    if (!/^(?:::)?[A-Z]/.test(name) || /^(?:Boolean|NilClass|Class|Module)$/.test(name)) return NONE;
    return facts.instance(constantNamed(name, context, file), inner ? [typeOf(inner, context, file)] : []);
  });
  return facts.combine('union', types);
}
