import { deserialize, serialize } from 'node:v8';
import { LogSpool, type SpoolCodec } from '../results/log-spool.ts';
import type { ValueId } from '../results/value-id.ts';

export type Counted = readonly [id: ValueId, count: number];

/** An id is short, so this bounds the memory. */
const MOST_IN_MEMORY = 250_000;
const PARTS = 32;
const STEP = 4096;

const CODEC: SpoolCodec<Counted> = {
  size: ([id]) => 64 + (typeof id === 'string' ? id.length : 0),
  // V8 writes flat arrays far faster than nested ones.
  encode: (entries) => serialize([entries.map(([id]) => id), entries.map(([, count]) => count)]),
  decode(bytes) {
    const [ids, counts]: [ValueId[], number[]] = deserialize(bytes);
    return ids.map((id, at) => [id, counts[at] as number]);
  },
};

/** Each depth spreads the ids in another way. */
function partOf(id: ValueId, depth: number): number {
  const text = String(id);
  let hash = Math.imul(depth + 1, 0x9e3779b1);
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) % PARTS;
}

/** Counts any number of distinct values exactly. Those that memory has no room for go to disk, in parts by hash. */
export class ValueCounts {
  private readonly room: number;
  private readonly depth: number;
  private readonly counts = new Map<ValueId, number>();
  private readonly parts = new Map<number, LogSpool<Counted>>();

  constructor(room = MOST_IN_MEMORY, depth = 0) {
    this.room = room;
    this.depth = depth;
  }

  add(id: ValueId, count = 1): void {
    const known = this.counts.get(id);
    if (known !== undefined || this.counts.size < this.room) {
      this.counts.set(id, (known ?? 0) + count);
      return;
    }
    const number = partOf(id, this.depth);
    const part = this.parts.get(number) ?? new LogSpool(CODEC);
    this.parts.set(number, part);
    part.append([[id, count]]);
    if (part.obstacle) throw part.obstacle;
  }

  /** Every value once, in short steps, of which some are empty. */
  *drain(): Generator<readonly Counted[]> {
    let step: Counted[] = [];
    for (const entry of this.counts) {
      if (step.push(entry) < STEP) continue;
      yield step;
      step = [];
    }
    yield step;
    this.counts.clear();
    for (const part of this.parts.values()) {
      const inner = new ValueCounts(this.room, this.depth + 1);
      try {
        for (const entries of part.batches(0, part.rowCount)) {
          for (const [id, count] of entries) inner.add(id, count);
          yield [];
        }
        part.close();
        yield* inner.drain();
      } finally {
        inner.close();
      }
    }
  }

  close(): void {
    for (const part of this.parts.values()) part.close();
  }
}
