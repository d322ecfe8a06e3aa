import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { realPathOf } from '../../files/read.js';
import { UsageError } from '../../model/errors.js';
import { isUnder } from '../../model/paths.js';
import type { Project } from '../../model/project.js';
import { pathInRoot } from '../../query/paths.js';
import type { CallContext } from '../tool-set.js';

const NOT_PRODUCTION = ['*.test.*', '*.spec.*', '*.stories.*', '*.d.ts', 'mocks', 'fixtures', '__tests__', '__mocks__'];

/** What `dir` names. */
export interface SearchPlace {
  project: Project;
  /** The folder or file within the project. */
  inside: string;
  /** A file of the project, as `dir` joined with the rest of its path. */
  spell(file: string): string;
}

/** Relative paths start at the working directory, or at the root for a server that was started outside it. */
export function baseFolder(current: Project | undefined): string {
  const here = realPathOf('.') ?? '.';
  return current && pathInRoot(current.root, here) === undefined ? current.root : here;
}

/** The current project where its index covers `dir`; otherwise `dir` is a project of its own. */
export async function placeOf(dir: string | undefined, context: CallContext): Promise<SearchPlace> {
  const current = await context.projects.current().catch((error) => (dir ? undefined : Promise.reject(error)));
  const written = dir || baseFolder(current);
  const real = realPathOf(path.resolve(baseFolder(current), written));
  if (real === undefined) throw new UsageError(`${written} does not exist.`);
  const place = (project: Project, inside: string): SearchPlace => ({
    project,
    inside,
    spell: (file) => path.join(written, path.posix.relative(inside, file)),
  });

  const inside = current && pathInRoot(current.root, real);
  if (current && inside !== undefined) {
    const covered = await current.ask((graph) => graph.files().some((file) => isUnder(file.path, inside)), context);
    if (covered.result || inside === '') return place(current, inside);
  }
  if (fs.statSync(real).isDirectory()) return place(await context.projects.at(real), '');
  return place(await context.projects.at(path.dirname(real)), path.basename(real));
}

/** A glob hides what it matches at any depth below the searched folder, and all that lies under that. */
export function fileFilter(inside: string, globs: readonly string[], production: boolean): (file: string) => boolean {
  const stems = [...globs, ...(production ? NOT_PRODUCTION : [])]
    .map((glob) => glob.trim().replace(/^\.?\/|\/$/g, ''))
    .filter(Boolean);
  const isHidden = picomatch(
    stems.flatMap((stem) => [stem, `**/${stem}`, `**/${stem}/**`]),
    { dot: true },
  );
  return (file) => file === inside || (isUnder(file, inside) && !isHidden(path.posix.relative(inside, file)));
}
