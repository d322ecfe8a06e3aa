import { tidyDoc } from '../shared/text.js';

const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** The words of an XML doc comment, with its sections as `@param`, `@returns` and the like. It need not be well-formed. */
export function plainDoc(xml: string | undefined): string | undefined {
  if (xml === undefined) return undefined;
  const text = xml
    .replace(/<(?:see|seealso|paramref|typeparamref)\s+\w+="(?:\w:)?([^"]*)"\s*\/>/g, '$1')
    .replace(/<(param|typeparam|exception)\s+\w+="([^"]*)"\s*>\s*/g, '@$1 $2 ')
    .replace(/<(returns|example)>\s*/g, '@$1 ')
    .replace(/<\/?c>/g, '`')
    .replace(/<\/?[a-z][^<>]*>/g, '')
    .replace(/&(lt|gt|amp|quot|apos);/g, (_entity, name: string) => ENTITIES[name]!)
    .replace(/\n\s*\n\s*(?=@)/g, '\n')
    .replace(/\n\s*\n/g, '\n\n');
  return tidyDoc(text);
}
