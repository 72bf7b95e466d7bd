import { expect, it, onTestFinished } from 'vitest';
import { startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { memorySource } from '../engine/testing/memory-source.ts';
import { openRegistry } from '../registry/client.ts';
import { browseAll, searchFor } from './testing/browsing.ts';

const state = { name: 'state', type: { type: 'enum', name: 'State', symbols: ['NEW', 'PAID'] } };
const framed = (symbol) => Buffer.from([0, 0, 0, 0, 1, 2 * symbol]);
const RECORDS = [
  { key: 'a', value: framed(0) },
  { key: 'b', value: framed(1) },
  { key: 'PAID', value: framed(1) },
  { key: 'broken', value: framed(9) },
];

it.each([
  [{ search: searchFor('PAID') }, [2], [2, 1]],
  [{ filters: [{ field: { in: 'value', path: ['state'] }, test: 'equals', operand: 'PAID' }] }, [], [1, 2]],
])('finds what %j passed over while the registry was down, each record once', async (request, before, after) => {
  const double = await startRegistryDouble();
  onTestFinished(() => double.stop());
  double.register('t-value', { type: 'record', name: 'Order', fields: [state] }, { id: 1 });
  await double.stop();
  const registry = openRegistry({ kind: 'kafka', bootstrap: 'unused:1', registry: { url: double.url } });
  const { offsets, until, status, host } = await browseAll({ ...memorySource(RECORDS).source, registry }, request);
  expect(await offsets()).toEqual(before);

  await double.restart();
  await until(({ counts }) => counts.matched === 2);
  expect(await offsets()).toEqual(after);
  expect(status().counts.undecodable).toBe(host.problems().length);
  expect(host.problems().map(({ position }) => position.at(-1))).toEqual(before.length > 0 ? ['2', '3'] : ['3']);
});
