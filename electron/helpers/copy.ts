/** V8 copies shared memory a byte at a time, so `set` and `copy` take several times as long as Node's `fill` does. */
export function copyBytes(source: Uint8Array, target: Buffer, at = 0): void {
  if (source.length > 0) target.fill(source, at, at + source.length);
}
