import type { NamePlace, Naming } from '../../model/naming.js';
import { isTypeKind } from '../../model/symbols.js';
import { identifierRule, shorthandParts, withoutBracketed } from '../shared/naming.js';

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`;
const MEMBER_KINDS = new Set(['method', 'getter', 'setter', 'property', 'field', 'enumMember']);

const forMember = identifierRule('constructor', IDENTIFIER);
const forValue = identifierRule(RESERVED, IDENTIFIER);
const forType = identifierRule(`${RESERVED} any bigint boolean never number object string symbol unknown`, IDENTIFIER);

export const naming: Naming = {
  objection(name, symbol) {
    if (!symbol.name.startsWith('#')) {
      return (MEMBER_KINDS.has(symbol.kind) ? forMember : isTypeKind(symbol.kind) ? forType : forValue)(name);
    }
    return name.startsWith('#') ? forMember(name.slice(1)) : 'must start with # like the private name that it replaces';
  },

  rewrite(place, oldName, newName) {
    const attribute = spelledOutAttribute(place, oldName, newName);
    if (attribute) return attribute;
    const shorthand = place.declared ? declaredShorthand(place) : place.shorthand;
    return shorthand && { text: shorthandParts(shorthand, oldName, newName).join(': ') };
  },
};

/** In `{id}`, `bind:id` and `:id`, one word is both an attribute and its value. */
function spelledOutAttribute(
  { file, above, before, after }: NamePlace,
  oldName: string,
  newName: string,
): { text: string; lead?: number } | undefined {
  const follows = (mark: RegExp) => mark.test(before) && isInTag(above + before.replace(mark, ''));
  if (/\.(?:svelte|astro)$/.test(file) && after.startsWith('}') && follows(/\{$/))
    return { text: `${oldName}={${newName}`, lead: 1 };
  if (!/^(?:[\s/>]|$)/.test(after)) return undefined;
  if (file.endsWith('.svelte') && follows(/(?:bind|class|style):$/)) return { text: `${oldName}={${newName}}` };
  return file.endsWith('.vue') && follows(/(?:v-bind)?:$/) ? { text: `${oldName}="${newName}"` } : undefined;
}

/** Whether the text ends where an attribute may begin. */
function isInTag(text: string): boolean {
  return /<[\w.:-]+(?:\s[^<>{"]*)?\s$/.test(withoutBracketed(text.replace(/="[^"]*"/g, ''), /\{[^{}]*\}/g));
}

/** `{ id }` declares a property in a literal, and a variable in a pattern. */
function declaredShorthand({ declared, owner, before, after }: NamePlace): NamePlace['shorthand'] {
  const { kind, name, signature = '' } = declared!;
  if (kind === 'property') return signature === name && owner && !isTypeKind(owner.kind) ? 'key' : undefined;
  const isInPattern = /^(?:export )?(?:const|let|var) \{/.test(signature);
  return isInPattern && /(?:^|[{,])\s*$/.test(before) && !/^\s*[:\]]/.test(after) ? 'value' : undefined;
}
