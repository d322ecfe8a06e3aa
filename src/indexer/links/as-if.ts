/** Links as they would be if some files held other text. Nothing is stored. */
import { languageById, languageOf } from '../../languages/index.js';
import type { OtherState } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { symbolId } from '../../model/symbols.js';
import type { Edge } from '../../model/symbols.js';
import { offersOf, Resolver } from '../../resolve/index.js';
import type { ResolverSource, SourceFile } from '../../resolve/index.js';
import { edgesOf } from './sites.js';

/** The edges at the places of these files that bear one of the names. */
export function edgesAsIf(
  current: ResolverSource,
  state: OtherState,
  paths: readonly string[],
  names: ReadonlySet<string>,
): Edge[] {
  const source = sourceOf(current, state, names);
  const resolver = new Resolver(source);
  return paths.flatMap((path) => {
    const declarations = source.file(path)?.facts.declarations ?? [];
    const sites = resolver.resolveFile(path).sites.filter(({ name }) => names.has(name));
    return edgesOf(
      path,
      sites.map((site) => ({ ...site, fromId: site.subject ?? symbolId(path, declarations[site.from]?.key ?? '') })),
    );
  });
}

function sourceOf(current: ResolverSource, state: OtherState, names: ReadonlySet<string>): ResolverSource {
  const others = new Map<string, SourceFile>();
  for (const [path, { family, facts }] of state.files) {
    const language = languageOf(path) ?? languageById(family);
    others.set(path, { path, language, facts, space: language.spaceOf ? language.spaceOf(path, facts) : facts.space });
  }
  const offers = groupBy(
    [...others.values()].flatMap((file) => offersOf(file).map((key) => ({ key, path: file.path }))),
    ({ key }) => key,
  );
  return {
    file(path) {
      const file = others.get(path) ?? current.file(path);
      if (!file) return undefined;
      const references = { get: () => file.facts.references.filter(({ name }) => names.has(name)) };
      return { ...file, facts: Object.create(file.facts, { references }) };
    },
    paths: current.paths,
    isLeaf: () => false,
    prelude: (language) => current.prelude(language),
    packages: (language) => current.packages(language),
    moduleTarget: (path, specifier) => state.moduleTarget(path, specifier, current.moduleTarget(path, specifier)),
    filesOffering(key) {
      const kept = current.filesOffering(key).filter((path) => !others.has(path));
      return [...new Set([...kept, ...(offers.get(key) ?? []).map(({ path }) => path)])].sort();
    },
  };
}
