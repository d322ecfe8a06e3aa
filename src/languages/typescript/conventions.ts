import type { Conventions } from '../../model/conventions.js';
import { methodsLike } from '../shared/methods.js';
import { arePlatformTwins } from './platforms.js';

const JSX_RUNTIME = /(?:^|\/)jsx-(?:dev-)?runtime(?:\/index)?\.\w+$/;

export const conventions: Conventions = {
  folderFile: 'index',
  imports: 'module',
  areTwins: arePlatformTwins,
  duckTyping: true,
  modulesAreObjects: true,
  callsUnasked: methodsLike(/^(?:\[.*|toString|toJSON|valueOf|then)$/),
  // Markup compiles to calls of the runtime's functions.
  compiledCallers: ({ file }) => (JSX_RUNTIME.test(file) ? /\.[jt]sx$/ : undefined),
};
