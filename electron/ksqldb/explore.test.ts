import { expect, it, vi } from 'vitest';
import { readCatalog, readQuery } from './explore.ts';

it('lists the sources, in order, of a server that keeps its topics to itself', async () => {
  const catalog = await readCatalog({
    sources: async () => [{ name: 'S10' }, { name: 'S9' }],
    topics: () => Promise.reject(new Error('Denied.')),
    queries: async () => [],
  });
  expect(catalog).toMatchObject({
    sources: [{ name: 'S9' }, { name: 'S10' }],
    failures: { topics: { message: 'Denied.' } },
  });
});

it("gives a query its own lag, and not that of its sink's other writers", async () => {
  const queries = ['Q_1', 'Q_11', 'INSERTQ_1'].map((id) => ({ id, kind: 'persistent', sinks: ['S'] }));
  const lag = queries.map(({ id }) => ({ group: `_confluent-ksql-default_query_${id}` }));
  const server = {
    queries: async () => queries,
    explain: vi.fn(),
    describe: async () => ({ lag, writeQueries: queries }),
  };
  expect((await readQuery(server, 'Q_1')).lag).toEqual([lag[0]]);
  expect(await readQuery(server, 'Q_2')).toBeNull();
});
