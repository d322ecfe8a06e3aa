// Loaded with --import, it makes closing any database fail. Nothing that a test can do to a file has that effect.
import { register } from 'node:module';

if (!import.meta.url.endsWith('?hook')) register(`${import.meta.url}?hook`);

export async function resolve(specifier, context, nextResolve) {
  const resolved = await nextResolve(specifier, context);
  if (specifier !== '@photostructure/sqlite') return resolved;
  const source = `import { DatabaseSync as Real } from '${resolved.url}';
    export class DatabaseSync extends Real { close() { throw new Error('disk I/O error'); } }`;
  return { url: `data:text/javascript,${encodeURIComponent(source)}` };
}
