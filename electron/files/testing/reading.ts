import { onTestFinished } from 'vitest';
import { EVERYTHING, readToEnd } from '../../sources/testing/records.ts';
import { createFileSource } from '../source.ts';

const { signal } = new AbortController();

export async function start(path, settings = {}, range = {}) {
  const source = createFileSource({ kind: 'files', files: [{ name: 't', path, ...settings }] });
  onTestFinished(() => source.close());
  const told = { broken: [], notices: [] };
  const listener = {
    waiting() {},
    notice: (text) => told.notices.push(text),
    broken: ({ position, cause }) => told.broken.push(`${position}: ${cause}`),
  };
  return {
    ...told,
    source,
    read: await source.read({ topic: 't', range: { ...EVERYTHING, ...range }, listener }, signal),
  };
}

export async function readAll(path, settings?, range?) {
  const { read, ...told } = await start(path, settings, range);
  const records = await readToEnd(read);
  return { ...told, records, values: records.map(({ value }) => value), columns: read.columns() };
}
