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
