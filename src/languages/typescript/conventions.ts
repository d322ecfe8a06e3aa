import type { Conventions, Spelling } from '../../model/conventions.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { arePlatformTwins } from './platforms.js';

const JSX_RUNTIME = /(?:^|\/)jsx-(?:dev-)?runtime(?:\/index)?\.\w+$/;

export const conventions: Conventions = {
  folderFile: 'index',
  imports: 'module',
  areTwins: arePlatformTwins,
  duckTyping: true,
  modulesAreObjects: true,
  lookupByName: /\bthis(?: as \w+\))?\[|["'`\w)]\]!?(?:\?\.)?\(/,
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
