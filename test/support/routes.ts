import { afterAll, beforeAll } from 'vitest';
import { open } from '../../dist/index.js';
import { ScratchRepository } from './repository.js';

/** Opens one repository for all tests of a suite, and asks it about its routes. */
export function routesOf(files: Record<string, string>) {
  const fixture = {
    repository: undefined as ScratchRepository,
    trigpoint: undefined,

    async list(path?: string) {
      const { items } = await fixture.trigpoint.ask('find', { query: '', kind: 'route', path });
      return items.map((item) => item.name).sort();
    },

    /** The route that serves a request, and its steps. */
    async serving(request: string) {
      const { items } = await fixture.trigpoint.ask('show', { symbols: [request] });
      return items.find((item) => item.kind === 'route');
    },

    async labels(request: string) {
      return (await fixture.serving(request))?.steps.map((step) => step.label + (step.conditional ? '?' : ''));
    },
  };
  beforeAll(async () => {
    const { root, cacheFolder } = (fixture.repository = new ScratchRepository(files, { git: false }));
    fixture.trigpoint = await open({ root, cacheFolder, compiler: false });
  });
  afterAll(async () => {
    await fixture.trigpoint.close();
    fixture.repository.dispose();
  });
  return fixture;
}
