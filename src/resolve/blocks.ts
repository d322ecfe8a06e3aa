import { NONE } from '../model/terms.js';

import { typeOf } from './evaluate.js';
import type { Declared, FileView } from './file-view.js';

import { inferTypes } from './inference.js';
import { registryKey } from './keys.js';
import { Cell } from './memo.js';
import type { Known, Substitution, Value } from './values.js';

/** What a block adds to: an instance of a type, a space, or a type parameter for a block that fits any type. */
export function blockSubject(block: Declared): Known {
  const subject = typeOf(block.file, block.touch().data.type ?? NONE);
  return subject?.kind === 'static' ? subject.instance : subject;
}

/** The blocks, in any file, that add members or supertypes to a type. */
export function blocksOf(type: Declared): readonly Declared[] {
  const blocks = type.file.repository.memo.get((type.blocks ??= new Cell()), () =>
    blocksNamed(type.file, type.data.name).filter((block) => {
      const subject = blockSubject(block);
      return subject?.kind === 'instance' && subject.type === type;
    }),
  );
  return blocks ?? [];
}

/** The blocks of a name, wherever they lead. Those without a trait come first, as their members win. */
export function blocksNamed(asker: FileView, name: string): Declared[] {
  const { repository, language } = asker;
  const files = [
    repository.prelude(language),
    ...repository.filesOffering(registryKey(language, 'block', name), language),
  ];
  const blocks = files.flatMap((file) => file.named(name, true).filter((declared) => declared.data.kind === 'block'));
  return blocks.toSorted((a, b) => (a.data.bases?.length ? 1 : 0) - (b.data.bases?.length ? 1 : 0));
}

/** What a block's type parameters stand for, for one instance of its type. */
export function blockSubstitution(block: Declared, holder: Value, receiver: Known): Substitution {
  const open = block.children('typeParameters');
  const types = new Map<Declared, Value>();
  if (open.length > 0) inferTypes({ asker: block.file, open, types }, blockSubject(block), holder);
  return { types, receiver };
}
