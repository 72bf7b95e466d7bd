import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, it, vi } from 'vitest';
import { listen } from '../kafka/testing/proxy.ts';
import { httpRequest } from './http.ts';
import { startSocksDouble } from './testing/socks-double.ts';

const send = (request, signal = new AbortController().signal) => httpRequest(request, signal);
const echo = () =>
  listen(
    createServer(async (request, response) => {
      response.end([request.method, request.headers.host, request.url, await text(request)].join(' '));
    }),
  );

it('leaves the name to the proxy', async () => {
  const socks = await startSocksDouble({ 'registry.invalid:80': (await echo()).address });
  const request = { url: 'http://registry.invalid/a?b', method: 'POST', body: 'é', proxy: { address: socks.address } };
  expect(String((await send(request)).body)).toBe('POST registry.invalid /a?b é');
});

it('returns a redirect without following it', async () => {
  const { address } = await listen(createServer((_, response) => response.writeHead(307, { location: '/b' }).end()));
  expect(await send({ url: `http://${address}` })).toMatchObject({ status: 307, headers: { location: '/b' } });
});

it('refuses a reply that is too large, or cut short', async () => {
  const large = await listen(createServer((_, response) => response.end(Buffer.alloc(65 * 2 ** 20))));
  await expect(send({ url: `http://${large.address}` })).rejects.toMatchObject({ code: 'LIMIT' });
  const cut = await listen(createServer((_, response) => response.write('{', () => response.destroy())));
  await expect(send({ url: `http://${cut.address}` })).rejects.toThrow('closed the connection');
});

it('explains https to a plain port', async () => {
  await expect(send({ url: `https://${(await echo()).address}` })).rejects.toThrow('does not speak TLS');
});

it('stops and frees its socket when aborted', async () => {
  const server = await listen(createServer(() => {}));
  const controller = new AbortController();
  const sending = send({ url: `http://${server.address}` }, controller.signal);
  await vi.waitFor(() => expect(server.sockets.size).toBe(1));
  controller.abort();
  await expect(sending).rejects.toBe(controller.signal.reason);
  await vi.waitFor(() => expect(server.sockets.size).toBe(0));
});

it.each([
  ['no password', {}, undefined, 'proxy', /needs a user name and password/],
  ['a wrong password', { username: 'me' }, 'mistyped', 'proxy', /refused the user name or password/],
  ['an unknown host', { username: 'me' }, 'pass', 'connect', /could not reach a\.invalid:80: the host is unknown/],
])('explains a proxy given %s', async (_, login, proxyPassword, step, message) => {
  const { address } = await startSocksDouble({}, ['me', 'pass']);
  await expect(send({ url: 'http://a.invalid', proxy: { address, ...login }, proxyPassword })).rejects.toMatchObject({
    step,
    message: expect.stringMatching(message),
    cause: undefined,
  });
});

it('explains a proxy that is none, or is not running', async () => {
  const server = await listen(createTcpServer((socket) => socket.once('data', () => socket.write('HTTP/1.1 400'))));
  const request = { url: 'http://a.invalid', proxy: { address: server.address } };
  await expect(send(request)).rejects.toThrow('does not speak SOCKS5');
  server.stop();
  await expect(send(request)).rejects.toThrow(/Could not reach the proxy\. .* refused the connection/);
});
