import type { UnseenUses } from '../../model/unseen-uses.js';
import { packageAround, textOf } from '../shared/unseen-uses.js';

export const unseenUses: UnseenUses =
  (graph) =>
  ({ symbol }) => {
    const { name, file, signature = '', visibility } = symbol;
    // A leading underscore says that it is there only to be compiled. Macros can put names together.
    if (name === 'main' || name.startsWith('_') || /\bextern\b/.test(signature)) return true;
    if (/\bpaste!|\bconcat_idents!/.test(textOf(graph, file))) return true;
    if (visibility !== undefined && visibility !== 'public') return false;
    const home = packageAround(graph, symbol.file, /Cargo\.toml$/);
    const manifest = textOf(graph, home?.manifest);
    return (
      home?.entries.length !== 0 && (!/^publish\s*=\s*false/m.test(manifest) || /\b(?:cdy|static)lib\b/.test(manifest))
    );
  };
