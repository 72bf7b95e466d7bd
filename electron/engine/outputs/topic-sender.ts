import type { NewRecord, TopicWriter } from '../../sources/writer.ts';

/** Enough to make a write worth its round trip. */
const WRITE_RECORDS = 10_000;
const WRITE_AFTER_MS = 50;

/** Gathers the records of a result for its topic. Until the first are sent, the run can still start over. */
export class TopicSender {
  private readonly writer: TopicWriter;
  private readonly topic: string;
  private pending: NewRecord[] = [];
  private sentAt = performance.now();
  hasSent = false;

  constructor(writer: TopicWriter, topic: string) {
    this.writer = writer;
    this.topic = topic;
  }

  add(record: NewRecord): void {
    this.pending.push(record);
  }

  async sendIfDue(): Promise<void> {
    if (this.pending.length >= WRITE_RECORDS || performance.now() - this.sentAt >= WRITE_AFTER_MS) await this.send();
  }

  async send(): Promise<void> {
    if (this.pending.length === 0) return;
    this.hasSent = true;
    this.sentAt = performance.now();
    await this.writer.write(this.topic, this.pending.splice(0));
  }
}
