import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import { type KurrentDoubleOptions, startKurrentDouble } from '../../../e2e/doubles/kurrent.ts';
import type { KurrentAccess } from '../../../shared/kurrent-settings.ts';
import { parseConnectionString } from '../../../shared/kurrent-string.ts';
import { openKurrent } from '../open.ts';

export function accessOf(connectionString: string): KurrentAccess {
  const { settings, secrets } = parseConnectionString(connectionString);
  return { ...settings, secrets };
}

/** Closed when the test ends. */
export function clientOf(access: KurrentAccess) {
  const client = openKurrent(access);
  onTestFinished(() => client.close());
  return client;
}

/** A double and a client of it, until the test ends. */
export async function connected(options?: KurrentDoubleOptions) {
  const double = await startKurrentDouble(options);
  onTestFinished(() => double.stop());
  const access = accessOf(double.connectionString);
  return { double, access, client: clientOf(access) };
}

/** The address of a plain TCP server, which lasts until the test ends. */
export async function rawServer(serve: (socket: Socket) => void) {
  const sockets: Socket[] = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    serve(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
