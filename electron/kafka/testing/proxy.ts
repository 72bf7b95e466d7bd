import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import { BROKER } from './reading.ts';

export const FETCH = 1;
export const METADATA = 3;
const API_VERSIONS = 18;
/** As Kafka 2.3 speaks: no topic has an id, and a reply's fields lie at fixed distances from a topic's name. */
export const WITHOUT_IDS = { [FETCH]: 11, [METADATA]: 6 };

/** Serves on a free loopback port until the test ends, or `stop`. */
export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => {});
  });
  const dropAll = () => {
    for (const socket of sockets) socket.destroy();
  };
  const stop = () => {
    server.close();
    dropAll();
  };
  onTestFinished(stop);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { port, address: `127.0.0.1:${port}`, sockets, dropAll, stop };
}

function hostAndPort(host: string, port: number): Buffer {
  return Buffer.concat([Buffer.from(host), Buffer.from([0, 0, port >> 8, port & 0xff])]);
}

/**
 * Stands before the test broker and has it advertise the proxy, so that every reply can be watched, changed or cut.
 * `highest` lowers the versions that it offers, by API key.
 */
export async function startProxy(highest: Readonly<Record<number, number>> = {}) {
  const [host, port] = BROKER.split(':') as [string, string];
  const listener = await listen(createServer({ noDelay: true }, (client) => relay(client)));
  const proxy = {
    ...listener,
    advertisedPort: listener.port,
    /** While set, new connections are dropped. */
    down: false,
    fetchedBytes: 0,
    /** May change a whole reply in place. A number cuts the connection after that many of its bytes. */
    onReply: (_apiKey: number, _frame: Buffer): number | undefined => undefined,
  };

  function relay(client: Socket) {
    if (proxy.down) return void client.destroy();
    const broker = connect({ host, port: Number(port), noDelay: true }).on('error', () => {});
    let apiKey = -1;
    let received = Buffer.alloc(0);
    client.on('close', () => broker.destroy());
    broker.on('close', () => client.end());
    // Requests are small, and sent one at a time.
    client.on('data', (request) => {
      apiKey = request.readInt16BE(4);
      broker.write(request);
    });
    broker.on('data', (bytes) => {
      received = Buffer.concat([received, bytes]);
      if (received.length < 4 || received.length < 4 + received.readInt32BE(0)) return;
      const frame = received;
      received = Buffer.alloc(0);
      if (apiKey === FETCH) proxy.fetchedBytes += frame.length;
      for (let at = 14; apiKey === API_VERSIONS && at < frame.length; at += 6) {
        const version = highest[frame.readInt16BE(at)];
        if (version !== undefined) frame.writeInt16BE(version, at + 4);
      }
      if (apiKey === METADATA) {
        hostAndPort(host, proxy.advertisedPort).copy(frame, frame.indexOf(hostAndPort(host, Number(port))));
      }
      const cut = proxy.onReply(apiKey, frame);
      if (cut === undefined) client.write(frame);
      else client.end(frame.subarray(0, cut));
    });
  }
  return proxy;
}
