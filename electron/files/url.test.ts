import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { issueCertificate } from '../../scripts/kafka/certificates.ts';
import { NONE_PAUSED } from '../sources/source.ts';
import { recordsIn } from '../sources/testing/records.ts';
import { readAll, start } from './testing/reading.ts';

describe('a URL', () => {
  async function serve(handle, server = createServer()) {
    await new Promise((resolve) => server.on('request', handle).listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close().closeAllConnections());
    return `127.0.0.1:${server.address().port}`;
  }

  it('is read through redirects, which take its credentials to no other server', async () => {
    const seen = [];
    const other = await serve(({ headers }, response) => {
      seen.push(headers.authorization);
      response.end(gzipSync('a;b\n1;2\n'));
    });
    const host = await serve(({ headers }, response) => {
      seen.push(headers.authorization);
      response.writeHead(302, { location: `http://${other}/x` }).end();
    });
    expect((await readAll(`http://me:p%40ss@${host}/v@2/t.csv.gz`)).values).toEqual(['{"a":1,"b":2}']);
    expect(seen).toEqual([`Basic ${btoa('me:p@ss')}`, undefined]);
  });

  it.each([
    ['404 Not Found for t.ndjson', (response) => response.writeHead(404).end()],
    ['limit on redirects', (response) => response.writeHead(301, { location: '/t?token=secret' }).end()],
    ['sent a web page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>')],
    [
      'broke off after 8 bytes',
      (response) => response.writeHead(200, { 'content-length': 99 }).write('{"a":1}\n', () => response.destroy()),
    ],
  ])('fails with "%s", and shows no secret', async (message, answer) => {
    const host = await serve((_, response) => answer(response));
    const error = await readAll(`http://me:secret@${host}/t.ndjson?token=secret`).catch((failure) => failure);
    expect(error.message).toContain(message);
    expect(error.message + error.hint).not.toContain('secret');
  });

  it('is refused where its certificate is not trusted', async () => {
    const { certificate: cert, key } = issueCertificate('localhost', { hosts: ['127.0.0.1'] });
    const host = await serve((_, response) => response.end('{}'), createTlsServer({ cert, key }));
    await expect(readAll(`https://${host}/t.json`)).rejects.toMatchObject({ code: 'TLS' });
  });

  it('shows its progress, and hangs up when it is closed', async () => {
    let hungUp;
    const host = await serve((_, response) => {
      hungUp = new Promise((resolve) => response.on('close', () => resolve(true)));
      response.writeHead(200, { 'content-length': 16 }).write('{"a":1}\n');
    });
    const { read, source } = await start(`http://${host}/t.ndjson`);
    while (recordsIn(await read.poll(NONE_PAUSED)).length === 0);
    expect(read.fraction()).toBe(0.5);
    await source.close();
    expect(await hungUp).toBe(true);
  });
});
