import { RiffleError } from '../../shared/errors.ts';
import { topicNameProblem } from '../../shared/topic-name.ts';
import { ABSENT } from './record-batch.ts';
import type { NewRecord, TopicWriter } from './writer.ts';

export function checkTopicName(name: string): void {
  const hint = topicNameProblem(name);
  if (hint) throw new RiffleError('WRITE_REFUSED', `"${name}" is not a valid name for a topic.`, { hint });
}

export type StampedRecord = NewRecord & { readonly timestamp: number };

/** Gives the present time to the records that have none. */
export function stamp(records: readonly NewRecord[]): StampedRecord[] {
  const now = Date.now();
  return records.map(({ key, value, headers, timestamp = ABSENT }) => {
    if (timestamp < ABSENT || !Number.isSafeInteger(timestamp)) {
      throw new RiffleError('WRITE_REFUSED', `A record cannot have the timestamp ${timestamp}.`, {
        hint: 'Timestamps count milliseconds since 1970. Check the time field, or ROWTIME.',
      });
    }
    return { key, value, headers, timestamp: timestamp === ABSENT ? now : timestamp };
  });
}

export function refusingWriter(reason: RiffleError): TopicWriter {
  const refuse = (): Promise<never> => Promise.reject(reason);
  return { prepare: refuse, write: refuse };
}

export function missingPartitions(topic: string, count: number, wanted: readonly number[]): RiffleError | undefined {
  const missing = wanted.filter((partition) => partition >= count);
  if (missing.length === 0) return undefined;
  const has = count === 1 ? 'only partition 0' : `partitions 0 to ${count - 1}`;
  const lacks =
    missing.length > 3 ? `${missing.slice(0, 3).join(', ')} and ${missing.length - 3} more` : missing.join(', ');
  return new RiffleError('WRITE_REFUSED', `"${topic}" has ${has}, and not ${lacks}.`, {
    hint: 'Choose a partition that it has, or let the key choose.',
  });
}
