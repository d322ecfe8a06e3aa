// A barrel passes on the names of many modules by globs. A search for one name need not try them all.
import type { Glob } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { NONE } from '../../model/terms.js';
import type { FileView } from '../core/file-view.js';
import { MODULE_GRAPH } from '../core/keys.js';
import type { ModuleScope } from '../core/values.js';

/** A module with this many globs is a barrel. */
const MANY_GLOBS = 8;

/** For each file behind a barrel, those of its globs that may lead to a name, in their order. */
export type Routes = ReadonlyMap<FileView, readonly Step[]>;

export interface Step {
  from: FileView;
  glob: Glob;
  /** The routes that hold beyond this step. */
  routes?: Routes;
}

interface Link {
  from: FileView;
  glob: Glob;
  order: number;
  /** Absent where only evaluating the glob can tell. */
  to: FileView | undefined;
}

/** All that lies behind a barrel. */
interface Contents {
  filesByName: ReadonlyMap<string, readonly { file: FileView }[]>;
  linksTo: ReadonlyMap<FileView | undefined, readonly Link[]>;
}

/** The globs of a module that are worth trying for a name. The caller records `anyModuleKey(name)`. */
export function stepsFrom({ file, scope }: ModuleScope, name: string, routes?: Routes): readonly Step[] {
  if (routes) return routes.get(file) ?? [];
  const globs = file.outwardGlobs(scope);
  if (scope !== NONE || globs.length < MANY_GLOBS) return globs.map((glob) => ({ from: file, glob }));
  return file.memoised(`routes ${name}`, () => routesTo(file, name))?.get(file) ?? [];
}

/** Walks back to the barrel from the files that have the name, and from the globs that may lead anywhere. */
function routesTo(barrel: FileView, name: string): Routes {
  const { filesByName, linksTo } = barrel.memoised('contents', () => contentsOf(barrel))!;
  const reached = new Set([undefined, ...(filesByName.get(name) ?? []).map(({ file }) => file)]);
  const links: Link[] = [];
  for (const file of reached) {
    for (const link of file === barrel ? [] : (linksTo.get(file) ?? [])) {
      links.push(link);
      reached.add(link.from);
    }
  }
  links.sort((a, b) => a.order - b.order);
  const routes = new Map<FileView, Step[]>();
  for (const [from, own] of groupBy(links, (link) => link.from)) {
    routes.set(
      from,
      own.map(({ glob, to }) => ({ from, glob, routes: to && routes })),
    );
  }
  return routes;
}

function contentsOf(barrel: FileView): Contents {
  const files = new Set([barrel]);
  const links: Link[] = [];
  barrel.repository.memo.summarised(MODULE_GRAPH, () => {
    for (const from of files) {
      for (const glob of from.outwardGlobs(NONE)) {
        const to = plainTargetOf(from, glob);
        links.push({ from, glob, order: links.length, to });
        if (to) files.add(to);
      }
    }
  });
  const names = [...files].flatMap((file) =>
    [...file.childrenOf(NONE).map(({ data }) => data), ...file.facts.aliases].map(({ name }) => ({ name, file })),
  );
  return { filesByName: groupBy(names, ({ name }) => name), linksTo: groupBy(links, ({ to }) => to) };
}

/** The file that a glob names by a specifier, or by a module declared beside it. Any other may need this very search. */
function plainTargetOf(file: FileView, glob: Glob): FileView | undefined {
  let term = file.term(glob.target);
  if (term?.[0] === 'name') {
    const module = file.childrenNamed(NONE, term[1]);
    term =
      module.length === 1 && module[0]!.data.kind === 'module' ? file.term(module[0]!.data.type ?? NONE) : undefined;
  }
  const target = term?.[0] === 'module' ? file.repository.moduleTarget(file, term[1]) : undefined;
  return target?.kind === 'file' ? file.repository.file(target.path) : undefined;
}
