import { folderOf } from '../../../model/paths.js';
import type { Route, RouteStep } from '../../framework.js';
import { foldersDownTo } from '../../routes/by-files/apps.js';
import { bracketPattern, isGroup } from '../../routes/paths/brackets.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { bySpecificity, joinPaths } from '../../routes/paths/pattern.js';
import { scan } from './layers.js';
import type { Site } from './layers.js';
import type { PageMeta } from './observer.js';

/** The pages of one application, with the route middleware and layouts around them. */
export class Pages {
  private readonly pages: Map<string, string>;
  private readonly layouts: Map<string, string>;
  private readonly middleware: Map<string, string>;

  constructor(private readonly site: Site) {
    const renamed = (folder: string, nameOf: (stem: string) => string): Map<string, string> =>
      new Map([...scan(site, 'source', folder)].map(([stem, file]) => [nameOf(stem), file]));
    this.pages = renamed('pages', (stem) => stem.replace(/\.(client|server)$/, ''));
    this.layouts = renamed('layouts', kebabName);
    this.middleware = renamed('middleware', kebabName);
  }

  routes(): Route[] {
    const routes = [...this.pages].flatMap(([stem, file]) => {
      const parents = this.parentsOf(stem);
      const steps = this.stepsOf([...parents.map((parent) => this.pages.get(parent)!), file]);
      const paths = this.showsChild(stem) ? [] : [this.pathOf(stem)];
      return [...paths, ...(this.metaOf(file)?.aliases ?? []).filter((alias) => alias.startsWith('/'))].map(
        (own): Route => {
          const path = joinPaths(this.site.baseURL, own);
          const options = { ignoreCase: true, restMayBeEmpty: true };
          const pattern = path.includes(':') ? colonPattern(path, options) : bracketPattern(path, options);
          return { method: 'GET', path, pattern, file, line: 1, stepsFor: () => steps };
        },
      );
    });
    return bySpecificity(routes);
  }

  /** `users.vue` is the parent of the pages in `users/`. */
  private parentsOf(stem: string): string[] {
    return foldersDownTo(folderOf(stem)).filter((folder) => this.pages.has(folder));
  }

  /** Whether a page inside this one has the same path, and so is what that path shows. */
  private showsChild(stem: string): boolean {
    return [...this.pages.keys()].some(
      (other) => other.startsWith(`${stem}/`) && this.pathOf(other) === this.pathOf(stem),
    );
  }

  private pathOf(stem: string): string {
    const parent = this.parentsOf(stem).at(-1);
    const written = this.metaOf(this.pages.get(stem)!)?.path;
    if (written?.startsWith('/')) return written;
    const segments = stem.slice(parent?.length ?? 0).split('/');
    const own = written ?? joinPaths(...segments.filter((segment) => segment !== 'index' && !isGroup(segment)));
    return joinPaths(parent === undefined ? '' : this.pathOf(parent), own);
  }

  /** `files` are the page and those around it, the outermost first. */
  private stepsOf(files: readonly string[]): RouteStep[] {
    const page = files.at(-1)!;
    const { redirect, line = 1 } = this.metaOf(page) ?? {};
    if (redirect !== undefined) return [{ role: 'redirect', label: redirect, file: page, line }];
    const { modules } = this.site;
    const global = [...this.middleware].filter(([name]) => name.endsWith('.global'));
    const asked = files.flatMap((file) => this.middlewareOf(file));
    const layout = files.map((file) => this.metaOf(file)?.layout).findLast((name) => name !== undefined) ?? 'default';
    return [
      ...global.flatMap(([, file]) => modules.steps('middleware', file)),
      ...asked.filter(
        (step, index) => !step.symbol || asked.findIndex(({ symbol }) => symbol === step.symbol) === index,
      ),
      ...modules.steps('layout', layout === false ? undefined : this.layouts.get(layout)),
      ...files.flatMap((file) => modules.steps(file === page ? 'handler' : 'layout', file)),
    ];
  }

  private middlewareOf(file: string): RouteStep[] {
    const { middleware = [], line = 1 } = this.metaOf(file) ?? {};
    return middleware.flatMap((each) => {
      if (typeof each !== 'string') return [each];
      // A plugin or a module may add a middleware that has no file.
      const steps = this.site.modules.steps('middleware', this.middleware.get(each));
      return (steps.length > 0 ? steps : [{ role: 'middleware', file, line }]).map((step) => ({
        ...step,
        label: each,
      }));
    });
  }

  private metaOf(file: string): PageMeta | undefined {
    return this.site.findings.get(file)?.page;
  }
}

/** Pages name `adminOnly.ts` as `admin-only`, and `desktop/index.vue` as `desktop`. */
function kebabName(stem: string): string {
  return stem
    .replace(/\/index$/, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])|[/_]/g, '-')
    .toLowerCase();
}
