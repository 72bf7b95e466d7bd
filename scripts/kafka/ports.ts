import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { SetupError } from '../commands.ts';

export const LOOPBACK = '127.0.0.1';

const given = new Set<number>();

/** Checks that `port` is free on the loopback address, or with none finds one that is, and that it has not given before. */
export async function freePort(port = 0): Promise<number> {
  const server = createServer().listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: Error) => {
    throw new SetupError(`Cannot use port ${port} (${error.message}). Choose another with --port.`);
  });
  const found = (server.address() as AddressInfo).port;
  await once(server.close(), 'close');
  if (port === 0 && given.has(found)) return freePort();
  given.add(found);
  return found;
}

export function freePorts(count: number): Promise<number[]> {
  return Promise.all(Array.from({ length: count }, () => freePort()));
}
