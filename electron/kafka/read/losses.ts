import { counted } from '../../../shared/wording.ts';
import type { ReadListener } from '../../sources/source.ts';
import { describeSpans, maxOffset, minOffset, type PartitionSpan } from './span.ts';

/** Tells a read's listener of all that the read has had to go without. */
export class Losses {
  private readonly topic: string;
  private readonly listener: ReadListener | undefined;
  private deleted: PartitionSpan[] = [];

  constructor(topic: string, listener: ReadListener | undefined) {
    this.topic = topic;
    this.listener = listener;
  }

  /** Joins it to those that it touches: a plan's read and the read itself may both miss an offset. */
  addDeleted(span: PartitionSpan): void {
    if (span.start >= span.end) return;
    let { partition, start, end } = span;
    const apart: PartitionSpan[] = [];
    for (const other of this.deleted) {
      if (other.partition !== partition || other.end < start || other.start > end) apart.push(other);
      else [start, end] = [minOffset(start, other.start), maxOffset(end, other.end)];
    }
    this.deleted = [...apart, { partition, start, end }].sort((a, b) => a.partition - b.partition);
    const offsets = this.deleted.reduce((sum, each) => sum + Number(each.end - each.start), 0);
    // Compaction and transactions leave offsets that hold no record.
    const count = `up to ${counted(offsets, 'record')} of "${this.topic}"`;
    this.remark('deleted', `Missed ${count}, deleted before being read: ${describeSpans(this.deleted)}.`);
  }

  /** A sentence on one loss. It replaces the last on the same subject. */
  remark(subject: string, sentence: string): void {
    this.listener?.missed(sentence, subject);
  }
}
