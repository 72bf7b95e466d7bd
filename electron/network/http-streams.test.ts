import { createServer } from 'node:http2';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { listen } from '../kafka/testing/proxy.ts';
import { testSignal } from '../registry/testing/double.ts';
import { HttpStreams, STREAM_PATIENCE_MILLIS } from './http-streams.ts';
import { silenceClock } from './testing/faulty-proxy.ts';

it('keeps a quiet reply whose server has sent a graceful GOAWAY, and still answers probes', async () => {
  const clock = silenceClock();
  let reply;
  let probes = 0;
  const server = createServer().on('stream', (stream, headers) => {
    stream.on('error', () => {}).respond({ ':status': 200 });
    if (headers[':path'] === '/query') {
      reply = stream;
      stream.session.goaway();
    } else stream.end(String(++probes));
  });
  const { address } = await listen(server);
  const [url, probe] = ['query', 'info'].map((path) => new URL(`http://${address}/${path}`));
  const request = { url, probe, method: 'GET', patience: { millis: STREAM_PATIENCE_MILLIS } };
  let outcome;
  const reading = text((await new HttpStreams().open(request, testSignal())).body).catch((error) => (outcome = error));
  await clock.tickUntil(() => outcome || probes > 10);
  expect(outcome).toBeUndefined();
  reply.end('row');
  expect(await reading).toBe('row');
});
