import { gzipSync } from 'node:zlib';
import { compressFrameSync } from 'lz4-napi';
import { beforeAll, describe, expect, it } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { batch, GZIP, marker, message } from '../testing/log-builder.ts';
import { walk } from '../testing/walk.ts';
import { loadCodecs } from './codecs.ts';
import { Damage } from './layout.ts';
import { Walker } from './walker.ts';

const TRANSACTIONAL = 0x10;

beforeAll(() => loadCodecs(0xff));

const values = (log: Buffer[], options = {}) => walk(log, options).map(({ value }) => value);
const one = (offset: bigint, value: string, options = {}) => batch(offset, [{ value }], options);

it('names the damaged batch among many small ones', () => {
  const log = Array.from({ length: 2000 }, (_, offset) => one(BigInt(offset), 'value'));
  log[1500][68] ^= 1;
  const walker = new Walker({ partition: 0, entries: Buffer.concat(log), aborted: [], from: 0n, to: 2000n });
  expect(() => walker.next(1e6)).toThrow('checksum');
  expect(walker.currentOffset).toBe(1500n);
});

it.each([
  ['a length too short', Buffer.alloc(40), 'impossible length'],
  ['an unknown format', one(1n, 'b').fill(3, 16, 17), 'unknown format'],
  ['an unknown codec', one(1n, 'b', { attributes: 5 }), 'unknown compression'],
  ['a repeated offset', one(0n, 'b'), 'offsets go backwards'],
  ['bytes after the last record', one(1n, 'b', { compress: (plain) => Buffer.concat([plain, plain]) }), 'more than'],
  ['too few bytes', one(1n, 'b', { compress: () => Buffer.alloc(0) }), 'record count'],
])('refuses %s', (_, entry, reason) => {
  expect(() => walk([one(0n, 'a'), entry])).toThrow(reason);
});

it('refuses a record that is past the limit on its size', () => {
  const huge = one(0n, 'x'.repeat(LIMITS.recordSize.max));
  const walker = new Walker({ partition: 0, entries: huge, aborted: [], from: 0n, to: 1n });
  expect(() => walker.next(1e6)).toThrow('past the limit on record size');
});

it("stamps every record with the batch's latest time under LogAppendTime", () => {
  const log = [
    batch(0n, [{ value: 'a', timestampDelta: 5 }], { attributes: 0x08, baseTimestamp: 1, maxTimestamp: 99 }),
  ];
  expect(walk(log)[0].timestamp).toBe(99);
});

it('decompresses no more at a time than its budget and one batch', () => {
  const entries = Buffer.concat([0n, 1n, 2n, 3n].map((offset) => one(offset, 'x'.repeat(100_000), GZIP)));
  expect(new Walker({ partition: 0, entries, aborted: [], from: 0n, to: 4n }).next(150_000).count).toBe(2);
});

describe('transactions', () => {
  const by = (producerId: bigint) => ({ attributes: TRANSACTIONAL, producerId });

  it.each([1, 1e6])('hide aborted batches and markers, and nothing else, in slices of %i bytes', (budget) => {
    const log = [
      one(10n, 'aborted before the fetch began', by(1n)),
      one(11n, 'committed', by(2n)),
      one(12n, 'outside a transaction', { producerId: 1n }),
      marker(13n, 1n, 'abort'),
      marker(14n, 2n, 'commit'),
      one(15n, 'committed after an abort', by(1n)),
      one(16n, 'aborted after a commit', by(2n)),
      batch(17n, [], { attributes: 0x30, producerId: 2n }),
      one(18n, 'still aborted after an emptied marker', by(2n)),
      marker(19n, 2n, 'abort'),
      marker(20n, 1n, 'commit'),
    ];
    const aborted = [
      { producerId: 2n, firstOffset: 16n },
      { producerId: 1n, firstOffset: 3n },
    ];
    expect(values(log, { aborted, budget })).toEqual([
      'committed',
      'outside a transaction',
      'committed after an abort',
    ]);
  });
});

describe('old message formats', () => {
  const wrap = (...messages: Buffer[]) => gzipSync(Buffer.concat(messages));

  it('are read in one log with batches', () => {
    const log = [
      message(0n, '', { key: 'k' }),
      message(3n, wrap(message(1n, 'a'), message(3n, null)), { attributes: 1 }),
      message(4n, 'b', { timestamp: 40, key: '' }),
      message(7n, wrap(message(0n, 'c', { timestamp: 50 }), message(2n, 'd', { timestamp: 70 })), {
        timestamp: 70,
        attributes: 1,
      }),
      message(8n, wrap(message(0n, 'e', { timestamp: 1 })), { timestamp: 80, attributes: 0x09 }),
      one(9n, 'f', { baseTimestamp: 90 }),
    ];
    expect(walk(log).map(({ offset, timestamp, key, value }) => [offset, timestamp, key, value])).toEqual([
      [0n, -1, 'k', ''],
      [1n, -1, null, 'a'],
      [3n, -1, null, null],
      [4n, 40, '', 'b'],
      [5n, 50, null, 'c'],
      [7n, 70, null, 'd'],
      [8n, 80, null, 'e'],
      [9n, 90, null, 'f'],
    ]);
    expect(values(log.slice(3), { from: 5n, to: 7n })).toEqual(['c']);
  });

  it('may have the wrong LZ4 header checksum that Kafka once wrote', () => {
    const frame = compressFrameSync(message(0n, 'a'.repeat(100)));
    frame[6] ^= 0xff;
    expect(values([message(0n, frame, { attributes: 3 })])).toEqual(['a'.repeat(100)]);
  });

  it('are refused when damaged', () => {
    expect(() => walk([message(0n, 'abc').fill('x', 26)])).toThrow('checksum');
    expect(() => walk([message(0n, wrap(message(0n, 'abc').subarray(0, 9)), { attributes: 1 })])).toThrow(Damage);
  });
});
