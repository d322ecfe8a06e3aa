import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Framework } from '../framework.js';
import { routerCalls } from '../routers/observer.js';
import type { RouterFindings } from '../routers/observer.js';
import { RouterProgram } from '../routers/program.js';
import type { Router } from '../routers/router.js';
import { bySpecificity } from '../shared/path-pattern.js';
import { Server } from './server.js';

export const fastify: Framework<RouterFindings> = {
  observer: routerCalls,
  assemble(findings, { graph }) {
    const program = RouterProgram.of(findings, graph);
    const loaded = new Set<string>();
    const made = program.roots('fastify').filter((router) => !router.given);
    // A plugin that nothing is seen to register is served by a launcher such as fastify-cli, or under an unknown prefix.
    const plugins = program
      .looseParameters()
      .filter((plugin) => plugin.origin === 'fastify' || isPlugin(program, plugin.id));
    const isLauncher = (id: string): boolean => program.callsOn({ id }).some(({ method }) => method === 'register');
    const ordered = plugins.toSorted(
      (a, b) =>
        Number(isLauncher(b.id)) - Number(isLauncher(a.id)) || a.file.split('/').length - b.file.split('/').length,
    );
    const isTest = ({ file }: Router): boolean => graph.file(file)?.test ?? false;
    // Tests come last, as they register the plugin that a launcher serves.
    const roots = [...made, ...ordered].sort((a, b) => Number(isTest(a)) - Number(isTest(b)));
    const apps = roots.flatMap((root) => {
      if (loaded.has(root.id)) return [];
      const prefix = root.given && !(made.every(isTest) && isLauncher(root.id)) ? UNKNOWN_TEXT : '';
      const routes = new Server(program, loaded).routesOf(root, prefix);
      return [{ framework: 'fastify', file: root.file, routes: bySpecificity(routes) }];
    });
    return { apps };
  },
};

/** An untyped parameter is a Fastify instance if it loads Fastify's own plugins. */
function isPlugin(program: RouterProgram, id: string): boolean {
  return program
    .callsOn({ id })
    .some(
      ({ method, args: [first] }) =>
        method === 'register' && first?.is === 'handler' && /^@?fastify[/-]/.test(first.package ?? ''),
    );
}
