import type { Entry } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { bracedParts } from '../../routes/paths/braces.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';
import { importsAny } from '../../shared/packages.js';
import { SERVING, splitPattern, stepsOf, unwrap } from './handlers.js';

const SIGNS = /^(NewServeMux|Handle|HandleFunc|ListenAndServe(TLS)?)$/;

export const netHttp = byCalls({
  name: 'net/http',
  language: 'go',
  packages: /^net\/http(\.|$)/,
  // Every handler and every client imports the package.
  mayUse: (file) => file.calls.some(({ name }) => SIGNS.test(name)) && importsAny(file, /^net\/http$/),
  makers: /^net\/http\.(NewServeMux|ServeMux)$/,
  implicit: /^net\/http(\.DefaultServeMux)?$/,
  applications: /./,
  calls: { Handle: handle, HandleFunc: handle, ...SERVING },
  picks: 'specific',
  outerFirst: true,
  join: (prefix, path) => (path === '' ? prefix : prefix.replace(/\/$/, '') + path),
  pattern: (path) => new PathPattern(partsOf(path), { strictSlash: true }),
});

function handle(registration: Registration<Entry>): Entry[] {
  const { call, at } = registration;
  const target = unwrap(call.args[1], registration);
  // A mux inside another sees the whole URL, unless something strips its start.
  if (target.router !== undefined)
    return [{ is: 'mount', at, path: target.stripped, router: target.router, steps: target.wrappers }];
  return [{ is: 'route', at, ...splitPattern(call.args[0]), steps: stepsOf(target, registration) }];
}

/** A last slash takes all that is below, unless `{$}` follows. The URL without that slash is redirected to it. */
function partsOf(path: string): PathPart[] {
  const variable = (name: string): PathPart[] =>
    name === '$'
      ? []
      : name.endsWith('...')
        ? [{ kind: 'optional', parts: [{ kind: 'rest' }] }]
        : [{ kind: 'parameter', name }];
  return bracedParts(path.replace(/\/$/, '/{...}'), variable);
}
