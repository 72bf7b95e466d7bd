import { once } from 'node:events';
import { request as http1Request } from 'node:http';
import { connect } from 'node:http2';
import { request as httpsRequest } from 'node:https';
import { onTestFinished, vi } from 'vitest';
import { startKsqlDbDouble } from '../../ksqldb.ts';

export const A = 'application/vnd.ksqlapi.delimited.v1';
export const B = 'application/json';
export const C = 'application/vnd.ksql.v1+json';
export const EARLIEST = { 'auto.offset.reset': 'earliest' };

/** Has three rides, and a table of each driver's total. */
export async function startWithRides(options = {}) {
  const double = await startKsqlDbDouble(options);
  onTestFinished(() => double.stop());
  await double.execute(`
    CREATE STREAM rides (id INT KEY, driver STRING) WITH (KAFKA_TOPIC='rides', VALUE_FORMAT='JSON', PARTITIONS=1);
    CREATE TABLE totals AS SELECT driver, COUNT(*) AS trips FROM rides GROUP BY driver;`);
  double.insert(
    'rides',
    ['ines', 'zoë', 'ines'].map((driver, index) => ({ id: index + 1, driver })),
  );
  return double;
}

async function begin(url, path, payload, { http = 1, headers, ca }) {
  const method = payload === undefined ? 'GET' : 'POST';
  if (http === 1) {
    const request = (ca ? httpsRequest : http1Request)(url + path, { method, headers, ca, agent: false }).end(payload);
    const [stream] = await once(request, 'response');
    return { stream, status: stream.statusCode, headers: stream.headers, disconnect: () => request.destroy() };
  }
  const session = connect(url, { ca }).on('error', () => {});
  const stream = session.request({ ':method': method, ':path': path, ...headers }).end(payload);
  const [head] = await once(stream, 'response');
  return { stream, status: head[':status'], headers: head, disconnect: () => session.destroy() };
}

/** Resolves when the response begins, on a connection of its own. A body that is not text goes as JSON. */
export async function open({ url }, path, body?, { accept, headers, ...options } = {}) {
  const payload = typeof body === 'object' ? JSON.stringify(body) : body;
  const response = await begin(url, path, payload, { ...options, headers: { ...headers, ...(accept && { accept }) } });
  onTestFinished(() => void response.disconnect());
  const chunks = [];
  const text = () => Buffer.concat(chunks).toString();
  response.stream.on('data', (chunk) => chunks.push(chunk)).on('error', () => {});
  return {
    ...response,
    chunks,
    text,
    ended: new Promise((resolve) => response.stream.once('close', () => resolve(text()))),
    /** Gives the first match in the body, once there is one. */
    shows: (pattern) => vi.waitUntil(() => text().match(pattern)?.[0], { timeout: 20_000, interval: 5 }),
  };
}

export async function call(...args) {
  const { status, headers, ended } = await open(...args);
  const text = await ended;
  return { status, type: headers['content-type'], text, json: () => JSON.parse(text) };
}

/** The entities, or the error. */
export async function ksql(double, statements, more = {}) {
  return (await call(double, '/ksql', { ksql: statements, ...more })).json();
}

/** The whole body of a query from the earliest offset, with `ID` for the query's id. */
export async function select(double, sql, options = { accept: C }) {
  return withoutId((await call(double, '/query-stream', { sql, properties: EARLIEST }, options)).text);
}

export async function rowsOf(double, sql) {
  return JSON.parse(await select(double, sql, { accept: B })).slice(1);
}

export function withoutId(body) {
  return body.replace(/"(transient_\w+|query_\d+)"/, '"ID"');
}
