import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';

const API_VERSIONS = 18;
/** Fetch, ListOffsets and Metadata, each with its highest version. Only the last is served. */
const OFFERED = [
  [1, 11],
  [2, 3],
  [3, 6],
];
const TOPIC_AUTHORIZATION_FAILED = 29;

export interface ListedTopic {
  readonly name: string;
  readonly forbidden?: boolean;
}

function int(bytes: number, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeIntBE(value, 0, bytes);
  return buffer;
}
const text = (value: string): Buffer => Buffer.concat([int(2, value.length), Buffer.from(value)]);
const list = (items: Buffer[][]): Buffer => Buffer.concat([int(4, items.length), ...items.flat()]);

function metadata(port: number, topics: readonly ListedTopic[]): Buffer {
  const [node, nodes] = [int(4, 1), list([[int(4, 1)]])];
  const partitions = list([0, 1, 2].map((partition) => [int(2, 0), int(4, partition), node, nodes, nodes, list([])]));
  return Buffer.concat([
    int(4, 0),
    list([[node, text('127.0.0.1'), int(4, port), int(2, -1)]]),
    text('double'),
    node,
    list(
      topics.map(({ name, forbidden }) => [
        int(2, forbidden ? TOPIC_AUTHORIZATION_FAILED : 0),
        text(name),
        int(1, 0),
        forbidden ? list([]) : partitions,
      ]),
    ),
  ]);
}

/** A double of a broker that only lists topics: a real one takes minutes to create thousands. */
export async function startMetadataDouble(topics: readonly ListedTopic[]): Promise<{ address: string; close(): void }> {
  const sockets: Socket[] = [];
  const server = createServer((socket) => {
    sockets.push(socket);
    let pending = Buffer.alloc(0);
    socket
      .on('error', () => {})
      .on('data', (chunk: Buffer) => {
        pending = Buffer.concat([pending, chunk]);
        while (pending.length >= 4 && pending.length >= 4 + pending.readInt32BE()) {
          const body = pending.readInt16BE(4) === API_VERSIONS ? versions : listing;
          socket.write(Buffer.concat([int(4, body.length + 4), pending.subarray(8, 12), body]));
          pending = pending.subarray(4 + pending.readInt32BE());
        }
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const versions = Buffer.concat([
    int(2, 0),
    list(OFFERED.map(([key = 0, max = 0]) => [int(2, key), int(2, 0), int(2, max)])),
  ]);
  const listing = metadata(port, topics);
  return {
    address: `127.0.0.1:${port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
