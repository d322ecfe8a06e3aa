import { Flag, INCLUDED } from '../model/facts.js';
import { evaluate } from './evaluate.js';
import { preludeNamed } from './externals.js';
import type { Declared, FileView } from './file-view.js';
import { preferring } from './preferring.js';
import type { Known } from './values.js';

/**
 * Where all files add to one space but each sees only what it includes, as in C, keeps the declarations that the
 * asking file sees. If it sees none, the build may still force a header on it, so what a header announces is kept,
 * unless the library has a namesake.
 */
export function narrowToIncluded(value: Known, asker: FileView): Known {
  const { isHeader } = asker.profile;
  if (!isHeader || value?.kind !== 'named' || asker.isPrelude) return value;
  const { name } = value.found[0]!.declared.data;
  // Code for other platforms makes up for what their libraries lack: `#define open _open`.
  const standIn =
    value.found.every(({ declared }) => declared.has(Flag.Inactive)) && preludeNamed(asker, name, 'value');
  if (standIn) return standIn;
  const isAtHand = ({ file, parent }: Declared): boolean =>
    file === asker || file.isPrelude || (parent !== undefined && parent.data.space === undefined);
  if (value.found.every(({ declared }) => isAtHand(declared))) return value;

  const included = includedBy(asker);
  const seen = value.found.filter(({ declared }) => isAtHand(declared) || included.has(declared.file));
  if (seen.length > 0) return { ...value, found: preferring(seen, ({ declared }) => !declared.has(Flag.Inactive)) };
  const announced = value.found.filter(({ declared }) => mayBeMeant(declared, isHeader));
  const library = preludeNamed(asker, name, 'any');
  return library ?? (announced.length > 0 ? { ...value, found: announced, link: 'inferred' } : undefined);
}

/** The file itself, and all that it includes, however indirectly. */
export function includedBy(start: FileView): ReadonlySet<FileView> {
  const files = start.repository.shared(`includes ${start.path}`, () => {
    const reached = new Set([start]);
    for (const file of reached) {
      for (const { target } of file.aliasesNamed(INCLUDED)) {
        const header = evaluate(file, target);
        if (header?.kind === 'module') reached.add(header.file);
      }
    }
    return reached;
  });
  return files ?? new Set();
}

/** A type that was only announced may be defined anywhere. */
function mayBeMeant(declared: Declared, isHeader: (path: string) => boolean): boolean {
  return declared.isType || isHeader(declared.file.path);
}
