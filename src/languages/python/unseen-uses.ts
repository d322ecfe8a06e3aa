import type { Graph } from '../../model/graph.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import type { UnseenUses } from '../../model/unseen-uses.js';
import { isUsedWhole, isVisibleOutside, loadingByPath, packageAround, textOf } from '../shared/unseen-uses.js';

/** Modules in which frameworks and tools look names up. */
const READ_BY_TOOL =
  /(?:^|\/)(?:\w*settings\w*|\w*conf|config|noxfile|fabfile|setup|urls|[aw]sgi|migrations|versions)(?:\/|\.\w+$)/;
const LOOKS_INTO_ITSELF = /\b(?:globals|locals|vars)\(\)|\bsys\.modules\[__name__\]|\bFire\(/;
/** What the standard library and Django call on any object that has it. */
const DUCK_METHOD =
  /^(?:_\w+_|read\w*|write\w*|flush|close|seek|tell|fileno|isatty|keys|filter|format|process_\w+|authenticate|get_user|has_\w*perm\w*|db_for_\w+|allow_\w+|deconstruct|find_spec|\w+_module|pytest_\w+)$/;

export const unseenUses: UnseenUses = (graph) => {
  const isLoadedByPath = loadingByPath(graph, 'python');
  const applications = graph.textFiles().filter((path) => baseName(path) === 'manage.py');
  return (unlinked) => {
    const { symbol, owner } = unlinked;
    const { name, kind, file } = symbol;
    const text = textOf(graph, file);
    if (file.endsWith('.pyi') || /^__\w+__$/.test(name) || LOOKS_INTO_ITSELF.test(text)) return true;
    if (owner && (DUCK_METHOD.test(name) || /\b(?:getattr|dir|getmembers)\(\s*(?:self|cls)\b/.test(text))) return true;
    // Tools read variables such as `urlpatterns` and `revision`.
    if ((kind === 'variable' || kind === 'constant') && (owner || !/^(?:_|[A-Z][A-Z\d_]*$)/.test(name))) return true;
    if (!isVisibleOutside(unlinked)) return false;
    const home = packageAround(graph, symbol.file, /(?:pyproject\.toml|setup\.\w+)$/);
    const manifest = textOf(graph, home?.manifest);
    const isBuilt =
      /\[build-system\]|\bsetup\(|^\[metadata\]/m.test(manifest) &&
      !/Private ::|package(?:-mode)? = false/.test(manifest);
    if (isBuilt && !applications.some((path) => isUnder(folderOf(path), home!.folder))) return true;
    if (READ_BY_TOOL.test(file) || /^(?:main|\w*handler|(?:create|make)_app|pytest_\w+)$/.test(name)) return true;
    const isScript = /^if __name__ ==/m.test(text);
    return (!isScript && isLoadedByPath(file)) || (!owner && isTakenWhole(graph, file));
  };
};

/** As in `getattr(handlers, name)`. */
function isTakenWhole(graph: Graph, path: string): boolean {
  const module = baseName(path.replace(/(?:\/__init__)?\.\w+$/, ''));
  return graph.edgesTo(graph.symbol(path)!).some(({ file, line }) => {
    const lines = graph.lines(file);
    const imported = /\bimport\b(.*)/.exec(lines[line - 1] ?? '')?.[1] ?? lines[line - 1] ?? '';
    const binding = new RegExp(String.raw`\b${module.replace(/\W/g, '.')}\b(?:\s+as\s+(\w+))?`).exec(imported);
    return binding !== null && isUsedWhole(lines, binding[1] ?? module, line);
  });
}
