import { compressFrameSync } from 'lz4-napi';
import { beforeAll, expect, it } from 'vitest';
import { zstdFrame } from '../testing/bombs.ts';
import { decompress, loadCodecs } from './codecs.ts';
import { Damage } from './layout.ts';

const [GZIP, SNAPPY, LZ4, ZSTD] = [1, 2, 3, 4];
const MiB = 1024 * 1024;

beforeAll(() => loadCodecs(0xff));

it('gives zstd more room when a batch needs it', () => {
  expect(Buffer.concat(decompress(ZSTD, zstdFrame(20 * MiB))).equals(Buffer.alloc(20 * MiB, 'a'))).toBe(true);
});

it('reads an LZ4 frame with checksums, and leaves its bytes as they were', () => {
  const text = Buffer.alloc(300_000, 'some text');
  const frame = compressFrameSync(text, { blockChecksums: true, contentChecksum: true });
  const before = Buffer.from(frame);
  expect(Buffer.concat(decompress(LZ4, frame)).equals(text)).toBe(true);
  expect(frame).toEqual(before);
});

it.each([GZIP, SNAPPY, LZ4])('refuses rubbish given to codec %i', (codec) => {
  expect(() => decompress(codec, Buffer.from('not compressed at all'))).toThrow(Damage);
});

it('refuses a zstd frame that is cut short, and then reads a whole one', () => {
  expect(() => decompress(ZSTD, zstdFrame(MiB).subarray(0, 20))).toThrow('damaged');
  expect(decompress(ZSTD, zstdFrame(MiB))[0]).toHaveLength(MiB);
});
