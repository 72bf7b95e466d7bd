import { gzipSync } from 'node:zlib';
import { compressSync } from 'lz4-napi';

const MiB = 1024 * 1024;

const hex = (text: string) => Buffer.from(text, 'hex');
const repeat = (piece: Buffer, times: number) => Buffer.concat(Array(times).fill(piece));

/** A frame that declares no size, of blocks that each repeat "a" 128 Ki times. */
export const zstdFrame = (size: number) =>
  Buffer.concat([hex('28b52ffd0058'), repeat(hex('02001061'), size / (128 * 1024)), hex('010000')]);

function lz4Frame(size: number) {
  const block = compressSync(Buffer.alloc(4 * MiB));
  block.writeUInt32LE(block.length - 4);
  return Buffer.concat([hex('04224d18607073'), repeat(block, size / (4 * MiB)), hex('00000000')]);
}

/** With their codecs' numbers. Those that grow enough also fit in a helper's slot. */
export const BOMBS = [
  ['gzip', 1, () => repeat(gzipSync(Buffer.alloc(4 * MiB)), 100)],
  ['snappy', 2, () => hex('ffffffff0f00')],
  [
    'framed snappy',
    2,
    () => Buffer.concat([hex('82534e41505059000000000100000001'), repeat(hex('0000000480808040'), 3)]),
  ],
  ['lz4', 3, () => lz4Frame(2048 * MiB)],
  ['zstd', 4, () => zstdFrame(4096 * MiB)],
] as const;
