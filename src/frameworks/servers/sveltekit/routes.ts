import { baseName, folderOf } from '../../../model/paths.js';
import { filesIn, foldersDownTo, scriptAt, within } from '../../routes/by-files/apps.js';
import { bracketPattern, isGroup } from '../../routes/paths/brackets.js';
import { METHOD_EXPORTS } from '../../routes/by-files/modules.js';
import type { RouteModules } from '../../routes/by-files/modules.js';
import { ANY_METHOD } from '../../framework.js';
import type { RepositoryState, Route, RouteStep } from '../../framework.js';
import { joinPaths } from '../../routes/paths/pattern.js';

/** `+page.svelte`, or `+page@(app).svelte`, which skips the layouts below `(app)`. */
const COMPONENT = /^\+(page|layout)(?:@(.*))?\.(?:svelte|svx|md)$/;

export interface Kit {
  repository: RepositoryState;
  modules: RouteModules;
  base: string;
  routesFolder: string;
  hooks: RouteStep[];
  matcher(name: string): { steps: RouteStep[]; accepts?: string };
}

/** What one file of a route's folder serves. */
type Served = Pick<Route, 'method' | 'file' | 'line' | 'stepsFor'>;

/** The routes of one application, from the `+` files of each folder. */
export class RouteTree {
  private readonly names = new Map<string, string[]>();

  constructor(private readonly kit: Kit) {
    for (const file of filesIn(kit.routesFolder, kit.repository).filter((each) => baseName(each).startsWith('+')))
      this.names.set(folderOf(file), [...(this.names.get(folderOf(file)) ?? []), baseName(file)]);
  }

  routes(): Route[] {
    const ranked = [...this.names.keys()].map((folder) => {
      const path = joinPaths(this.kit.base, ...folder.split('/').filter((segment) => !isGroup(segment)));
      return { rank: rankOf(path), routes: this.routesIn(folder, path) };
    });
    return ranked.sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank))).flatMap(({ routes }) => routes);
  }

  private routesIn(folder: string, written: string): Route[] {
    const { hooks, matcher } = this.kit;
    const path = written.replace(/\[[xu]\+([\da-f]{2,5})\]/gi, (_escape, code: string) =>
      String.fromCodePoint(parseInt(code, 16)),
    );
    const matchers = [...path.matchAll(/=(\w+)\]/g)].map(([, name]) => matcher(name!));
    const pattern = bracketPattern(path, { restMayBeEmpty: true, accepts: (name) => matcher(name).accepts });
    const mayDecline = matchers.some(({ accepts }) => accepts === undefined);
    const before = [...matchers.flatMap(({ steps }) => steps), ...hooks];
    // Unless a request asks for HTML, an endpoint is preferred to the page beside it.
    return [...this.endpoints(folder), ...this.page(folder)].map((served) => ({
      ...served,
      path,
      pattern,
      mayDecline,
      stepsFor: (...request) => [...before, ...served.stepsFor(...request)],
    }));
  }

  private endpoints(folder: string): Served[] {
    const { modules } = this.kit;
    const file = this.script(folder, '+server');
    return [...METHOD_EXPORTS, 'fallback'].flatMap((name) => {
      const line = file === undefined ? undefined : modules.lineOf(file, name);
      if (file === undefined || line === undefined) return [];
      const method = name === 'fallback' ? ANY_METHOD : name;
      return [{ method, file, line, stepsFor: () => modules.handlerSteps(file, name) }];
    });
  }

  private page(folder: string): Served[] {
    const { modules } = this.kit;
    const component = this.component(folder, 'page');
    const server = this.script(folder, '+page.server');
    const file = component?.file ?? server ?? this.script(folder, '+page');
    if (file === undefined) return [];
    const layouts = this.layoutsFrom(folder, component?.resetTo);
    const loads = [...layouts.flatMap((above) => this.loads(above, '+layout')), ...this.loads(folder, '+page')];
    const frames = layouts.flatMap((above) => modules.steps('layout', this.component(above, 'layout')?.file));
    const steps = [...loads, ...frames, ...modules.steps('handler', component?.file)];
    return [{ method: 'GET', file, line: 1, stepsFor: () => steps }, ...(server ? this.actions(server) : [])];
  }

  /** `?/login` picks the action `login`. Without that, any one of several may be meant. */
  private actions(file: string): Served[] {
    const line = this.kit.modules.lineOf(file, 'actions');
    const all = this.kit.modules.steps('handler', file, 'actions');
    const stepsFor: Route['stepsFor'] = (_url, _method, query = '') => {
      const name = /(?:^|&)\/([^&=]+)/.exec(query)?.[1] ?? 'default';
      const named = all.filter(({ label }) => label === `actions.${name}`);
      return named.length > 0 ? named : all.map((step) => ({ ...step, conditional: all.length > 1 || undefined }));
    };
    return line === undefined ? [] : [{ method: 'POST', file, line, stepsFor }];
  }

  /** The folders whose layouts apply from this one up, the outermost first. */
  private layoutsFrom(folder: string, resetTo: string | undefined): string[] {
    const start = foldersDownTo(folder).findLast((each) => resetTo === undefined || baseName(each) === resetTo) ?? '';
    if (start === '') return [''];
    return [...this.layoutsFrom(folderOf(start), this.component(start, 'layout')?.resetTo), start];
  }

  private loads(folder: string, stem: string): RouteStep[] {
    return [`${stem}.server`, stem].flatMap((name) =>
      this.kit.modules.steps('loader', this.script(folder, name), 'load'),
    );
  }

  private component(folder: string, kind: 'page' | 'layout'): { file: string; resetTo?: string } | undefined {
    const match = (this.names.get(folder) ?? []).map((name) => COMPONENT.exec(name)).find((each) => each?.[1] === kind);
    return match ? { file: within(this.kit.routesFolder, folder, match[0]), resetTo: match[2] } : undefined;
  }

  private script(folder: string, stem: string): string | undefined {
    return scriptAt(within(this.kit.routesFolder, folder, stem), this.kit.repository);
  }
}

/** An optional parameter counts only at the end, and a rest parameter with something after it as a plain one. */
function rankOf(path: string): string {
  const counted = path.replace(/\/\[\[[^\]]*\]\](?=\/)/g, '').replace(/\[\.\.\.([^\]]*)\](?=\/)/g, '[[$1]]');
  return bracketPattern(counted, { accepts: (name) => name }).specificity;
}
