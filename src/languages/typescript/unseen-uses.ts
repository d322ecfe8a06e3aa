import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { UnseenUses } from '../../model/unseen-uses.js';
import { isUsedWhole, loadingByPath, packageAround, textOf } from '../shared/unseen-uses.js';

/** Files whose exports a tool reads, even if code imports them too. */
const READ_BY_TOOL =
  /\.(?:stories|config)\.\w+$|\.(?:vue|svelte|astro|mdx)$|(?:^|\/)(?:\+[\w.]+|(?:page|layout|route|root|middleware|instrumentation|entry\.\w+|hooks\.\w+|gatsby-\w+)\.\w+)$|(?:^|\/)migrations?\//;
/** What routers and hosts ask of a module. */
const CONVENTIONAL_EXPORT =
  /^(?:default|config|handler|loader|action|meta|links|headers|handle|client[A-Z]\w+|shouldRevalidate|ErrorBoundary|HydrateFallback|Component|get(?:Static|ServerSide|Initial)\w+|generate(?:Metadata|StaticParams|Viewport)|metadata|prerender|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
/** What the standard library calls on any object that it is given. */
const DUCK_METHOD = /^(?:next|return|throw|catch|finally|handleEvent|inspect|toLocaleString|dispose)$/;
const NAMESPACE_BINDING = /\*\s+as\s+([\w$]+)|\b(?:const|let|var|import)\s+([\w$]+)\s*=\s*(?:require|await import)\(/;

export const unseenUses: UnseenUses = (graph) => {
  const isLoadedByPath = loadingByPath(graph, 'typescript');
  const entries = graph.packages().flatMap(({ entries, executables }) => [...entries, ...executables]);
  const offered = new Set(entries.flatMap((entry) => graph.exportsOf(entry).flatMap(({ symbols }) => symbols)));
  return ({ symbol, owner }) => {
    const top = owner ?? symbol;
    const { file } = symbol;
    // What a script declares is global, for the page or host that loads it.
    const isScript = graph.outlineOf(file)?.space !== undefined;
    const isAmbient = isScript || graph.file(file)?.dialect === 'dts' || top.qualifiedName !== top.name;
    if (isAmbient || (symbol.kind === 'component' && /\.(?:vue|svelte|astro)$/.test(file))) return true;
    if (symbol.visibility === 'private' || symbol.name.startsWith('#')) return false;
    const home = packageAround(graph, symbol.file, /package\.json$/);
    const manifest = textOf(graph, home?.manifest);
    const isPublished = /"(?:main|exports|module|types)"\s*:/.test(manifest) && !/"private"\s*:\s*true/.test(manifest);
    // A library's users can come by an instance of a class that it does not export.
    if (owner && (isPublished || DUCK_METHOD.test(symbol.name))) return true;
    if (!(top.flags & Flag.Exported)) return false;
    if (offered.has(top.id) || (isPublished && home!.entries.length === 0)) return true;
    if (owner) return isLoadedByPath(file);
    const names = graph.exportsOf(file).flatMap(({ name, symbols }) => (symbols.includes(top.id) ? [name] : []));
    const isConventional = names.some((name) => CONVENTIONAL_EXPORT.test(name) || name === '=');
    return isConventional || READ_BY_TOOL.test(file) || isLoadedByPath(file) || isTakenWhole(graph, file);
  };
};

/** By a namespace that is handed on, or by an import at run time, also through a file that re-exports all of it. */
function isTakenWhole(graph: Graph, start: string): boolean {
  const files = new Set([start]);
  for (const path of files) {
    for (const { file, line, kind } of graph.edgesTo(graph.symbol(path)!)) {
      const lines = graph.lines(file);
      const text = lines[line - 1] ?? '';
      const [, imported, required] = NAMESPACE_BINDING.exec(text) ?? [];
      const name = imported ?? required;
      if (kind === 'reexport' && name) return true;
      if (kind === 'reexport' && text.includes('*')) files.add(file);
      const isLoadedInPlace = /\b(?:import|require)\b.*\(/.test(text) && !/\}\s*=/.test(text);
      if (name ? isUsedWhole(lines, name, line) : isLoadedInPlace) return true;
    }
  }
  return false;
}
