import { Worker } from 'node:worker_threads';
import { isSlowCodec } from './codecs.ts';
import { InflationSlot } from './inflation-slot.ts';
import { ATTRIBUTES, CODEC_MASK } from './layout.ts';

const SLOTS = 16;
/** A shorter read would be over before the thread had started. */
const WORTHWHILE_BYTES = 8 * 1024 * 1024;

let program: URL | undefined;
let thread: Worker | undefined;
let inflatedBytes = 0;
const slots: InflationSlot[] = [];
const lent = new Set<InflationSlot>();

/** From now on, long reads share their decompression with a thread that runs the built `inflater-thread.ts`. */
export function allowInflaterThread(builtProgram: URL): void {
  program = builtProgram;
}

function startThread(url: URL): Worker {
  slots.push(...Array.from({ length: SLOTS }, () => new InflationSlot()));
  const worker = new Worker(url, { workerData: slots.map(({ memory }) => memory), execArgv: [] });
  // Without its help, readers do all the work themselves.
  worker.on('error', () => {}).unref();
  return worker;
}

/** Asks for help with the next `count` entries of a reader that has just decompressed `bytes`. */
export function inflateAhead(
  log: Buffer,
  view: DataView,
  start: number,
  count: number,
  bytes: number,
): InflationSlot | undefined {
  inflatedBytes += bytes;
  if (!program || inflatedBytes < WORTHWHILE_BYTES || !isSlowCodec((log[start + ATTRIBUTES + 1] ?? 0) & CODEC_MASK))
    return undefined;
  thread ??= startThread(program);
  const index = slots.findIndex((slot) => !lent.has(slot) && !slot.isBusy);
  const slot = slots[index];
  if (!slot?.fill(log, view, start, count)) return undefined;
  lent.add(slot);
  thread.postMessage(index);
  return slot;
}

export function giveBack(slot: InflationSlot): void {
  lent.delete(slot);
}
