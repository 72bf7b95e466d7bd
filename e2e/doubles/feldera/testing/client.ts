import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import { quoteText } from '../../../../electron/duckdb/quoting.ts';
import { type FelderaDoubleOptions, startFelderaDouble } from '../../feldera.ts';
import { expectDescribed } from './openapi.ts';

/** The WITH clause of one JSON connector. */
export function connectors(name: string, config: object, format = {}) {
  const list = [{ transport: { name, config }, format: { name: 'json', config: format } }];
  return `WITH ('connectors' = ${quoteText(JSON.stringify(list))})`;
}

/** A double for one test, and plain HTTP to it. A request is written `POST p/start`, from /v0/pipelines/ on. */
export async function start(options?: FelderaDoubleOptions) {
  const double = await startFelderaDouble(options);
  onTestFinished(() => double.stop());

  async function send(request: string, body?: string | object, key = double.apiKey) {
    const [, method, target] = /^(\w+) ?(.*)$/s.exec(request);
    const url = new URL(target || '/v0/pipelines', `${double.url}/v0/pipelines/`);
    const headers = { authorization: `Bearer ${key}` };
    const response = await fetch(url, {
      method,
      headers,
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    return { response, method, path: url.pathname, status: response.status };
  }

  async function call(...request: Parameters<typeof send>) {
    const { response, ...reply } = await send(...request);
    const text = await response.text();
    const isRows = reply.path.endsWith('/query') && response.ok;
    const body = text && !isRows ? JSON.parse(text) : undefined;
    expectDescribed({ ...reply, body });
    return { status: reply.status, text, body };
  }

  return {
    double,
    send,
    call,
    /** Such as `400 DuplicateName`. */
    async outcome(...request: Parameters<typeof send>) {
      const { status, body } = await call(...request);
      return `${status} ${body?.error_code ?? ''}`.trim();
    },
    until: (fields: object) =>
      expect.poll(async () => (await call('GET p')).body, { interval: 5, timeout: 20_000 }).toMatchObject(fields),
    /** Gives a function that takes the next chunk, or nothing at the end. */
    async listen(target: string) {
      const { response, ...reply } = await send(`POST p/egress/${target}`);
      const lines = createInterface(Readable.fromWeb(response.body))
        .on('error', () => {})
        [Symbol.asyncIterator]();
      return async () => {
        const { value, done } = await lines.next();
        if (done) return undefined;
        const body = JSON.parse(value);
        expectDescribed({ ...reply, body });
        return body;
      };
    },
  };
}
