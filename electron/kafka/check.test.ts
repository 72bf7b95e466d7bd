import dns from 'node:dns';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { afterEach, expect, it, vi } from 'vitest';
import { checkKafka } from './check.ts';
import { listen } from './testing/proxy.ts';
import { readAll } from './testing/reading.ts';

afterEach(() => void vi.restoreAllMocks());

const check = (bootstrap: string, signal = new AbortController().signal) =>
  checkKafka({ kind: 'kafka', bootstrap }, signal);
const answering = (hex: string) =>
  createServer((socket) => socket.once('data', () => socket.write(Buffer.from(hex, 'hex'))));

async function expectFailure(bootstrap: string, code: string, message: RegExp) {
  const error = { code, message: expect.stringMatching(message), hint: expect.any(String) };
  await Promise.all([
    expect(check(bootstrap)).resolves.toMatchObject({ kind: 'failed', error }),
    expect(readAll('orders', { bootstrap, to: { kind: 'live' } })).rejects.toMatchObject(error),
  ]);
}

it.each([
  ['an HTTP server', () => createHttpServer(), /is an HTTP server/],
  ['a server that speaks first', () => createServer((socket) => socket.write('SSH-2.0\r\n')), /not Kafka's/],
  ['an empty frame', () => answering('00000000'), /not Kafka's/],
  ['a frame that stops short', () => answering('0000000a0000000000007fffffff'), /not Kafka's/],
  ['a server that hangs up', () => createServer((socket) => socket.destroy()), /closed the connection/],
  ['a silent server', () => createServer((socket) => socket.resume()), /did not answer within 5 seconds/],
])('explains %s', async (_, server, message) => {
  await expectFailure((await listen(server())).address, 'UNREACHABLE', message);
});

it('explains a TLS alert', async () => {
  await expectFailure((await listen(answering('15030300020250'))).address, 'TLS', /expects TLS/);
});

it('explains a server that has no Fetch, such as a controller', async () => {
  await expectFailure((await listen(answering('0000000a00000000000000000000'))).address, 'UNSUPPORTED', /cannot serve/);
});

it('explains a refused connection', async () => {
  const server = await listen(createServer());
  server.stop();
  await expectFailure(server.address, 'UNREACHABLE', /127\.0\.0\.1:\d+ refused the connection/);
});

it('explains an unknown host', async () => {
  const notFound = Object.assign(new Error('not found'), { code: 'ENOTFOUND', syscall: 'getaddrinfo' });
  vi.spyOn(dns, 'lookup').mockImplementation((...args) => process.nextTick(args.at(-1), notFound));
  await expectFailure('kafka.invalid', 'UNREACHABLE', /"kafka.invalid" was not found/);
  expect((await check('kafka.invalid')).servers).toMatchObject([{ passed: [], failure: { step: 'lookup' } }]);
});

it('explains a malformed address', () => expectFailure('a:b', 'INVALID_ADDRESS', /"a:b" is not a broker address/));

it('checks the registry whether or not the cluster answers', async () => {
  const registry = await listen(createHttpServer((_, response) => response.end('[]')));
  const serversWith = async (url: string) =>
    (await checkKafka({ kind: 'kafka', bootstrap: 'a:b', registry: { url } }, new AbortController().signal)).servers;
  expect(await serversWith(`http://me:hunter2@${registry.address}`)).toMatchObject([
    { name: 'Bootstrap', failure: { step: 'settings' } },
    { name: 'Schema Registry', address: `http://${registry.address}`, passed: ['connect', 'subjects'] },
  ]);
  const [, secured] = await serversWith(`https://${registry.address}`);
  expect(secured).toMatchObject({ passed: ['connect'], failure: { step: 'tls' } });
});

it('stops and frees its socket when aborted', async () => {
  const server = await listen(createServer((socket) => socket.resume()));
  const controller = new AbortController();
  const checking = check(server.address, controller.signal);
  await vi.waitFor(() => expect(server.sockets.size).toBe(1));
  controller.abort();
  await expect(checking).rejects.toBe(controller.signal.reason);
  await vi.waitFor(() => expect(server.sockets.size).toBe(0));
});
