import type { Extraction } from '../shared/extraction.js';
import { countBefore, referAt } from '../shared/masking.js';
import { sourceOf } from './source.js';
import { writtenPath } from './types.js';

const DOXYGEN_LINK = /[@\\](?:ref|see|sa|link|copydoc)\s+((?:\w+::)*)(\w+)(?![:/.]\S)/g;

/** Reports Doxygen's links as uses by the declaration that follows the comment. */
export function referToDoxygenLinks(file: Extraction): void {
  const links = [...file.text.matchAll(DOXYGEN_LINK)];
  if (links.length === 0) return;
  const { code } = sourceOf(file).scan;
  const documented = file.facts.declarations
    .flatMap(({ offset, doc }, id) => (doc === undefined ? [] : [{ offset, id }]))
    .sort((a, b) => a.offset - b.offset);
  for (const { 0: link, 1: qualifier, 2: name, index } of links) {
    const from = documented[countBefore(documented, 'offset', index)]?.id;
    if (code[index] !== ' ' || from === undefined || !file.facts.declaration(from).doc!.includes(link)) continue;
    const term = writtenPath(qualifier! + name!, from, 'any', file);
    referAt(index + link.length - name!.length, { kind: 'doc', name: name!, term, from }, file);
  }
}
