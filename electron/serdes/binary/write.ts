/** A negative value is written as its 64 bits. */
export function varintBytes(value: number | bigint): Buffer {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  bytes.push(Number(rest));
  return Buffer.from(bytes);
}

export function zigzagBytes(value: number | bigint): Buffer {
  const long = BigInt(value);
  return varintBytes((long << 1n) ^ (long >> 63n));
}

export function filledBytes(size: number, fill: (bytes: Buffer) => void): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  fill(bytes);
  return bytes;
}
