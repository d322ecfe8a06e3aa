import path from 'node:path';

export function joinPath(...parts: string[]): string {
  const joined = path.posix.join(...parts).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}
