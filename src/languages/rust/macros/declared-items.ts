// The constants and functions that a call of a macro from the same file declares under the names that it is given.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Extraction } from '../../shared/extraction.js';
import { placeOf } from '../../shared/masking.js';
import { segmentsTerm } from '../paths.js';
import { stateOf } from '../state.js';
import { placementsIn } from './arguments.js';
import { macroTerm } from './names.js';
import { bindingsOf, repetitionAt } from './rules.js';
import type { Rule } from './rules.js';
import { scanMacros } from './scan.js';
import type { MacroCall } from './scan.js';
import { tokensOf } from './tokens.js';
import type { Token } from './tokens.js';

const KINDS: Readonly<Record<string, 'constant' | 'variable' | 'function'>> = {
  const: 'constant',
  static: 'variable',
  fn: 'function',
};

/** An item in a rule's body, whose name is a metavariable. */
interface Template {
  keyword: string;
  variable: string;
  /** The tokens before its keyword, and those after its name. */
  before: Token[];
  after: Token[];
  /** The type of the `impl` that the body puts around it. */
  owner: string | undefined;
}

export function declareMacroItems(file: Extraction): void {
  for (const call of scanMacros(file.text).calls) {
    const macro = call.amongItems ? file.facts.terms[macroTerm(call, file)] : undefined;
    const rules = macro?.[0] === 'declared' ? stateOf(file).macroRules.get(macro[1][0]!)! : [];
    const args = rules.length > 0 ? tokensOf(file.text, call.open + 1, call.close) : [];
    const rule = rules.find(({ pattern }) => bindingsOf(pattern, args));
    if (rule) declareItems(call, rule, args, file);
  }
}

function declareItems(call: MacroCall, rule: Rule, args: readonly Token[], file: Extraction): void {
  const { facts } = file;
  const bindings = bindingsOf(rule.pattern, args)!;
  const taken = (variable: string): Token[] => bindings.flatMap(([each, name]) => (each === variable ? name : []));
  const around = file.regions.at(call.start).owner;
  const blocks = new Map<string, DeclarationId>();
  for (const template of templatesIn(rule.body)) {
    const [owner, ...others] = template.owner?.startsWith('$')
      ? taken(template.owner).map(({ text }) => text)
      : [template.owner];
    if (template.owner !== undefined && (owner === undefined || others.length > 0)) continue;
    if (owner !== undefined && !blocks.has(owner)) blocks.set(owner, declareBlock(owner, call, around, file));
    const parent = owner === undefined ? around : blocks.get(owner)!;
    const mayBeHandle = facts.declarations[parent]?.kind === 'block' && holdsNamesake(template, rule);
    for (const name of taken(template.variable)) {
      // The mask has shown the parser the items that are written out in the arguments.
      if (isDeclared(name, file)) continue;
      const id = declareItem(name, template, parent, call, file);
      if (!mayBeHandle || !/^[a-z]/.test(name.text)) continue;
      const declaration = facts.declaration(id);
      declaration.flags |= Flag.Hidden;
      declaration.initializer = facts.name(name.text, around, 'value');
    }
  }
}

/** In an `impl`, `const $name: Self = Self { run: $name }` is only a handle on the function of that name. */
function holdsNamesake({ keyword, variable, after }: Template, { fragments }: Rule): boolean {
  const placements = keyword === 'const' ? placementsIn({ body: after, fragments }) : [];
  return placements.some((each) => each.variable === variable && each.isValue);
}

function isDeclared({ offset }: Token, file: Extraction): boolean {
  return file.facts.declarations[file.regions.at(offset).owner]?.offset === offset;
}

function declareItem(
  name: Token,
  template: Template,
  parent: DeclarationId,
  call: MacroCall,
  file: Extraction,
): DeclarationId {
  const { keyword, before, after } = template;
  const isMember = file.facts.declarations[parent]?.kind === 'block';
  const isFunction = keyword === 'fn';
  const takesSelf = isFunction && after.find(({ text }) => text === '(')?.inside!.some(({ text }) => text === 'self');
  const isPublic = before.some(({ text }) => text === 'pub' || text.startsWith('$'));
  const isTest = before.some(({ inside }) => inside?.at(-1)?.text === 'test');
  const place = placeOf(name.offset, file);
  const type = typeAfter(isFunction ? '->' : ':', after, parent, call, file);
  return file.facts.declare({
    ...place,
    name: name.text,
    kind: isFunction && isMember ? 'method' : KINDS[keyword]!,
    parent,
    flags: (isMember && !takesSelf ? Flag.Static : 0) | (isPublic ? Flag.Exported : 0) | (isTest ? Flag.Test : 0),
    startLine: place.line,
    endLine: place.line,
    signature: `${isPublic ? 'pub ' : ''}${keyword} ${name.text}`,
    decorators: [`${call.name}!`],
    ...(!isPublic && { visibility: 'private' }),
    ...(isFunction ? { signatures: [{ parameters: [{ type: NONE, variadic: true }], returns: type }] } : { type }),
  });
}

/** Only a type that is one plain name is read. */
function typeAfter(
  sign: string,
  tokens: readonly Token[],
  parent: DeclarationId,
  call: MacroCall,
  file: Extraction,
): TermId {
  const index = tokens.findIndex(({ text }) => text === sign);
  const [name = '', next = ''] = index < 0 ? [] : tokens.slice(index + 1, index + 3).map(({ text }) => text);
  if (!/^[A-Z]/.test(name) || !/^[={]$/.test(next)) return NONE;
  if (name === 'Self') return parent === NONE ? NONE : file.facts.self(parent);
  return file.facts.instance(segmentsTerm([name], call.start, file, 'type'));
}

function declareBlock(name: string, call: MacroCall, parent: DeclarationId, file: Extraction): DeclarationId {
  const place = placeOf(call.start, file);
  const type = file.facts.instance(segmentsTerm([name], call.start, file, 'type'));
  const endLine = file.lines.lineAt(call.close);
  return file.facts.declare({ ...place, kind: 'block', name, parent, flags: 0, startLine: place.line, endLine, type });
}

function templatesIn(tokens: readonly Token[], owner?: string): Template[] {
  const endsItem = ({ text }: Token): boolean => text === ';' || text === '{';
  return tokens.flatMap(({ text: keyword }, index): Template[] => {
    const [next, following] = [tokens[index + 1], tokens[index + 2]];
    if (repetitionAt(tokens, index) > 0) return templatesIn(next!.inside!, owner);
    if (keyword === 'impl' && following?.text === '{') return templatesIn(following.inside!, next!.text);
    if (!Object.hasOwn(KINDS, keyword) || !next?.text.startsWith('$')) return [];
    const [earlier, later] = [tokens.slice(0, index), tokens.slice(index + 2)];
    const before = earlier.slice(earlier.findLastIndex(endsItem) + 1).filter(({ text }) => text !== '$');
    return [{ keyword, variable: next.text, before, after: later.slice(0, later.findIndex(endsItem) + 1), owner }];
  });
}
