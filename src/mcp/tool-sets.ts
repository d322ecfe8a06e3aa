import { compatSets } from '../compat/index.js';
import type { ServedResources, ServedTool, Service, ServiceSettings, ToolSet } from '../compat/tool-set.js';
import { unknownChoice } from '../library/choose.js';
import { defaultSet } from './default-set.js';

export const TOOL_SET_NAMES = [defaultSet.name, ...Object.keys(compatSets)];

/** Several sets as one. */
export interface Offer extends Omit<Service, 'resources' | 'projectOptions'> {
  resources: ServedResources[];
  projectOptions: { exclude: string[]; ignoreFiles: string[]; includeSubmodules: boolean; cacheFolder?: string };
}

/** Loads the sets of a comma list. */
export async function loadToolSets(list: string): Promise<ToolSet[]> {
  const names = new Set(list.split(',').map((name) => name.trim()));
  if (names.size > 1) names.delete('');
  const loads = [...names].map(async (name) => {
    if (!TOOL_SET_NAMES.includes(name)) throw unknownChoice('tool set', name, TOOL_SET_NAMES);
    return compatSets[name]?.() ?? defaultSet;
  });
  return Promise.all(loads);
}

export function startToolSets(sets: readonly ToolSet[], settings: ServiceSettings): Offer {
  const tools = new Map<string, ServedTool>();
  const services = sets.map((set) => {
    const service = set.start(settings);
    for (const tool of service.tools) {
      const name = tools.has(tool.name) ? `${set.name}_${tool.name}` : tool.name;
      tools.set(name, { ...tool, name });
    }
    return service;
  });
  const options = services.flatMap((service) => service.projectOptions ?? []);
  return {
    tools: [...tools.values()],
    instructions: services.flatMap((service) => service.instructions ?? []).join('\n\n') || undefined,
    resources: services.flatMap((service) => service.resources ?? []),
    root: services.find((service) => service.root !== undefined)?.root,
    printOnly: services.find((service) => service.printOnly !== undefined)?.printOnly,
    unknownTool: services.find((service) => service.unknownTool !== undefined)?.unknownTool,
    projectOptions: {
      exclude: options.flatMap((each) => each.exclude ?? []),
      ignoreFiles: options.flatMap((each) => each.ignoreFiles ?? []),
      includeSubmodules: options.some((each) => each.includeSubmodules),
      cacheFolder: options.find((each) => each.cacheFolder !== undefined)?.cacheFolder,
    },
  };
}
