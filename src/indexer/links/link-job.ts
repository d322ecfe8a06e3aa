import { Store } from '../../store/store.js';
import { Sources } from '../facts/sources.js';
import type { LinkJob } from '../pool.js';
import { FileLinker } from './file-linker.js';

let opened: { store: Store; changes: number; linker: FileLinker } | undefined;

/** In a helper. The process that sent the job holds the write lock, so the facts stay as it sees them. */
export function runLinkJob({ file, paths }: LinkJob): Uint8Array[] {
  const store = opened?.store ?? new Store(file, 'facts');
  return store.read(() => {
    const { changes } = store.files;
    if (opened?.changes !== changes) opened = { store, changes, linker: new FileLinker(new Sources(store), store) };
    return paths.flatMap((path) => {
      const { head, body } = opened!.linker.link(path);
      return [store.links.pack(path, head), body];
    });
  });
}
