import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { SetupError } from '../commands.ts';

export const LOOPBACK = '127.0.0.1';

/** Checks that `port` is free on the loopback address, or with none finds one that is. */
export async function freePort(port = 0): Promise<number> {
  const server = createServer().listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: Error) => {
    throw new SetupError(`Cannot use port ${port} (${error.message}). Choose another with --port.`);
  });
  const found = (server.address() as AddressInfo).port;
  await once(server.close(), 'close');
  return found;
}

/** All are held at once, so that no two are the same. */
export function freePorts(count: number): Promise<number[]> {
  return Promise.all(Array.from({ length: count }, () => freePort()));
}
