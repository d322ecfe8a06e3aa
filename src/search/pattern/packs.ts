import { createRequire } from 'node:module';
import { Lang, registerDynamicLanguage, type DynamicLangRegistrations } from '@ast-grep/napi';
import { QueryError } from '../forms/query-error.js';
import { GRAMMARS, type Grammar } from '../grammars.js';

const BUILT_IN: Partial<Record<Grammar, Lang>> = {
  typescript: Lang.TypeScript,
  tsx: Lang.Tsx,
  javascript: Lang.JavaScript,
};

export interface PatternLanguage {
  name: string;
  /** What stands for `$` while a pattern is parsed, since few grammars allow it in a name. */
  expando: string;
}

/** Its pack keeps `$`, which would make each metavariable a variable, and so allow none for a name. */
export const PHP_EXPANDO = 'µ';

/** It is too large to be shipped with the others. */
const OPTIONAL_PACK = 'csharp';

let packs: DynamicLangRegistrations | undefined;

/** ast-grep takes one registration in the life of a process, so every installed pack goes into it. */
function registerPacks(): DynamicLangRegistrations {
  const require = createRequire(import.meta.url);
  const installed: DynamicLangRegistrations = {};
  for (const grammar of GRAMMARS.filter((candidate) => !BUILT_IN[candidate])) {
    try {
      // Copying reads `libraryPath`, which throws where the pack has no build for this platform.
      installed[grammar] = {
        ...require(grammar === OPTIONAL_PACK ? `@ast-grep/lang-${grammar}` : `./packs/${grammar}/index.cjs`),
        ...(grammar === 'php' ? { expandoChar: PHP_EXPANDO } : {}),
      };
    } catch {
      // Reported when a pattern needs it.
    }
  }
  registerDynamicLanguage(installed);
  return installed;
}

/** A grammar pack is not installed. The query itself may be fine. */
class MissingPack extends QueryError {
  constructor(grammar: Grammar) {
    const cause =
      grammar === OPTIONAL_PACK
        ? `is not installed. Run \`npm install @ast-grep/lang-${grammar}\` where trigpoint is installed (with -g for a global install) and restart it, or use`
        : 'is not built for this platform. Use';
    super(`Code patterns for ${grammar} need a grammar pack that ${cause} a tree-sitter query.`, -1);
    this.name = 'MissingPack';
  }
}

export function patternLanguage(grammar: Grammar): PatternLanguage {
  const builtIn = BUILT_IN[grammar];
  if (builtIn) return { name: builtIn, expando: '$' };
  const pack = (packs ??= registerPacks())[grammar];
  if (!pack) throw new MissingPack(grammar);
  return { name: grammar, expando: pack.expandoChar ?? '$' };
}
