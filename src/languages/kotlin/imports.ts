import { OWN_PROJECT } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Handlers } from '../shared/query-extractor.js';

export const imports: Handlers = {
  file: (_node, file) => void file.impliedModule(OWN_PROJECT),

  package(node, file) {
    const parts = node.childrenForFieldName('path');
    file.facts.file.space = parts.map((part) => part.text).join('.');
    for (const part of parts) file.claim(part);
  },

  import(node, file) {
    const { facts } = file;
    const parts = node.childrenForFieldName('path');
    const names = parts.map((part) => part.text);
    const last = parts.at(-1)!;
    const isWildcard = node.childForFieldName('wildcard') !== null;
    file.importModule(names.join('.') + (isWildcard ? '.*' : ''), parts[0]!);

    let target = facts.term(['space', '']);
    for (const part of parts) {
      target = facts.member(target, part.text, part === last && !isWildcard ? 'any' : 'type');
      if (part === last && !isWildcard) file.refer('import', part, target);
      else if (/^\p{Lu}/u.test(part.text)) file.refer('type', part, target);
      else file.claim(part);
    }
    const alias = node.childForFieldName('alias');
    const place = { target, scope: NONE, reach: 'inside', line: last.line } as const;
    if (isWildcard) facts.globs.push(place);
    else facts.aliases.push({ ...place, name: (alias ?? last).text });
    if (alias) file.claim(alias);
  },
};
