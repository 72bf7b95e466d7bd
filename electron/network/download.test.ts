import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { listen } from '../kafka/testing/proxy.ts';
import { testSignal } from '../registry/testing/double.ts';
import { download } from './download.ts';
import { faultyProxy, silenceClock, until } from './testing/faulty-proxy.ts';

const FILE = randomBytes(100_000);
const TAGGED = { etag: '"1"' };

/** `headers` are those of each reply in turn, and the last go on. */
async function serve(headers, { ranges = true, most = FILE.length, shift = 0 } = {}) {
  const asked = [];
  const server = createServer((request, response) => {
    const own = headers[asked.push(request.headers) - 1] ?? headers.at(-1);
    const from = ranges && /\d+/.exec(request.headers.range ?? '');
    if (!from) return response.writeHead(200, { ...own, 'content-length': FILE.length }).end(FILE);
    const start = Number(from[0]) + shift;
    const part = FILE.subarray(start, start + most);
    const range = `bytes ${start}-${start + part.length - 1}/${FILE.length}`;
    response.writeHead(206, { ...own, 'content-range': range, 'content-length': part.length }).end(part);
  });
  const proxy = await faultyProxy((await listen(server)).address);
  return { proxy, asked, read: async () => buffer((await download(`${proxy.url}/t.csv`, testSignal())).body) };
}

it.each([
  ['by its tag', TAGGED, {}],
  ['by its date', { 'last-modified': new Date(0).toUTCString() }, {}],
  ['from a server that starts over', TAGGED, { ranges: false }],
  ['from a server that sends short ranges', TAGGED, { most: 9000 }],
  ['from a server that sends earlier bytes too', TAGGED, { shift: -100 }],
])('resumes a download %s, with each byte once', async (_, headers, manners) => {
  const { proxy, asked, read } = await serve([headers], manners);
  proxy.faults.push(...[1000, 3333, 7000].map((after) => ({ after, kind: 'cut' })));
  expect((await read()).equals(FILE)).toBe(true);
  expect([proxy.struck, asked[1]['if-range']]).toEqual([3, Object.values(headers)[0]]);
});

it('resumes after a stall, and after a reply that is not HTTP', async () => {
  const clock = silenceClock();
  const { proxy, asked, read } = await serve([TAGGED]);
  proxy.faults.push({ after: 5000, kind: 'stall' }, { after: 0, kind: 'rubbish' });
  const reading = read();
  await until(() => proxy.struck);
  await clock.tickUntil(() => asked.length > 1);
  expect((await reading).equals(FILE)).toBe(true);
});

it.each([
  ['has changed', [TAGGED, { etag: '"2"' }], 'The file has changed', 2],
  ['has a weak tag', [{ etag: 'W/"1"' }], 'closed the connection', 1],
  ['may have changed within its second', [{ 'last-modified': new Date(9e12).toUTCString() }], 'closed the conn', 1],
])('splices nothing to a file that %s', async (_, headers, cause, requests) => {
  const { proxy, asked, read } = await serve(headers);
  proxy.faults.push({ after: 1000, kind: 'cut' });
  await expect(read()).rejects.toMatchObject({ code: 'INTERRUPTED', message: expect.stringContaining(cause) });
  expect(asked).toHaveLength(requests);
});

it('takes no range that leaves a gap', async () => {
  const { proxy, read } = await serve([TAGGED], { shift: 1 });
  proxy.faults.push({ after: 1000, kind: 'cut' });
  await expect(read()).rejects.toThrow('answered 206 for the rest');
});

it('fails when a file that cannot be resumed stalls, but not while its reader does', async () => {
  const clock = silenceClock();
  const { proxy } = await serve([{}]);
  proxy.faults.push({ after: 1000, kind: 'stall' });
  const { body } = await download(`${proxy.url}/t.csv`, testSignal());
  for (let ticks = 0; ticks < 10; ticks++) await clock.tick();
  expect(proxy.sockets.size).toBe(1);
  let failure;
  buffer(body).catch((error) => (failure = error));
  await clock.tickUntil(() => failure);
  expect(failure.message).toMatch(/broke off after \d+ bytes: .* did not answer within 30 seconds/);
});
