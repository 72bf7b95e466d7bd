import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { json } from 'node:stream/consumers';
import { listen } from '../../../kafka/testing/proxy.ts';
import type { RowStream } from '../../server.ts';
import { openKsqlDb } from '../open.ts';

export const VERSIONS = ['1.1', '2.0'];
export const never = new AbortController().signal;
export const INFO = JSON.stringify({ KsqlServerInfo: { version: '7.6.0', ksqlServiceId: 'default_' } });

export const header = (schema: string, queryId = 'transient_T_1') =>
  `[${JSON.stringify({ header: { queryId, schema } })},\n`;
export const row = (columns: string | number) => `{"row":{"columns":[${columns}]}},\n`;
export const refusal = (code: number, message: string) =>
  JSON.stringify({ '@type': 'generic_error', error_code: code, message });

/** A server that says just what `answer` writes, for the cases that turn on single bytes. */
export async function scripted(answer, { version = '2.0', path = '', ...access } = {}) {
  const requests = [];
  const handle = async (request, response) => {
    const { url, headers, httpVersion } = request;
    const seen = { url, headers, httpVersion, body: request.method === 'POST' ? await json(request) : undefined };
    requests.push(seen);
    if (url === '/close-query') response.end();
    else await answer(response, seen);
  };
  const listener = await listen(version === '2.0' ? createHttp2Server(handle) : createServer(handle));
  const settings = { kind: 'ksqldb', url: `http://${listener.address}${path}`, ...access };
  return { ...listener, requests, access: settings, client: openKsqlDb(settings) };
}

/** All that a stream gives, and what it then throws. */
export async function drain({ batches }: Pick<RowStream, 'batches'>) {
  const rows = [];
  const tombstones = [];
  try {
    for await (const batch of batches) {
      tombstones.push(...batch.tombstones.map((index) => rows.length + index));
      for (const each of batch.rows) rows.push(each);
    }
    return { rows, tombstones };
  } catch (error) {
    return { rows, tombstones, error };
  }
}
