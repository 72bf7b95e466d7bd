import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { batch, GZIP } from '../testing/log-builder.ts';
import { InflationSlot } from './inflation-slot.ts';
import { RECORDS, viewOf } from './layout.ts';

const compressed = (value) => batch(0n, [{ value }], GZIP);

/** Lends the entries, takes the first at once, lets the helper work, and says which of the others it has ready. */
async function lend(entries) {
  const log = Buffer.concat(entries);
  const slot = new InflationSlot();
  slot.fill(log, viewOf(log), 0, entries.length);
  expect([slot.take(0), slot.isBusy]).toEqual([undefined, true]);
  await new InflationSlot(slot.memory).inflate();
  expect(slot.isBusy).toBe(false);
  return entries.map((entry, index) =>
    slot.take(Buffer.concat(entries.slice(0, index)).length)?.equals(gunzipSync(entry.subarray(RECORDS))),
  );
}

it('is decompressed from the back, as far as the reader has come', async () => {
  expect(await lend(['a', 'b', 'c'].map(compressed))).toEqual([undefined, true, true]);
});

it.each([
  ['is damaged', batch(0n, [{ value: 'b' }], { attributes: 1 })],
  ['does not fit', compressed('b'.repeat(3_000_000))],
])('leaves to the reader a batch that %s', async (_, entry) => {
  expect(await lend([compressed('a'), entry, compressed('c')])).toEqual([undefined, undefined, true]);
});
