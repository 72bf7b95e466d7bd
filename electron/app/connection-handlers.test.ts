import { expect, it, vi } from 'vitest';
import { connectionHandlers } from './connection-handlers.ts';

vi.mock('electron', () => ({}));

const EARLIER = { kind: 'kafka', id: 'p', name: 'Production', bootstrap: 'localhost:9092' };

it.each([
  ['keeps', 'a colour', { colour: 'red', tls: undefined }, {}],
  ['drops', 'a colour and an address', { colour: 'red', bootstrap: 'localhost:9093' }, {}],
  ['drops', 'a colour and a password', { colour: 'red' }, { sasl: 'another' }],
])("%s a connection's snapshots when it is given %s", async (outcome, _, change, secrets) => {
  const dropOf = vi.fn();
  const handlers = connectionHandlers({
    window: { webContents: { on: () => {} } },
    connections: { all: [EARLIER], save: async ({ connection }) => connection },
    writes: { set: () => {} },
    snapshots: { dropOf },
  });
  await handlers['connection.save']({ connection: { ...EARLIER, ...change }, secrets });
  expect(dropOf).toHaveBeenCalledTimes(outcome === 'drops' ? 1 : 0);
});
