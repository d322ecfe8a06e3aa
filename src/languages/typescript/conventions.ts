import type { Conventions, Spelling } from '../../model/conventions.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { arePlatformTwins } from './platforms.js';

const JSX_RUNTIME = /(?:^|\/)jsx-(?:dev-)?runtime(?:\/index)?\.\w+$/;
const NAMESPACE_IMPORT = /\*\s+as\s+([\w$]+)|^\s*(?:const|let|var)\s+([\w$]+)\s*=\s*require\(/;

export const conventions: Conventions = {
  importSyntax: {
    unnamed: /\/\/.*|(?<![\w$])(?:import|export|from|type|const|let|var)(?![\w$])/g,
    leading: { first: /^\s*(?:import|export|const|let|var)\b/, last: /^\s*\}|^[^{]*\}\s*(?:from\b|=)/ },
    opening: /^\s*(?:(?:import|export)\s*(?:type\s*)?[({]|(?:module\.)?exports\s*=\s*\{)\s*$/,
    inCode: /[(,]\s*require\(|require\([^)]*\)\s*\(/,
  },
  folderFile: 'index',
  imports: 'module',
  areTwins: arePlatformTwins,
  duckTyping: true,
  knowsLibraryMembers: true,
  heldModule,
  inertDecorators: /^(?:override|deprecated|cache)$/i,
  lookupByName: /\bthis(?: as \w+\))?\[|["'`\w)]\]!?(?:\?\.)?\(/,
  lookupOnItself: /\bthis(?: as \w+\))?\[/,
  spellings,
  callsUnasked: methodsLike(/^(?:\[.*|toString|toJSON|valueOf|then)$/),
  // Markup compiles to calls of the runtime's functions.
  compiledCallers: ({ file }) => (JSX_RUNTIME.test(file) ? /\.[jt]sx$/ : undefined),
};

/** Angular's `[(size)]` also binds the output `sizeChange`. */
function spellings({ name, decorators, signature = '' }: CodeSymbol): Spelling[] {
  const isPaired = /\wChange$/.test(name) && /\b[oO]utput\b/.test(`${decorators?.join(' ')} ${signature}`);
  return isPaired ? [{ word: name.replace(/Change$/, ''), before: /\[\($/, files: /\.(?:html|ts)$/ }] : [];
}

/** `import * as handlers`, and then `handlers[name]` or `Object.values(handlers)`. */
function heldModule(importLine: string): { name: string; lookup: RegExp } | undefined {
  const [, imported, required] = NAMESPACE_IMPORT.exec(importLine) ?? [];
  const name = imported ?? required;
  if (name === undefined) return undefined;
  const spelled = name.replaceAll('$', '\\$');
  return {
    name,
    lookup: new RegExp(String.raw`(?<![\w$.])${spelled}\[(?!["'])|Object\.(?:values|entries)\(${spelled}\)`),
  };
}
