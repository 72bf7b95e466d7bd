import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { compressFrameSync } from 'lz4-napi';
import { compressSync as snappy } from 'snappy';
import { beforeAll, describe, expect, it } from 'vitest';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { anyEdits, edited } from '../testing/edits.ts';
import { batch, GZIP, message } from '../testing/log-builder.ts';
import { walk } from '../testing/walk.ts';
import { decompress, loadCodecs } from './codecs.ts';
import { crc32, crc32c } from './crc.ts';
import { Damage } from './layout.ts';
import { survey } from './survey.ts';

/** Java's framing of one block. */
function framedSnappy(plain: Buffer) {
  const [header, block] = [Buffer.from('82534e4150505900000000010000000100000000', 'hex'), snappy(plain)];
  header.writeUInt32BE(block.length, 16);
  return Buffer.concat([header, block]);
}

/** One block, stored as it is. */
function storedZstd(plain: Buffer) {
  const header = Buffer.from('28b52ffd0058000000', 'hex');
  header.writeUIntLE(plain.length * 8 + 1, 6, 3);
  return Buffer.concat([header, plain]);
}

const CODECS = [
  {},
  GZIP,
  { attributes: 2, compress: snappy },
  { attributes: 2, compress: framedSnappy },
  { attributes: 3, compress: compressFrameSync },
  { attributes: 4, compress: storedZstd },
];

beforeAll(() => loadCodecs(0xff));

/** Gives nothing if `read` refuses its bytes as it should. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Damage) && error.code !== 'LIMIT') throw error;
  }
}

const bytes = fc.option(
  fc.uint8Array({ maxLength: 200, size: 'max' }).map((array) => Buffer.from(array).toString('latin1')),
);
const anyRecord = fc.record({
  gap: fc.oneof(fc.constant(0), fc.nat(100_000)),
  timestampDelta: fc.oneof(fc.integer({ min: -200, max: 200 }), fc.integer({ min: -(2 ** 52), max: 2 ** 52 })),
  key: bytes,
  value: bytes,
  headers: fc.array(fc.tuple(fc.string(), bytes), { maxLength: 2 }),
});

/** A log with gaps, as compaction leaves it, and the records that it holds. */
const anyLog = fc
  .tuple(
    fc.constantFrom(0n, 2n ** 32n - 3n, 2n ** 60n + 1n),
    fc.array(fc.tuple(fc.array(anyRecord, { maxLength: 4 }), fc.constantFrom(...CODECS), fc.nat(2)), { minLength: 1 }),
  )
  .map(([origin, batches]) => {
    let next = origin;
    const records = [];
    const log = batches.map(([contents, codec, trailingGap]) => {
      const base = next;
      const placed = contents.map(({ gap, ...record }) => {
        const offset = next + BigInt(gap);
        next = offset + 1n;
        const { timestampDelta, key, value, headers } = record;
        records.push({ partition: 0, offset, timestamp: 1.7e12 + timestampDelta, key, value, headers });
        return { ...record, offsetDelta: Number(offset - base) };
      });
      next += BigInt(trailingGap + (contents.length === 0 ? 1 : 0));
      return batch(base, placed, { ...codec, baseTimestamp: 1.7e12, lastOffsetDelta: Number(next - base) - 1 });
    });
    return { log, records, next };
  });

describe('any log', () => {
  it('gives back exactly the records in the window, whatever the slices', () => {
    fc.assert(
      fc.property(
        anyLog,
        fc.nat(),
        fc.nat(),
        fc.integer({ min: 1, max: 3000 }),
        ({ log, records, next }, a, b, budget) => {
          const from = records[a % (records.length * 3)]?.offset ?? 0n;
          const to = records[b % (records.length * 3)]?.offset ?? next;
          expect(walk(log, { from, to, budget })).toEqual(
            records.filter(({ offset }) => offset >= from && offset < to),
          );
          expect(survey(Buffer.concat(log))?.nextOffset).toBe(next);
        },
      ),
      fuzzing(200),
    );
  });

  it('stops quietly at a batch that is cut short', () => {
    fc.assert(
      fc.property(anyLog, fc.nat(), ({ log }, cut) => {
        const last = log.pop();
        expect(walk([...log, last.subarray(0, cut % last.length)])).toEqual(walk(log));
      }),
      fuzzing(100),
    );
  });

  it('is refused when any bit under a checksum flips', () => {
    fc.assert(
      fc.property(anyLog, fc.nat(), fc.nat(), fc.nat(7), ({ log }, which, where, bit) => {
        const damaged = log[which % log.length];
        damaged[17 + (where % (damaged.length - 17))] ^= 1 << bit;
        expect(() => walk(log)).toThrow(Damage);
      }),
      fuzzing(300),
    );
  });
});

/** The format read the slow way, for comparison. Throws unless `bytes` are exactly `count` records. */
function plainlyRead(bytes: Buffer, count: number) {
  let at = 0;
  function varint() {
    let zigzag = 0n;
    for (let shift = 0n, byte = 0x80; byte >= 0x80; shift += 7n) {
      byte = bytes.readUInt8(at++);
      zigzag |= BigInt(byte & 0x7f) << shift;
    }
    return Number((zigzag >> 1n) ^ -(zigzag & 1n));
  }
  function field(encoding: BufferEncoding = 'latin1') {
    const length = varint();
    if (length === -1) return null;
    expect(length >= 0 && at + length <= bytes.length).toBe(true);
    at += length;
    return bytes.toString(encoding, at - length, at);
  }
  const records = Array.from({ length: count }, () => {
    const end = varint() + at;
    at++; // attributes
    const [timestamp, offset, key, value] = [varint(), BigInt(varint()), field(), field()];
    const headers = Array.from({ length: varint() }, () => [field('utf8'), field()]);
    expect(at).toBe(end);
    return { partition: 0, offset, timestamp, key, value, headers };
  });
  expect(at).toBe(bytes.length);
  return records;
}

describe('damage under a right checksum', () => {
  const shortRecords = fc.array(
    anyRecord.map((record) => ({
      ...record,
      key: record.key?.slice(0, 2),
      value: record.value?.slice(0, 3) ?? null,
      headers: record.headers.map(([name, value]) => [name, value?.slice(0, 2) ?? null]),
    })),
    { minLength: 1, maxLength: 3 },
  );

  it('to records is refused, or read as a plain reader of the format reads it', () => {
    let accepted = 0;
    const property = fc.property(shortRecords, fc.constantFrom(...CODECS), anyEdits, (records, codec, edits) => {
      let damaged: Buffer;
      const compress = (plain: Buffer) => {
        damaged = edited(plain, edits);
        return codec.compress?.(damaged) ?? damaged;
      };
      const read = unlessRefused(() => walk([batch(0n, records, { ...codec, compress })]));
      if (!read) return;
      accepted++;
      // Past 2^53 a time is no date, and the two round it differently.
      const comparable = (record) => ({
        ...record,
        timestamp: Number.isSafeInteger(record.timestamp) && record.timestamp,
      });
      expect(read.map(comparable)).toEqual(plainlyRead(damaged, records.length).map(comparable));
    });
    fc.assert(property, fuzzing(2000));
    expect(accepted).toBeGreaterThan(100);
  });

  const wrapped = (options) => {
    const inner = [message(0n, 'a', options), message(1n, 'b', options), message(2n, null, options)];
    return (spoil) => message(2n, gzipSync(spoil(Buffer.concat(inner))), { ...options, attributes: 1 });
  };
  const expectRising = (log: Buffer[]) => {
    const offsets = unlessRefused(() => walk(log))?.map(({ offset }) => offset) ?? [];
    expect(offsets.filter((offset, index) => offset <= offsets[index - 1])).toEqual([]);
    for (const offset of offsets) expect(offset).toBeLessThan(survey(Buffer.concat(log)).nextOffset);
  };

  it('to any part of an entry is refused, or gives each offset once and in order', () => {
    const entries = fc.oneof(
      fc.tuple(shortRecords, fc.constantFrom(...CODECS)).map(([records, codec]) => batch(0n, records, codec)),
      fc.constantFrom(message(0n, 'a'), message(0n, 'a', { timestamp: 1, key: 'k' })),
    );
    const property = fc.property(entries, anyEdits, (entry, edits) => {
      const damaged = edited(entry, edits);
      if (damaged.length < 26) return;
      damaged.writeInt32BE(damaged.length - 12, 8);
      if (damaged[16] === 2) damaged.writeUInt32BE(crc32c(damaged.subarray(21)), 17);
      else damaged.writeUInt32BE(crc32(damaged.subarray(16)), 12);
      expectRising([damaged]);
    });
    fc.assert(property, fuzzing(2000));
  });

  it('within a compressed message of the old formats is refused, or gives each offset once and in order', () => {
    const property = fc.property(fc.constantFrom(wrapped({}), wrapped({ timestamp: 1 })), anyEdits, (wrap, edits) =>
      expectRising([wrap((inner) => edited(inner, edits))]),
    );
    fc.assert(property, fuzzing(500));
  });
});

describe('a damaged stream', () => {
  const zstd = Buffer.from(
    'KLUv/QBotQMA8gUSEaA9hSe6c8z/sCYl8A9r/p8hTLj/Pez2E2/CT0YH4j4Cs2gh/nn3X4zmwmIU4j/W2QN8B7V3bO/5pyroGlOjrK2EnII1ylQGGqgQOt3+HWApNQ4QEgEREIERJzGnD9OhIPCFHrlxlI9PaIfxk8sbpbOgpQ==',
    'base64',
  );
  const text = () => Buffer.concat(decompress(4, zstd));

  it.each([
    ['gzip', 1, gzipSync],
    ['snappy', 2, snappy],
    ['framed snappy', 2, framedSnappy],
    ['lz4', 3, compressFrameSync],
    ['zstd', 4, () => zstd],
  ])('of %s is refused or expands within reason, and leaves its decoder sound', (_, codec, compress) => {
    const plain = text();
    const stream = compress(plain);
    expect(plain.toString()).toMatch(/^(\{"n":\d+,"region":"\w+"\}){24}$/);
    const property = fc.property(anyEdits, (edits) => {
      const pieces = unlessRefused(() => decompress(codec, edited(stream, edits))) ?? [];
      expect(Buffer.concat(pieces).length).toBeLessThan(2 ** 20);
      expect(Buffer.concat(decompress(codec, stream)).equals(plain)).toBe(true);
    });
    fc.assert(property, fuzzing(200));
  });
});
