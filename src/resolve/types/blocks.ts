import type { Declared, FileView } from '../core/file-view.js';
import { registryKey } from '../core/keys.js';
import { Cell } from '../core/memo.js';
import { blockSubject } from './declared-values.js';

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
    ...repository.preludesOf(language),
    ...repository.filesOffering(registryKey(language, 'block', name), language),
  ];
  const blocks = files.flatMap((file) => file.named(name, true).filter((declared) => declared.data.kind === 'block'));
  return blocks.toSorted((a, b) => (a.data.bases?.length ? 1 : 0) - (b.data.bases?.length ? 1 : 0));
}
