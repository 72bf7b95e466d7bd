import { gzipSync } from 'node:zlib';
import { compressFrameSync, compressSync } from 'lz4-napi';
import { beforeAll, expect, it } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { decompress, loadCodecs } from './codecs.ts';
import { Damage } from './layout.ts';

const [GZIP, SNAPPY, LZ4, ZSTD] = [1, 2, 3, 4];
const MiB = 1024 * 1024;
const PAST_LIMIT = LIMITS.batchSize.max + 4 * MiB;

beforeAll(() => loadCodecs(0xff));

const hex = (text: string) => Buffer.from(text, 'hex');
const repeat = (piece: Buffer, times: number) => Buffer.concat(Array(times).fill(piece));

/** A frame that declares no size, of blocks that each repeat "a" 128 Ki times. */
const zstdFrame = (size: number) =>
  Buffer.concat([hex('28b52ffd0058'), repeat(hex('02001061'), size / (128 * 1024)), hex('010000')]);

function lz4Frame(size: number) {
  const block = compressSync(Buffer.alloc(4 * MiB));
  block.writeUInt32LE(block.length - 4);
  return Buffer.concat([hex('04224d18607073'), repeat(block, size / (4 * MiB)), hex('00000000')]);
}

it.each([
  ['gzip', GZIP, () => repeat(gzipSync(Buffer.alloc(4 * MiB)), PAST_LIMIT / (4 * MiB))],
  ['snappy', SNAPPY, () => hex('ffffffff0f00')],
  [
    'framed snappy',
    SNAPPY,
    () => Buffer.concat([hex('82534e41505059000000000100000001'), repeat(hex('0000000480808040'), 3)]),
  ],
  ['lz4', LZ4, () => lz4Frame(PAST_LIMIT)],
  ['zstd', ZSTD, () => zstdFrame(PAST_LIMIT)],
])('stops a %s bomb at the limit', (_, codec, bomb) => {
  expect(() => decompress(codec, bomb())).toThrow(/past the limit on decompressed batch size \(256 MiB\)/);
});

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
