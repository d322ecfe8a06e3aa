import { byCalls } from '../../routes/by-calls/index.js';
import { bracedParts } from '../../routes/paths/braces.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';
import { importsAny } from '../../shared/packages.js';
import { handle, SERVING, stripPrefix } from './handlers.js';

const SIGNS = /^(NewServeMux|Handle|HandleFunc|StripPrefix|ListenAndServe(TLS)?)$/;

export const netHttp = byCalls({
  name: 'net/http',
  language: 'go',
  packages: /^net\/http(\.|$)/,
  // Every handler and every client imports the package.
  mayUse: (file) => file.calls.some(({ name }) => SIGNS.test(name)) && importsAny(file, /^net\/http$/),
  makers: /^net\/http\.(NewServeMux|ServeMux|Server)$/,
  implicit: /^net\/http(\.DefaultServeMux)?$/,
  applications: /./,
  calls: { Handle: handle, HandleFunc: handle, StripPrefix: stripPrefix, ...SERVING },
  picks: 'specific',
  dispatch: { decodes: true },
  outerFirst: true,
  join: (prefix, path) => (path === '' ? prefix : prefix.replace(/\/$/, '') + path),
  pattern: (path) => new PathPattern(partsOf(path), { strictSlash: true }),
});

/** A last slash takes all that is below, unless `{$}` follows. The URL without that slash is redirected to it. */
function partsOf(path: string): PathPart[] {
  const variable = (name: string): PathPart[] => {
    if (name === '$') return [{ kind: 'optional', parts: [] }];
    return [name.endsWith('...') ? { kind: 'optional', parts: [{ kind: 'rest' }] } : { kind: 'parameter', name }];
  };
  return bracedParts(path.replace(/\/$/, '/{...}'), variable);
}
