import { filesIn, scriptAt, within, withoutEnding } from '../../routes/by-files/apps.js';
import type { RouteModules } from '../../routes/by-files/modules.js';
import type { RepositoryState } from '../../framework.js';
import type { NuxtConfig, NuxtFindings } from './observer.js';

/** Tests, stories, declarations, and what starts with a dash or a dot. */
const IGNORED = /(^|\/)(-|\.(?!well-known\/))|\.(spec|test|stories|d)\.\w+$/;

/** An application or one of the folders that it extends. */
export interface Layer {
  folder: string;
  source: string;
  server: string;
  configFile?: string;
  config?: NuxtConfig;
}

export interface Site {
  repository: RepositoryState;
  findings: ReadonlyMap<string, NuxtFindings>;
  modules: RouteModules;
  /** The application first: its files hide those of the others. */
  layers: readonly Layer[];
  baseURL: string;
}

export function layersOf(folder: string, findings: Site['findings'], repository: RepositoryState): Layer[] {
  const folders = new Set([folder]);
  const layers: Layer[] = [];
  for (const each of folders) {
    const layer = layerAt(each, findings, repository);
    const local = filesIn(within(each, 'layers'), repository).flatMap(
      (file) => /^([^/]+)\/nuxt\.config\./.exec(file)?.[1] ?? [],
    );
    for (const name of local) folders.add(within(each, 'layers', name));
    for (const written of layer.config?.layers ?? []) {
      const named = repository.graph.packages().find(({ name }) => name === written)?.folder;
      if (named !== undefined || written.startsWith('.')) folders.add(named ?? within(each, written));
    }
    layers.push(layer);
  }
  return layers;
}

function layerAt(folder: string, findings: Site['findings'], repository: RepositoryState): Layer {
  const configFile = scriptAt(within(folder, 'nuxt.config'), repository);
  const config = findings.get(configFile ?? '')?.config;
  // Nuxt 4 keeps the browser's code in `app`, and the server's beside that.
  const isInApp = filesIn(within(folder, 'app'), repository).some((file) => /^(pages\/|layouts\/|app\.vue)/.test(file));
  const source = within(folder, config?.srcDir ?? (isInApp ? 'app' : ''));
  const hasOwnServer = filesIn(within(source, 'server'), repository).length > 0;
  const server = config?.serverDir
    ? within(folder, config.serverDir)
    : within(hasOwnServer ? source : folder, 'server');
  return { folder, source, server, configFile, config };
}

/** The files of one conventional folder in all layers, by their path in it without the ending, in alphabetical order. */
export function scan({ layers, repository }: Site, side: 'source' | 'server', name: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const folder of layers.map((layer) => within(layer[side], name))) {
    for (const file of filesIn(folder, repository)) {
      const isRead = repository.graph.file(within(folder, file)) !== undefined && !IGNORED.test(file);
      if (isRead && !found.has(withoutEnding(file))) found.set(withoutEnding(file), within(folder, file));
    }
  }
  return new Map([...found].sort(([a], [b]) => (a < b ? -1 : 1)));
}
