import { once, setMaxListeners } from 'node:events';
import { createServer as createHttp1Server, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createHttp2Server, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createServer as createTlsServer, type TlsOptions } from 'node:tls';

export type Request = IncomingMessage | Http2ServerRequest;
export type Response = ServerResponse | Http2ServerResponse;

export interface Connection {
  readonly closed: AbortSignal;
  /** Closes the socket behind what has been written, with no word from HTTP. */
  cut(): void;
}

interface Listener {
  readonly url: string;
  stop(): Promise<void>;
  restart(): Promise<void>;
}

const HTTP2_PREFACE = 'PRI';
/** With more than this waiting to be read, Node refuses a connection's other calls. Its default is less than one large event. */
const SESSION_MEGABYTES = 1024;

/** Serves HTTP/1.1 and HTTP/2 on one port: by prior knowledge in clear text, and by ALPN under TLS. */
export async function listen(
  { port: wanted = 0, tls, http2 = true }: { port?: number; tls?: TlsOptions; http2?: boolean },
  answer: (request: Request, response: Response, connection: Connection) => Promise<void>,
): Promise<Listener> {
  const sockets = new Set<Socket>();
  // HTTP/2 hides a request's socket, but tells its port.
  const connections = new Map<number | undefined, Connection>();
  const onRequest = (request: Request, response: Response): void => {
    const connection = connections.get(request.socket.remotePort);
    if (connection) void answer(request, response, connection);
  };
  const servers = {
    1: createHttp1Server(onRequest),
    2: createHttp2Server({ maxSessionMemory: SESSION_MEGABYTES }, onRequest),
  };

  function serve(socket: Socket, version: 1 | 2): void {
    const { remotePort } = socket;
    const closing = new AbortController();
    setMaxListeners(0, closing.signal);
    connections.set(remotePort, { closed: closing.signal, cut: () => socket.end() });
    socket.once('close', () => {
      connections.delete(remotePort);
      closing.abort();
    });
    servers[version].emit('connection', socket);
    if (version === 1) socket.resume();
  }

  function sniff(socket: Socket): void {
    socket.once('data', (first) => {
      socket.pause().unshift(first);
      serve(socket, http2 && first.toString('latin1', 0, HTTP2_PREFACE.length) === HTTP2_PREFACE ? 2 : 1);
    });
  }

  const server = tls
    ? createTlsServer({ ...tls, ALPNProtocols: http2 ? ['h2', 'http/1.1'] : undefined }, (socket) =>
        serve(socket, socket.alpnProtocol === 'h2' ? 2 : 1),
      )
    : createServer(sniff);
  server.on('connection', (socket: Socket) => {
    sockets.add(socket.setNoDelay());
    socket.on('error', () => socket.destroy()).once('close', () => sockets.delete(socket));
  });
  const bind = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
  await bind(wanted);
  const { port } = server.address() as AddressInfo;

  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    async stop() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
    },
    async restart() {
      if (!server.listening) await bind(port);
    },
  };
}
