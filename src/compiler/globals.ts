import type { FileOutline } from '../model/facts.js';

/** Whether a file can change what a name means in files that do not import it. */
export function affectsGlobals(outline: FileOutline): boolean {
  return (
    outline.space !== undefined ||
    outline.declarations.some(({ space, kind }) => space !== undefined || kind === 'block' || kind === 'module')
  );
}
