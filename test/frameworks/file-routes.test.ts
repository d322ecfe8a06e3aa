import { describe, expect, test } from 'vitest';
import { routesOf } from '../support/routes.js';

const manifest = (name: string, dependencies: object, field = 'dependencies') =>
  JSON.stringify({ name, [field]: dependencies });
const page = (name: string) => `export default function ${name}() {}`;

/** All applications share one repository, which also shows that they stay apart. */
const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]));

const next = under('next', {
  'package.json': manifest('next-shop', { next: '^16' }),
  'next.config.ts': `import withMdx from '@next/mdx';
    const moved = [{ source: '/old/:slug', destination: '/blog/:slug', permanent: true }];
    const config = {
      basePath: '/n',
      async redirects() {
        return [...moved, { source: '/cart', has: [{ type: 'cookie', key: 'beta' }], destination: '/beta' }];
      },
      rewrites: async () => ({ afterFiles: [{ source: '/people/:id', destination: '/api/users/:id' }] }),
    };
    export default withMdx()(config);`,
  'src/proxy.ts': `export function proxy() {}
    export const config = { matcher: ['/((?!api|blog|.*\\\\.png$).*)', '/api/users/:path*'] };`,
  'src/lib.ts': `export const withAuth = (handler: Function) => handler;
    export function loadUser() {}
    export const getUser = (id: string) => fetch(\`/n/api/users/\${id}\`);`,
  'src/app/layout.tsx': page('Root'),
  'src/app/(shop)/layout.tsx': page('Shop'),
  'src/app/(shop)/cart/page.tsx': page('Cart'),
  'src/app/(shop)/@side/cart/page.tsx': page('Summary'),
  'src/app/(shop)/@side/(.)photo/page.tsx': page('Intercepted'),
  'src/app/(shop)/cart/button.tsx': page('Button'),
  'src/app/_private/page.tsx': page('Private'),
  'src/app/blog/[slug]/page.tsx': page('Post'),
  'src/app/blog/[...rest]/page.tsx': page('Archive'),
  'src/app/docs/[[...path]]/page.tsx': page('Docs'),
  'src/app/sitemap.ts': page('sitemap'),
  'src/app/api/users/me/route.ts': 'export async function GET() {}',
  'src/app/api/users/[id]/route.ts': `import { loadUser, withAuth } from '../../../../lib';
    export const GET = withAuth(async () => loadUser());
    function change() {}
    export { change as PATCH };`,
  'src/pages/_app.tsx': page('App'),
  'src/pages/legacy/index.tsx': `export function getServerSideProps() {}\n${page('Legacy')}`,
  'src/pages/api/hook.ts': page('hook'),
});

const svelte = under('svelte', {
  'package.json': manifest('svelte-shop', { '@sveltejs/kit': '^2' }, 'devDependencies'),
  'svelte.config.js': `export default { kit: { paths: { base: '/s' } } };`,
  'src/hooks.server.ts': `import { sequence } from '@sveltejs/kit/hooks';
    import type { Handle } from '@sveltejs/kit';
    const log: Handle = () => {};
    function auth() {}
    export const handle: Handle = sequence(log, auth);`,
  'src/params/integer.ts': `export function match(param: string) { return /^\\d+$/.test(param); }`,
  'src/params/fruit.ts': `export const match = (param) => param === 'apple' || param === 'pear';`,
  'src/params/known.ts': `import { isKnown } from 'known';\nexport const match = (param) => isKnown(param);`,
  'src/routes/+layout.server.ts': 'export const load = () => {};',
  'src/routes/(app)/+layout.ts': 'export const load = () => {};',
  'src/routes/(app)/login/+page.svelte': '<form></form>',
  'src/routes/(app)/login/+page.server.ts': `import type { Actions } from './$types';
    export function load() {}
    export const actions = { signIn: async () => {}, register: async () => {} } satisfies Actions;`,
  'src/routes/(app)/embed/+page@.svelte': '<p></p>',
  'src/routes/[[lang]]/about/+page.svelte': '<p></p>',
  'src/routes/[name]/+page.svelte': '<p></p>',
  'src/routes/files/[...path]/+server.ts': 'export function GET() {}\nexport function fallback() {}',
  'src/routes/items/[id=integer]/+server.ts': 'export function GET() {}',
  'src/routes/items/[kind=fruit]/+server.ts': 'export function GET() {}',
  'src/routes/items/[slug]/+server.ts': 'export function GET() {}',
  'src/routes/tags/[tag=known]/+server.ts': 'export function GET() {}',
  'src/routes/tags/[other]/+server.ts': 'export function GET() {}',
  'src/routes/items/Card.svelte': '<p></p>',
});

const remix = under('remix', {
  'package.json': manifest('remix-shop', { '@remix-run/react': '^2' }),
  'vite.config.ts': `import { vitePlugin as remix } from '@remix-run/dev';
    export default { plugins: [remix({ basename: '/x', ignoredRouteFiles: ['**/*.test.tsx'] })] };`,
  'app/root.tsx': page('App'),
  'app/routes/_auth.tsx': page('Auth'),
  'app/routes/_auth.login.tsx': `export function action() {}\n${page('Login')}`,
  'app/routes/notes.tsx': `export function loader() {}\n${page('Notes')}`,
  'app/routes/notes.test.tsx': page('NotesTest'),
  'app/routes/notes._index.tsx': page('NoNote'),
  'app/routes/notes.$id/route.tsx': page('Note'),
  'app/routes/notes.$id/card.tsx': page('Card'),
  'app/routes/notes_.new.tsx': page('NewNote'),
  'app/routes/notes.feed[.]xml.ts': 'export function loader() {}',
  'app/routes/($lang).about.tsx': page('About'),
  'app/routes/$.tsx': page('Missing'),
});

const router = under('router', {
  'package.json': manifest('router-shop', { '@react-router/dev': '^7' }),
  'react-router.config.ts': `export default { basename: '/r', appDirectory: 'src' };`,
  'src/routes.ts': `import { index, layout, prefix, route, type RouteConfig } from '@react-router/dev/routes';
    import { flatRoutes } from '@react-router/fs-routes';
    const routes: RouteConfig = [
      index('./home.tsx'),
      ...prefix('admin', [layout('admin/frame.tsx', [route('users/:id', 'admin/user.tsx', { id: 'user' })])]),
      ...prefix('more', await flatRoutes({ rootDirectory: 'extra' })),
    ];
    if (process.env.DEBUG) routes.push(route('debug', 'home.tsx'));
    export default routes;`,
  'src/root.tsx': `function timing() {}\nexport const middleware = [timing];\n${page('App')}`,
  'src/home.tsx': page('Home'),
  'src/admin/frame.tsx': `function requireAdmin() {}\nexport const middleware = [requireAdmin];\n${page('Frame')}`,
  'src/admin/user.tsx': `export function loader() {}\nexport function action() {}\n${page('User')}`,
  'src/extra/help.tsx': page('Help'),
  'src/routes/unlisted.tsx': page('Unlisted'),
});

const browser = under('browser', {
  'package.json': manifest('browser-shop', { 'react-router-dom': '^6' }),
  'main.tsx': `import { createBrowserRouter } from 'react-router-dom';
    function Shell() {}
    function Team() {}
    function loadTeam() {}
    export const ask = () => fetch('/b/teams/1');
    createBrowserRouter([
      { path: '/b', Component: Shell, children: [{ path: 'teams/:id', loader: loadTeam, Component: Team }] },
    ]);`,
});

const meta = (options: string) => `<script setup>definePageMeta(${options})</script>`;
const handler = 'export default defineEventHandler(() => {});';

const nuxt = under('nuxt', {
  'package.json': manifest('nuxt-shop', { nuxt: '^4' }),
  'nuxt.config.ts': `export default defineNuxtConfig({
      app: { baseURL: '/u' },
      routeRules: { '/old/**': { redirect: '/users' }, '/users': { swr: true } },
    });`,
  'app/middleware/01.track.global.ts': 'export default defineNuxtRouteMiddleware(() => {});',
  'app/middleware/adminOnly.ts': 'export default defineNuxtRouteMiddleware(() => {});',
  'app/layouts/wide.vue': '<template><slot /></template>',
  'app/pages/users.vue': meta(`{ middleware: ['admin-only'], layout: 'wide' }`),
  'app/pages/users/index.vue': '<template><p /></template>',
  'app/pages/users/[id].vue': '<template><p /></template>',
  'app/pages/(info)/[[lang]]/about.vue': '<template><p /></template>',
  'app/pages/[...rest].vue': '<template><p /></template>',
  'layers/blog/nuxt.config.ts': 'export default defineNuxtConfig({});',
  'layers/blog/pages/blog.vue': '<template><p /></template>',
  'server/middleware/log.ts': handler,
  'server/api/users/index.post.ts': `function checkKey() {}
    function create() {}
    export default defineEventHandler({ onRequest: [checkKey], handler: create });`,
  'server/api/users/[id].ts': handler,
  'server/api/users/[id].delete.ts': handler,
  'server/routes/feed.xml.get.ts': handler,
  'server/utils/db.ts': handler,
});

const routes = routesOf({
  ...next,
  ...svelte,
  ...remix,
  ...router,
  ...browser,
  ...nuxt,
  'kit/package.json': manifest('ui-kit', { next: '*' }, 'peerDependencies'),
  'kit/pages/gallery.tsx': page('Gallery'),
  'site/package.json': JSON.stringify({ dependencies: { next: '^16' }, scripts: { build: 'docusaurus build' } }),
  'site/src/pages/index.tsx': page('Welcome'),
  'plain/package.json': manifest('plain', { react: '^19' }),
  'plain/app/about/page.tsx': page('About'),
  'plain/app/routes/home.tsx': page('Home'),
  'plain/server/api/users.ts': handler,
});
const picked = async (request: string) => (await routes.serving(request))?.name;
const places = async (request: string) => (await routes.serving(request)).steps.map((step) => step.file);
const callersOf = async (symbol: string, depth = 1) => (await routes.trigpoint.ask('trace', { symbol, depth })).text;

test('the name of a folder alone makes no route', async () => {
  for (const path of ['plain', 'kit', 'site']) {
    expect((await routes.trigpoint.ask('find', { kind: 'function', path })).total).toBeGreaterThan(0);
    expect(await routes.list(path)).toEqual([]);
  }
});

describe('Next.js', () => {
  test('lists the routes of both routers and of the configuration', async () => {
    expect(await routes.list('next')).toEqual([
      'ALL /n/api/hook',
      'ALL /n/cart',
      'ALL /n/old/:slug',
      'ALL /n/people/:id',
      'GET /n/api/users/[id]',
      'GET /n/api/users/me',
      'GET /n/blog/[...rest]',
      'GET /n/blog/[slug]',
      'GET /n/cart',
      'GET /n/docs/[[...path]]',
      'GET /n/legacy',
      'GET /n/sitemap.xml',
      'PATCH /n/api/users/[id]',
    ]);
  });

  test('picks the most specific path, whatever the method', async () => {
    expect(await picked('GET /n/blog/a')).toBe('GET /n/blog/[slug]');
    expect(await picked('GET /n/blog/a/b')).toBe('GET /n/blog/[...rest]');
    expect(await picked('GET /n/docs')).toBe('GET /n/docs/[[...path]]');
    expect(await picked('PATCH /n/api/users/7')).toBe('PATCH /n/api/users/[id]');
    expect(await picked('PATCH /n/api/users/me')).toBeUndefined();
  });

  test('runs the proxy where its matcher says', async () => {
    expect(await routes.labels('GET /n/docs/a')).toEqual(['proxy', 'Root', 'Docs']);
    expect(await routes.labels('GET /n/docs/a.png')).toEqual(['Root', 'Docs']);
    expect(await routes.labels('POST /n/api/hook')).toEqual(['hook']);
    expect(await routes.labels('GET /n/legacy')).toEqual(['proxy', 'getServerSideProps', 'App', 'Legacy']);
  });

  test('follows redirects and rewrites', async () => {
    expect(await routes.labels('GET /n/old/a')).toEqual(['/blog/:slug']);
    expect(await routes.labels('GET /n/cart')).toEqual(['/beta?', 'proxy', 'Root', 'Shop', 'Summary', 'Cart']);
    expect(await routes.labels('GET /n/people/7')).toEqual(['proxy', '/api/users/:id', 'withAuth', 'GET']);
  });

  test('links a request through the route to what its handler calls', async () => {
    expect(await callersOf('loadUser', 3)).toMatch(/GET \/n\/api\/users\/\[id\][^]*getUser/);
  });
});

describe('SvelteKit', () => {
  test('lists pages, actions and endpoints', async () => {
    expect(await routes.list('svelte')).toEqual([
      'ALL /s/files/[...path]',
      'GET /s/[[lang]]/about',
      'GET /s/[name]',
      'GET /s/embed',
      'GET /s/files/[...path]',
      'GET /s/items/[id=integer]',
      'GET /s/items/[kind=fruit]',
      'GET /s/items/[slug]',
      'GET /s/login',
      'GET /s/tags/[other]',
      'GET /s/tags/[tag=known]',
      'POST /s/login',
    ]);
  });

  test.each([
    ['GET /s/about', 'GET /s/[[lang]]/about'],
    ['GET /s/files', 'GET /s/files/[...path]'],
    ['PUT /s/files/a/b', 'ALL /s/files/[...path]'],
    ['GET /s/items/7', 'GET /s/items/[id=integer]'],
    ['GET /s/items/pear', 'GET /s/items/[kind=fruit]'],
    ['GET /s/items/chair', 'GET /s/items/[slug]'],
  ])('%s goes to %s', async (request, route) => expect(await picked(request)).toBe(route));

  test('shows both routes where a matcher cannot be read', async () => {
    const { text } = await routes.trigpoint.ask('show', { symbols: ['GET /s/tags/new'] });
    expect(text).toMatch(/\[tag=known\][^]*matcher known[^]*\[other\]/);
  });

  test('runs hooks, then the loads of the layouts that a page keeps', async () => {
    expect(await routes.labels('GET /s/items/chair')).toEqual(['log', 'auth', 'GET']);
    expect((await places('GET /s/login')).slice(2).map((file) => file.replace('svelte/src/routes/', ''))).toEqual([
      '+layout.server.ts',
      '(app)/+layout.ts',
      '(app)/login/+page.server.ts',
      '(app)/login/+page.svelte',
    ]);
    const embedded = await places('GET /s/embed');
    expect(embedded.at(-1)).toContain('embed/+page');
    expect(embedded).not.toContain('svelte/src/routes/(app)/+layout.ts');
  });

  test('picks an action by the query', async () => {
    expect(await routes.labels('POST /s/login?/register')).toEqual(['log', 'auth', 'actions.register']);
    expect(await routes.labels('POST /s/login')).toEqual(['log', 'auth', 'actions.signIn?', 'actions.register?']);
  });
});

describe('Remix and React Router', () => {
  test('reads flat file routes', async () => {
    expect(await routes.list('remix')).toEqual([
      'GET /x',
      'GET /x/*',
      'GET /x/:lang?/about',
      'GET /x/login',
      'GET /x/notes',
      'GET /x/notes/:id',
      'GET /x/notes/feed.xml',
      'GET /x/notes/new',
      'POST /x/login',
    ]);
  });

  test('runs the parents of a page, but not those of a resource', async () => {
    expect(await routes.labels('GET /x/notes/7')).toEqual(['loader', 'App', 'Notes', 'Note']);
    expect(await routes.labels('GET /x/notes')).toEqual(['loader', 'App', 'Notes', 'NoNote']);
    expect(await routes.labels('GET /x/notes/new')).toEqual(['App', 'NewNote']);
    expect(await places('GET /x/notes/feed.xml')).toEqual(['remix/app/routes/notes.feed[.]xml.ts']);
    expect(await routes.labels('GET /x/de/about')).toEqual(['App', 'About']);
    expect(await routes.labels('GET /x/a/b/c')).toEqual(['App', 'Missing']);
  });

  test('reads routes.ts, with middleware from the root down', async () => {
    expect(await routes.list('router')).toEqual([
      'GET /r',
      'GET /r/admin/users/:id',
      'GET /r/debug',
      'GET /r/more/help',
      'POST /r/admin/users/:id',
    ]);
    expect(await routes.labels('DELETE /r/admin/users/7')).toEqual(['timing', 'requireAdmin', 'action']);
    expect(await routes.labels('GET /r/debug')).toEqual(['timing', 'App', 'Home?']);
  });

  test('reads a router in the browser, which no request reaches', async () => {
    expect(await routes.labels('GET /b/teams/1')).toEqual(['loadTeam', 'Shell', 'Team']);
    expect(await callersOf('GET /b/teams/:id')).toContain('No references');
  });
});

describe('Nuxt', () => {
  test('lists pages, server routes and redirects, those of layers too', async () => {
    expect(await routes.list('nuxt')).toEqual([
      'ALL /u/api/users/[id]',
      'ALL /u/old/**',
      'DELETE /u/api/users/[id]',
      'GET /u/[...rest]',
      'GET /u/[[lang]]/about',
      'GET /u/blog',
      'GET /u/feed.xml',
      'GET /u/users',
      'GET /u/users/[id]',
      'POST /u/api/users',
    ]);
  });

  test.each([
    ['DELETE /u/api/users/7', 'DELETE /u/api/users/[id]'],
    ['PUT /u/api/users/7', 'ALL /u/api/users/[id]'],
    ['GET /u/about', 'GET /u/[[lang]]/about'],
    ['GET /u/a/b', 'GET /u/[...rest]'],
    ['GET /u/old/a/b', 'ALL /u/old/**'],
  ])('%s goes to %s', async (request, route) => expect(await picked(request)).toBe(route));

  test('runs server middleware, then global route middleware, then what a page and its parents ask for', async () => {
    expect(await routes.labels('POST /u/api/users')).toEqual(['log', 'checkKey', 'create']);
    expect(await routes.labels('GET /u/users/7')).toEqual([
      'log',
      '01.track.global',
      'admin-only',
      'Wide',
      'Users',
      '[id]',
    ]);
  });
});

test('routes follow files that come and go', async () => {
  routes.repository.write({ 'next/src/app/blog/new/page.tsx': page('Draft'), 'plain/next.config.js': '' });
  expect(await picked('GET /n/blog/new')).toBe('GET /n/blog/new');
  expect(await routes.list('plain')).toEqual(['GET /about']);
});
