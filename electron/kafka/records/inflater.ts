import { helpWith } from '../../helpers/jobs.ts';
import { InflationSlot } from './inflation-slot.ts';

const MOST_SLOTS = 16;

const slots: InflationSlot[] = [];
const lent = new Set<InflationSlot>();

/** Asks for help with the next `count` entries of a reader that has just decompressed `bytes`. */
export function inflateAhead(
  log: Buffer,
  view: DataView,
  start: number,
  count: number,
  bytes: number,
): InflationSlot | undefined {
  const post = helpWith(bytes);
  const slot = post && (slots.find((each) => !lent.has(each) && !each.isBusy) ?? addSlot());
  if (!slot?.fill(log, view, start, count)) return undefined;
  lent.add(slot);
  post?.({ kind: 'inflate', memory: slot.memory });
  return slot;
}

function addSlot(): InflationSlot | undefined {
  return slots.length < MOST_SLOTS ? slots[slots.push(new InflationSlot()) - 1] : undefined;
}

export function giveBack(slot: InflationSlot): void {
  lent.delete(slot);
}
