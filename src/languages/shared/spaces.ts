import type { ModuleHost } from '../../model/language.js';

/** The source files with an ending, by the package or namespace that they declare. */
export function filesBySpace(host: ModuleHost, ending: string): Map<string, string[]> {
  const spaces = new Map<string, string[]>();
  for (const file of host.files) {
    const space = file.endsWith(ending) ? host.spaceOf(file) : undefined;
    if (space === undefined) continue;
    const files = spaces.get(space);
    if (files) files.push(file);
    else spaces.set(space, [file]);
  }
  return spaces;
}
