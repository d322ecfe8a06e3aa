import { exports as resolveExports, imports as resolveImports, type Package } from 'resolve.exports';
import { type JsonObject, objectOf, stringsOf } from './config-reader.js';

/** Any of these can lead to a source file, so each is tried, the most direct first. */
const CONDITION_SETS = [
  ['source', 'development', 'import'],
  ['types', 'import', 'node'],
  ['import', 'module', 'node'],
  ['require', 'node'],
  ['types', 'require'],
  ['svelte', 'browser', 'import'],
];
const USUAL_CONDITIONS = new Set(['default', ...CONDITION_SETS.flat()]);

const MAIN_FIELDS = ['source', 'types', 'typings', 'svelte', 'module', 'main', 'browser'];

/** What the `exports` map of a package gives for a subpath (empty for the package itself), under any condition. */
export function exportTargets(json: JsonObject, subpath: string, custom: readonly string[]): string[] {
  if (!json.exports) return [];
  const manifest = { name: '.', exports: json.exports } as Package;
  const entry = subpath === '' ? '.' : `./${subpath}`;
  return underEachCondition(objectOf(json.exports)[entry] ?? json.exports, custom, (conditions) =>
    resolveExports(manifest, entry, { conditions, unsafe: true }),
  );
}

/** What the `imports` map of a package gives for a `#name`. */
export function importTargets(json: JsonObject, specifier: string, custom: readonly string[]): string[] {
  if (!json.imports) return [];
  const manifest = { name: '.', imports: json.imports } as Package;
  return underEachCondition(json.imports, custom, (conditions) =>
    resolveImports(manifest, specifier, { conditions, unsafe: true }),
  );
}

export function mainTargets(json: JsonObject): string[] {
  return MAIN_FIELDS.flatMap((field) => stringsOf(json[field]));
}

/** The subpaths that a package offers by name, and its patterns. */
export function exportedSubpaths(json: JsonObject): string[] {
  const keys = Object.keys(objectOf(json.exports)).filter((key) => key.startsWith('./'));
  return ['', ...keys.map((key) => key.slice(2))];
}

export function executableTargets(json: JsonObject): string[] {
  return [...stringsOf(json.bin), ...stringsOf(Object.values(objectOf(json.bin)))];
}

/** The older way to offer subpaths: `"typesVersions": { "*": { "icons/*": ["dist/icons/*"] } }`. */
export function versionedTargets(json: JsonObject, subpath: string): string[] {
  const [table] = Object.values(objectOf(json.typesVersions));
  const entries = Object.entries(objectOf(table)).map(([pattern, targets]) => [
    `./${pattern}`,
    stringsOf(targets).map((target) => `./${target}`),
  ]);
  return entries.length === 0 ? [] : exportTargets({ exports: Object.fromEntries(entries) }, subpath, []);
}

/** Conditions of a map that no set names: those of a platform, or a workspace's own for its sources. */
function otherConditions(map: unknown): string[] {
  return Object.entries(objectOf(map)).flatMap(([key, value]) => [
    ...(/^[.#]/.test(key) || USUAL_CONDITIONS.has(key) ? [] : [key]),
    ...otherConditions(value),
  ]);
}

function underEachCondition(
  map: unknown,
  custom: readonly string[],
  resolve: (conditions: string[]) => string[] | void,
): string[] {
  const others = [...new Set(otherConditions(map))].map((condition) => [condition, 'import']);
  const sets = [...CONDITION_SETS, ...others];
  const under = (conditions: string[]): string[] => {
    try {
      return stringsOf(resolve(conditions));
    } catch {
      // The library throws where a map has no entry.
      return [];
    }
  };
  // CommonJS never gets what a map keeps for `import`, unless the map has nothing else.
  const required = custom.includes('require')
    ? sets.flatMap((set) => under([...custom, ...set.filter((name) => name !== 'import' && name !== 'module')]))
    : [];
  return [...new Set(required.length > 0 ? required : sets.flatMap((set) => under([...custom, ...set])))];
}
