import { helpWith } from '../../helpers/jobs.ts';
import type { FieldTree } from '../../serdes/json/fields.ts';
import { ScanSlot } from '../../serdes/json/scan-slot.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';

/** A smaller batch is scanned before a thread has woken. */
const LEAST_BYTES = 16 * 1024;
const MOST_SLOTS = 96;

/** Lends one input's batches to helping threads as they arrive, so that their JSON is checked before its turn. */
export class ScanAhead {
  private readonly tree: FieldTree;
  private readonly lent = new Map<RecordBatch, ScanSlot>();
  private readonly spare: ScanSlot[] = [];
  private slots = 0;

  constructor(tree: FieldTree) {
    this.tree = tree;
  }

  lend(batch: RecordBatch): void {
    const post = batch.count > 0 && batch.bytes.length >= LEAST_BYTES && helpWith(batch.bytes.length);
    const slot = post && this.freeSlot();
    if (!slot) return;
    const { wanted } = this.tree;
    slot.fill(batch, wanted.length);
    this.lent.set(batch, slot);
    post({ kind: 'scan', memory: slot.memory, paths: wanted.map(({ path }) => path) });
  }

  /** The slot of the batch that a cursor has come to, in exchange for that of its last. */
  exchange(last: ScanSlot | undefined, batch: RecordBatch): ScanSlot | undefined {
    const slot = this.lent.get(batch);
    this.lent.delete(batch);
    if (last) this.spare.push(last);
    return slot;
  }

  private freeSlot(): ScanSlot | undefined {
    // The latest is the likeliest to be in the processor's cache.
    const index = this.spare.findLastIndex(({ isBusy }) => !isBusy);
    if (index >= 0) return this.spare.splice(index, 1)[0];
    return this.slots++ < MOST_SLOTS ? new ScanSlot() : undefined;
  }
}
