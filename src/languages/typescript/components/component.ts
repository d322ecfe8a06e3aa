// A file that is a component as a whole.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId } from '../../../model/terms.js';
import { tidyDoc } from '../../shared/text.js';
import type { Walk } from '../walk/walk.js';

export function declareComponent(walk: Walk, fileName: string): DeclarationId {
  const name = /^[A-Za-z]/.test(fileName)
    ? fileName.replace(/(?:^|[-_. ])(\w)/g, (_gap, letter: string) => letter.toUpperCase())
    : fileName;
  const doc = tidyDoc(/<!--\s*@component\b([^]*?)-->/.exec(walk.text)?.[1] ?? '');
  const endLine = walk.lines.lineAt(Math.max(0, walk.text.trimEnd().length - 1));
  const place = { parent: NONE, offset: 0, line: 1, startLine: 1, endLine };
  return walk.facts.declare({
    name,
    kind: 'component',
    flags: Flag.Exported,
    signature: `<${name}>`,
    ...place,
    ...(doc && { doc }),
  });
}

/** The statements of a script run for each instance, so they are the component's own code. */
export function adoptSetupCode({ facts }: Walk, id: DeclarationId): void {
  for (const reference of facts.references) {
    if (reference.from === NONE && reference.kind !== 'import' && reference.kind !== 'reexport') reference.from = id;
  }
}
