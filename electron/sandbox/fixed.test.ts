import { describe, expect, it } from 'vitest';
import { readToEnd, startRead } from '../sources/testing/records.ts';
import { createSandboxSource } from './source.ts';

const SECOND_PURCHASE = Date.parse('2026-01-01T18:04:00Z');

describe("the Sandbox's fixed topics", () => {
  it.each([
    [{}, ['p1', 'p2', 'p3', 'p4']],
    [{ from: { kind: 'newest', count: 2 } }, ['p3', 'p4']],
    [{ from: { kind: 'offset', offset: '1' }, to: { kind: 'offset', offset: '3' } }, ['p2', 'p3']],
    [{ from: { kind: 'offset', offset: '9' } }, []],
    [{ from: { kind: 'time', time: SECOND_PURCHASE } }, ['p2', 'p3', 'p4']],
    [{ from: { kind: 'end' } }, []],
  ])('keep to the range %j', async (range, keys) => {
    const records = await readToEnd(await startRead(createSandboxSource(), 'example.purchases', range));
    expect(records.map(({ key }) => key)).toEqual(keys);
  });
});
