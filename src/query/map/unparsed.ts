/** The source languages that a repository holds and that no parser here covers. */
import { languageOf } from '../../languages/index.js';
import type { Graph } from '../../model/graph.js';
import { countBy } from '../collections.js';

/** Each name with its endings. One that has a parser by now is never reported. */
const LANGUAGES = `ada adb ads, assembly asm s, batch bat cmd, clojure clj cljs cljc, cobol cob cbl,
  coffeescript coffee, crystal cr, cuda cu cuh, cython pyx pxd, dart dart, elixir ex exs, elm elm, erlang erl hrl,
  f# fs fsx, fortran f f90 f95, gdscript gd, gleam gleam, graphql graphql gql, groovy groovy gradle, haskell hs,
  haxe hx, julia jl, lisp lisp el, lua lua, nim nim, nix nix, objective-c m mm,
  ocaml ml mli, pascal pas, perl pl pm, php php, powershell ps1 psm1, protobuf proto, r r,
  ruby rb rake, scala scala sc, scheme scm rkt, shell sh bash zsh fish, solidity sol, sql sql, swift swift, tcl tcl,
  template erb ejs hbs jsp twig jinja j2 ftl vm liquid tmpl gohtml heex haml slim pug, terraform tf,
  verilog v sv, vhdl vhd vhdl, visual-basic vb, xaml xaml, zig zig`;

const BY_ENDING = new Map(
  LANGUAGES.split(',').flatMap((entry) => {
    const [name, ...endings] = entry.trim().split(' ');
    return endings.map((ending) => [ending, name!] as const);
  }),
);

/** The markup of a page or a mail, which no parser here reads. */
export function isUnparsedTemplate(graph: Graph, file: string): boolean {
  const ending = endingOf(file);
  return (BY_ENDING.get(ending) === 'template' || /^x?html?$/.test(ending)) && !graph.file(file);
}

function endingOf(file: string): string {
  return /\.(\w+)$/.exec(file)?.[1]?.toLowerCase() ?? '';
}

/** How many files each has, the commonest first. */
export function unparsedLanguages(
  graph: Graph,
  isInside: (file: string) => boolean = () => true,
): Record<string, number> {
  const files = graph
    .textFiles()
    .filter((file) => languageOf(file) === undefined && !graph.file(file) && isInside(file));
  const names = files.flatMap((file) => BY_ENDING.get(endingOf(file)) ?? []);
  return countBy(names, String);
}
