import type { Conventions } from '../../model/conventions.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { configurationTwins } from '../shared/parts.js';

export const conventions: Conventions = {
  importSyntax: { unnamed: /\/\/.*|#.*|\b(?:pub\b(?:\(.*?\))?|use\b)/g },
  rootName: 'crate',
  folderFile: 'mod',
  imports: 'path',
  // Child modules see what a plain `use` brings in, and nobody else does.
  isReexport: (_file, line) => !/^\s*use\b/.test(line),
  filesOfModule: ({ file, name }) =>
    [folderOf(file), file.replace(/\.rs$/, '')]
      .map((folder) => `${folder}/${name}`.replace(/^\//, ''))
      .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`]),
  overriding: 'marked',
  implementedFor: ({ decorators }) => /^impl (.*)/.exec(decorators?.[0] ?? '')?.[1],
  inertDecorators: /^(?:impl|inline|must_use|cfg|cfg_attr|allow|expect|doc|cold|track_caller|deprecated)$/,
  // Namesakes that are all compiled are the methods of different impl blocks.
  otherParts: (symbol, graph) =>
    configurationTwins(symbol, graph).filter((other) => (other.flags | symbol.flags) & Flag.Inactive),
  areTwins: areInSwitchedModules,
};

/** `#[cfg(unix)] mod unix;` beside `#[cfg(windows)] mod windows;`. Features add to each other, and make no twins. */
function areInSwitchedModules(one: CodeSymbol, other: CodeSymbol, graph: Graph): boolean {
  const theirs = switchedModulesAround(graph, other.file);
  return switchedModulesAround(graph, one.file).some((ours) =>
    theirs.some(
      (module) => module.file === ours.file && module.id !== ours.id && (module.flags | ours.flags) & Flag.Inactive,
    ),
  );
}

/** The `mod` declarations under `#[cfg]` that lead to a file. */
function switchedModulesAround(graph: Graph, path: string): CodeSymbol[] {
  const files = new Set([path]);
  const switched: CodeSymbol[] = [];
  for (const file of files) {
    const content = graph.symbol(file);
    for (const edge of content ? graph.edgesTo(content) : []) {
      const module = graph.symbolsIn(edge.file, []).find(({ kind, line }) => kind === 'module' && line === edge.line);
      if (module) files.add(module.file);
      if (module?.decorators?.some((attribute) => attribute.startsWith('cfg('))) switched.push(module);
    }
  }
  return switched;
}
