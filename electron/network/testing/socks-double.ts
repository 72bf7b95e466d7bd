import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { listen } from '../../kafka/testing/proxy.ts';

const [NO_AUTH, PASSWORD, NO_METHOD] = [0, 2, 0xff];
const [SUCCEEDED, HOST_UNREACHABLE] = [0, 4];
const IPV4 = 1;

/** A double of a SOCKS5 proxy. It leads only where `routes` say: from the HOST:PORT asked for to a local one. */
export async function startSocksDouble(routes: Record<string, string>, login?: [username: string, password: string]) {
  const carried: Buffer[] = [];

  async function serve(client: Socket) {
    // Each step of the handshake is small, and sent whole.
    const next = async (): Promise<Buffer> => (await once(client, 'data'))[0];
    const method = login ? PASSWORD : NO_AUTH;
    if (!(await next()).subarray(2).includes(method)) return client.end(Buffer.of(5, NO_METHOD));
    client.write(Buffer.of(5, method));
    if (login) {
      const fields = login.flatMap((field) => [Buffer.byteLength(field), ...Buffer.from(field)]);
      if (!(await next()).equals(Buffer.of(1, ...fields))) return client.end(Buffer.of(1, 1));
      client.write(Buffer.of(1, 0));
    }

    const request = await next();
    const host = request[3] === IPV4 ? request.subarray(4, 8).join('.') : request.subarray(5, -2).toString();
    const target = `${host}:${request.readUInt16BE(request.length - 2)}`;
    const reply = (status: number) => Buffer.of(5, status, 0, IPV4, 0, 0, 0, 0, 0, 0);
    const port = routes[target]?.split(':')[1];
    if (!port) return client.end(reply(HOST_UNREACHABLE));
    const server = connect({ host: '127.0.0.1', port: Number(port), noDelay: true }).on('error', () =>
      client.destroy(),
    );
    client.on('close', () => server.destroy()).write(reply(SUCCEEDED));
    client.on('data', (bytes) => carried.push(bytes));
    return client.pipe(server).pipe(client);
  }

  const server = createServer({ noDelay: true }, (client) => serve(client).catch(() => client.destroy()));
  return { ...(await listen(server)), sent: () => Buffer.concat(carried).toString() };
}
