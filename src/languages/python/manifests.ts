import { parse } from 'smol-toml';
import { messageOf } from '../../model/errors.js';
import type { ModuleHost } from '../../model/language.js';
import { baseName, folderOf } from '../../model/paths.js';
import { joinPath } from '../shared/paths.js';

const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py'];

export interface PythonProject {
  name: string;
  folder: string;
  manifest: string;
  /** The folders that its absolute imports start from. */
  roots: string[];
  dependencies: string[];
  /** The modules of its console scripts. */
  scripts: string[];
  problem?: string;
}

/** One project for each folder with a manifest. `setup.py` is read as text and never run. */
export function projectsOf(host: ModuleHost): PythonProject[] {
  const projects = new Map<string, PythonProject>();
  for (const manifest of host.files.filter((file) => MANIFESTS.includes(baseName(file)))) {
    const folder = folderOf(manifest);
    const text = host.read(manifest) ?? '';
    const read = manifest.endsWith('.toml') ? readPyproject(manifest, text) : readSetup(text);
    const known = projects.get(folder);
    const roots = ['src', '', ...(read.roots ?? [])].map((root) => joinPath(folder, root));
    projects.set(folder, {
      name: known?.name || read.name || '',
      folder,
      manifest: known?.manifest ?? manifest,
      roots: [...new Set([...(known?.roots ?? []), ...roots])],
      dependencies: [...(known?.dependencies ?? []), ...(read.dependencies ?? [])],
      scripts: [...(known?.scripts ?? []), ...(read.scripts ?? [])],
      problem: known?.problem ?? read.problem,
    });
  }
  return [...projects.values()];
}

function readPyproject(manifest: string, text: string): Partial<PythonProject> {
  let table: unknown;
  try {
    table = parse(text);
  } catch (error) {
    return {
      problem: `${manifest} could not be read (${messageOf(error).split('\n')[0]}), so its source folders are guessed.`,
    };
  }
  const strings = (...paths: string[]): string[] => paths.flatMap((path) => stringsAt(table, path.split('.')));
  return {
    name: strings('project.name', 'tool.poetry.name')[0],
    roots: [
      ...strings('tool.setuptools.packages.find.where', 'tool.setuptools.package-dir.', 'tool.poetry.packages.from'),
      ...strings('tool.pytest.ini_options.pythonpath', 'tool.maturin.python-source'),
      ...strings('tool.hatch.build.targets.wheel.packages').map(folderOf),
    ],
    dependencies: strings('project.dependencies').map((requirement) => /^[\w.-]*/.exec(requirement)![0]),
    scripts: strings('project.scripts.*', 'tool.poetry.scripts.*').map((script) => script.split(':')[0]!),
  };
}

/** The strings under a path of keys, through any lists; `*` stands for every key. */
function stringsAt(value: unknown, path: readonly string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => stringsAt(item, path));
  const [key, ...rest] = path;
  if (key === undefined) return typeof value === 'string' ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => (key === '*' || key === name ? stringsAt(inner, rest) : []));
}

function readSetup(text: string): Partial<PythonProject> {
  const root = /package_dir\s*=\s*(?:\{\s*["']{2}\s*:|=)\s*["']?([\w./-]+)/.exec(text)?.[1];
  return { name: /\bname\s*=\s*["']?([\w.-]+)/.exec(text)?.[1], roots: root ? [root] : [] };
}
