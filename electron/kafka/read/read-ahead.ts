import { groupDigits } from '../../../shared/wording.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import { NONE_PAUSED } from '../../sources/source.ts';
import { KafkaRead } from './kafka-read.ts';
import type { PartitionSpan } from './span.ts';
import type { TopicClient } from './topic-client.ts';

/** A read that ends sooner says nothing. */
const PROGRESS_MILLIS = 1000;

/** Reads spans on behalf of a plan. If that takes long, it tells its `purpose`, how far it is and what it costs. */
export async function readAhead(
  topic: TopicClient,
  spans: readonly PartitionSpan[],
  purpose: string,
  onBatch: (batch: RecordBatch, read: KafkaRead) => void,
): Promise<void> {
  if (spans.length === 0) return;
  const { listener } = topic.context;
  const read = new KafkaRead(topic, { spans });
  let dueAt = performance.now() + PROGRESS_MILLIS;
  let told = false;
  try {
    for (let batches = await read.poll(NONE_PAUSED); batches; batches = await read.poll(NONE_PAUSED)) {
      for (const batch of batches) onBatch(batch, read);
      if (batches.length === 0 || performance.now() < dueAt) continue;
      dueAt = performance.now() + PROGRESS_MILLIS;
      told = true;
      const size = groupDigits(Math.ceil(read.estimatedBytes() / 1e6));
      listener?.waiting(`${purpose}: ${Math.floor(read.fraction() * 100)}% of about ${size} MB.`);
    }
  } finally {
    read.stop();
  }
  if (told) listener?.waiting(undefined);
}
