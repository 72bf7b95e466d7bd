export const CHUNK_ROWS = 128 * 1024;
export const CHUNK_BYTES = 16 * 1024 * 1024;

/** Where in a row's `spans` each start lies, with its end after it. A start of -1 is null. */
export const SPAN = { key: 0, value: 2, headers: 4, size: 6 } as const;

/** Decoded records on their way to a part, in memory that another thread can read. Their values are yet to be checked. */
export interface Chunk {
  rows: number;
  /** JSON. */
  bytes: Uint8Array;
  readonly spans: Int32Array;
  readonly partitions: Int32Array;
  /** 64-bit integers, each as its low half and then its high one. */
  readonly offsets: Int32Array;
  readonly times: Int32Array;
}

export function newChunk(): Chunk {
  const integers = (perRow: number): Int32Array => new Int32Array(new SharedArrayBuffer(CHUNK_ROWS * perRow * 4));
  return {
    rows: 0,
    // With room for the record that fills it.
    bytes: new Uint8Array(new SharedArrayBuffer(CHUNK_BYTES * 1.25)),
    spans: integers(SPAN.size),
    partitions: integers(1),
    offsets: integers(2),
    times: integers(2),
  };
}

export function setLong(halves: Int32Array, row: number, value: number): void {
  halves[row * 2] = value;
  halves[row * 2 + 1] = Math.floor(value / 2 ** 32);
}

export function asLongs({ buffer }: Int32Array): BigInt64Array {
  return new BigInt64Array(buffer);
}
