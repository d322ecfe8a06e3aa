import type { ModuleHost } from '../../../model/language.js';
import { lazy } from '../../../model/lazy.js';
import type { ModuleTarget } from '../../../model/links.js';
import { memoize } from '../../../model/memoize.js';
import { folderOf } from '../../../model/paths.js';
import type { BuildOutput } from './build-output.js';
import { findFile, findFileOrIndex, findIndex, isCode, isDeclarationFile, isTypeScriptSource } from './candidates.js';
import type { Preference } from './candidates.js';
import { exportTargets, mainTargets, versionedTargets } from './entry-points.js';
import type { Manifest, Manifests } from './manifests.js';
import { childOf, follow, isInDependency } from './paths.js';

const ASSET_ENDING =
  /\.(css|s[ac]ss|less|styl|json5?|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|wasm|node|html|mdx?|txt|ya?ml|g(raph)?ql)$/;

/** Finds what stands at a place in the repository, or behind an entry of one of its packages. */
export class Locator {
  private readonly files: ReadonlySet<string>;
  private readonly isSource = (file: string): boolean => this.host.isSource(file);

  constructor(
    private readonly host: ModuleHost,
    private readonly manifests: Manifests,
    private readonly output: BuildOutput,
  ) {
    this.files = new Set(host.files);
  }

  /** The first of some places that holds an indexed file or an asset. A place that ends in `/` is a folder. */
  indexed(places: readonly string[], preference: Preference): ModuleTarget | undefined {
    for (const place of places) {
      const path = this.sourcesFor(preference)(place);
      if (path !== undefined) return { kind: 'file', path };
      if (!isCode(place) && (this.files.has(place) || this.files.has(`${place}.json`))) return { kind: 'asset' };
    }
    return undefined;
  }

  /** The indexed files that a specifier of this language can name. */
  readonly modules = lazy(() => this.host.files.filter((file) => isCode(file) && this.isSource(file)));

  /** For places that hold nothing indexed. */
  absent(places: readonly string[], preference: Preference): ModuleTarget {
    if (places.some((place) => ASSET_ENDING.test(place))) return { kind: 'asset' };
    for (const place of places) {
      const ignoredFile = this.ignoredAt(place.replace(/\/$/, ''), preference);
      if (ignoredFile !== undefined) return { kind: 'missing', ignoredFile };
    }
    return { kind: 'missing' };
  }

  /** What a subpath of one of the repository's packages names. */
  inPackage(manifest: Manifest, subpath: string, preference: Preference, conditions: readonly string[]): ModuleTarget {
    const places = entryPlaces(manifest, subpath, conditions);
    const path = this.entrySource(manifest, subpath, places, preference);
    if (path !== undefined) return { kind: 'file', path };
    return this.indexed(places, preference) ?? this.absent(places, preference);
  }

  /** The source behind a file that a manifest names. */
  namedSource(place: string, preference: Preference): string | undefined {
    return this.output.sourceOf(place) ?? findFileOrIndex(place, preference, this.isSource);
  }

  private readonly sourcesFor = memoize((preference: Preference) =>
    memoize((place: string) => this.sourceAt(place, preference)),
  );

  private sourceAt(place: string, preference: Preference): string | undefined {
    const folder = place.replace(/\/$/, '');
    const file = folder === place ? findFile(place, preference, this.isSource) : undefined;
    if (file !== undefined) return isTypeScriptSource(file) ? file : (this.output.sourceOf(file) ?? file);
    const manifest = this.manifests.at(folder);
    const main = manifest && this.entrySource(manifest, '', entryPlaces(manifest, '', []), preference);
    const index = main ?? findIndex(folder, preference, this.isSource);
    return index !== undefined && isTypeScriptSource(index) ? index : (this.output.sourceOf(folder) ?? index);
  }

  private entrySource(
    manifest: Manifest,
    subpath: string,
    places: string[],
    preference: Preference,
  ): string | undefined {
    const found = places.map((place) => this.namedSource(place, preference));
    const sources = found.filter((file) => file !== undefined);
    const written = sources.find(isTypeScriptSource);
    if (written !== undefined) return written;
    // A bundler names its output freely, and an indexed script beside that output often only loads it.
    const isBundled = places.some((place, index) => found[index] === undefined && this.output.contains(place));
    const usual = this.output.inSourceFolders(manifest.folder, subpath);
    if (isBundled && usual !== undefined && (sources.length === 0 || isTypeScriptSource(usual))) return usual;
    return sources.find((file) => isDeclarationFile(file) === (preference === 'types')) ?? sources[0] ?? usual;
  }

  private ignoredAt(place: string, preference: Preference): string | undefined {
    if (isInDependency(place)) return undefined;
    // Every probe is repeated before each answer, so folders go first: one probe then stands for many.
    if (folderOf(place) !== '' && this.host.probe(folderOf(place)) !== 'folder') return undefined;
    const isIgnored = (file: string): boolean => !this.files.has(file) && this.host.probe(file) === 'file';
    const file =
      findFile(place, preference, isIgnored) ??
      (this.host.probe(place) === 'folder' ? findIndex(place, preference, isIgnored) : undefined);
    return file !== undefined && !this.output.contains(file) ? file : undefined;
  }
}

/** Where a package says that a subpath is, and where it would be if the package said nothing. */
function entryPlaces({ folder, json }: Manifest, subpath: string, conditions: readonly string[]): string[] {
  const exported = exportTargets(json, subpath, conditions);
  const fallback = subpath === '' ? mainTargets(json) : [...versionedTargets(json, subpath), subpath];
  const targets = exported.length > 0 ? exported : fallback;
  if (targets.length === 0) return [childOf(folder, 'index')];
  return targets.map((target) => follow(folder, target)).filter((place) => place !== undefined);
}
