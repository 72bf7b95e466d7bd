import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { Damage } from './layout.ts';

/** Gives the output in pieces, and never makes room for much more than the limit on a batch. */
type Decompress = (input: Buffer) => Uint8Array[];

const MAX_OUTPUT = LIMITS.batchSize.max;

function tooLarge(subject = 'A compressed batch'): RiffleError {
  return limitError('batchSize', subject);
}

async function loadGzip(): Promise<Decompress> {
  const { gunzipSync } = await import('node:zlib');
  return (input) => {
    // The trailer's size is only a guess, but a right one saves joining chunks. Deflate expands 1,032 times at most.
    const guess = Math.min(input.readUInt32LE(input.length - 4), input.length * 1032, MAX_OUTPUT);
    try {
      return [gunzipSync(input, { maxOutputLength: MAX_OUTPUT, chunkSize: guess + 1024 })];
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
    }
  };
}

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_SIZE = 16;

/** Java frames its blocks; librdkafka writes one bare block. */
function snappyBlocks(input: Buffer): Buffer[] {
  if (!input.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return [input];
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_SIZE; at < input.length; ) {
    const end = at + 4 + input.readUInt32BE(at);
    blocks.push(input.subarray(at + 4, end));
    at = end;
  }
  return blocks;
}

/** A block opens with its decompressed size, as an unsigned varint. */
function snappySize(block: Buffer): number {
  let size = 0;
  for (let at = 0; at < 5; at++) {
    const byte = block.readUInt8(at);
    size += (byte & 0x7f) * 128 ** at;
    if (byte < 0x80) break;
  }
  return size;
}

async function loadSnappy(): Promise<Decompress> {
  const { uncompressSync } = await import('snappy');
  // Electron's V8 refuses buffers that live outside its own memory.
  const options = { asBuffer: true, copyOutputData: true };
  return (input) => {
    const blocks = snappyBlocks(input);
    if (blocks.reduce((size, block) => size + snappySize(block), 0) > MAX_OUTPUT) throw tooLarge();
    return blocks.map((block) => uncompressSync(block, options) as Buffer);
  };
}

const LZ4_MAGIC = 0x184d2204;
const LZ4_HAS_CONTENT_SIZE = 0x08;
const LZ4_HAS_BLOCK_CHECKSUMS = 0x10;
const LZ4_STORED = 0x8000_0000;

/**
 * The library's frame decoder has no cap, and refuses the wrong header checksum of Kafka's oldest format, so it is given
 * one block at a time. The batch's CRC stands in for the frame's checksums.
 */
async function loadLz4(): Promise<Decompress> {
  const { uncompressSync } = await import('lz4-napi');

  /** The library wants the room for the output where the frame has the block's length, just before the block. */
  function inflate(lengthAndBlock: Buffer, room: number): Buffer {
    const length = lengthAndBlock.readUInt32LE(0);
    lengthAndBlock.writeUInt32LE(room, 0);
    try {
      return uncompressSync(lengthAndBlock);
    } finally {
      lengthAndBlock.writeUInt32LE(length, 0);
    }
  }

  return (input) => {
    if (input.readUInt32LE(0) !== LZ4_MAGIC) throw new RangeError('Not an LZ4 frame.');
    const flags = input.readUInt8(4);
    const blockLimit = 1 << (8 + 2 * ((input.readUInt8(5) >> 4) & 7));
    const pieces: Buffer[] = [];
    let size = 0;
    for (let at = flags & LZ4_HAS_CONTENT_SIZE ? 15 : 7; ; ) {
      const word = input.readUInt32LE(at);
      if (word === 0) return pieces;
      const length = word % LZ4_STORED;
      const end = at + 4 + length;
      // A block expands 255 times at most.
      const room = Math.min(blockLimit, length * 255);
      const piece = word >= LZ4_STORED ? input.subarray(at + 4, end) : inflate(input.subarray(at, end), room);
      size += piece.length;
      if (size > MAX_OUTPUT) throw tooLarge();
      pieces.push(piece);
      at = flags & LZ4_HAS_BLOCK_CHECKSUMS ? end + 4 : end;
    }
  };
}

/** Java declares no size, so the decoder is given room: a usual amount first, as its memory never shrinks. */
const ZSTD_ROOMS = [MAX_OUTPUT / 32, MAX_OUTPUT];

async function loadZstd(): Promise<Decompress> {
  const { ZSTDDecoder } = await import('zstddec');
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return (input) => {
    for (const room of ZSTD_ROOMS) {
      const output = decoder.decode(input, room);
      if (output.length > 0) return [output];
    }
    // The decoder gives no output in either case.
    throw tooLarge('A zstd batch is damaged or');
  };
}

/** By the number in a batch's attributes. */
const LOADERS = new Map([
  [1, loadGzip],
  [2, loadSnappy],
  [3, loadLz4],
  [4, loadZstd],
]);
const loaded = new Map<number, Decompress>();

export const ALL_CODECS = 0xff;

/** Loads codec n if bit n of `codecs` is set, so that `decompress` need not wait. */
export async function loadCodecs(codecs: number): Promise<void> {
  for (const [codec, load] of LOADERS) {
    if (codecs & (1 << codec) && !loaded.has(codec)) loaded.set(codec, await load());
  }
}

export function decompress(codec: number, input: Buffer): Uint8Array[] {
  const run = loaded.get(codec);
  if (!run) throw new Damage(`a batch has the unknown compression ${codec}`);
  try {
    return run(input);
  } catch (error) {
    throw error instanceof RiffleError ? error : new Damage('a batch does not decompress', { cause: error });
  }
}
