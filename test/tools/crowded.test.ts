import { expect, it, onTestFinished } from 'vitest';
import { open } from '../../dist/index.js';
import { repository } from '../support/repository.js';

it('finds by the words of a doc within a kind or path, however many others fit better', async () => {
  const crowd = Array.from({ length: 700 }, (_, index) => `/** Refund. */\nexport function f${index}() {}`);
  const repo = repository({
    'crowd.ts': crowd.join('\n'),
    'far/till.ts': '/** Among much else that it does all day long, it may give a refund. */\nexport class Till {}',
  });
  const trigpoint = await open({ root: repo.root, cacheFolder: repo.cacheFolder, compiler: false });
  onTestFinished(() => trigpoint.close());
  for (const filter of [{ kind: 'class' }, { path: 'far' }] as const) {
    expect((await trigpoint.ask('find', { query: 'refund', ...filter })).items).toMatchObject([{ name: 'Till' }]);
  }
});
