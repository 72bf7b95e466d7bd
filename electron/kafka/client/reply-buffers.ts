const MIN_POOLED_BYTES = 256 * 1024;
const MAX_SPARES = 16;
/** A small request must not take the room that the next large one needs. */
const MOST_OVERSIZED = 4;
const SPARE_MILLIS = 2000;

/** How many holders each pooled buffer has. One that a holder forgets is left to the garbage collector. */
const holders = new WeakMap<ArrayBufferLike, number>();
const spares: ArrayBufferLike[] = [];
/** An idle process gives the memory back. */
const expiry = setTimeout(() => spares.splice(0), SPARE_MILLIS).unref();

/**
 * Room for a reply, or for its decompressed records. Large ones are reused, since fresh memory costs page faults, and
 * makes V8 collect its whole heap every few replies.
 */
export function replyBuffer(size: number): Buffer {
  if (size < MIN_POOLED_BYTES) return Buffer.allocUnsafeSlow(size);
  const fitting = spares.findLastIndex(({ byteLength }) => byteLength >= size && byteLength <= size * MOST_OVERSIZED);
  const [spare] = fitting < 0 ? [] : spares.splice(fitting, 1);
  const memory = spare ?? Buffer.allocUnsafeSlow(Math.ceil(size * 1.25)).buffer;
  holders.set(memory, 0);
  return Buffer.from(memory, 0, size);
}

/** Keeps the reply that `bytes` lie in from reuse, until the function returned is called. */
export function hold({ buffer: memory }: Buffer): () => void {
  const count = holders.get(memory);
  if (count === undefined) return () => {};
  holders.set(memory, count + 1);
  let held = true;
  return () => {
    if (!held) return;
    held = false;
    const left = (holders.get(memory) as number) - 1;
    holders.set(memory, left);
    if (left > 0) return;
    if (spares.push(memory) > MAX_SPARES) spares.shift();
    expiry.refresh();
  };
}
