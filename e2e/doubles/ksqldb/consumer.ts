import type { Output } from '../../../electron/engine/outputs/output.ts';
import { Query } from '../../../electron/engine/query.ts';
import { Runtime } from '../../../electron/engine/runtime.ts';
import { Sample } from '../../../electron/engine/sample.ts';
import { RunReport } from '../../../electron/results/run-report.ts';
import { batchOf } from '../../../electron/sources/batch-of.ts';
import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { StoredRecord, Topic, Topics } from './topics.ts';

/** A stretch of a topic's records that is yet to be read. */
export interface Reading {
  readonly topic: Topic;
  position: number;
  readonly end?: number;
}

export function readingsOf({ sources }: SelectPlan, topics: Topics, from: 'earliest' | 'latest'): Reading[] {
  return sources.map(({ definition }, index) => {
    const topic = topics.get(definition.topic.text);
    const isLookedUp = index > 0 && definition.kind === 'TABLE';
    return { topic, position: from === 'earliest' || isLookedUp ? 0 : topic.records.length };
  });
}

function headOf({ topic, position, end = Infinity }: Reading): StoredRecord | undefined {
  return position < end ? topic.records[position] : undefined;
}

/** Feeds the embedded engine's operators from topics, by a server's rules. */
export class Consumer {
  /** One for each of the plan's sources. */
  readonly readings: readonly Reading[];
  readonly runtime = new Runtime('', new RunReport(), true);
  consumed = 0;
  private readonly query: Query;

  constructor(plan: SelectPlan, readings: readonly Reading[], outputFor: (runtime: Runtime) => Output) {
    this.readings = readings;
    const upstream = readings.map(() => ({ sample: new Sample(), writers: [] }));
    this.query = new Query(plan, upstream, outputFor(this.runtime), this.runtime);
  }

  /** Takes up to `most` records, the oldest first as Kafka Streams does, and says how many there were. */
  poll(most = Infinity): number {
    let count = 0;
    for (; count < most; count++) {
      const [next] = this.readings
        .flatMap((reading, index) => {
          const record = headOf(reading);
          return record ? { reading, input: this.query.inputs[index], record } : [];
        })
        .sort(({ record: one }, { record: other }) => one.timestamp - other.timestamp || one.sequence - other.sequence);
      if (!next) break;
      const { reading, input, record } = next;
      reading.position++;
      input?.accept(batchOf(record.partition, BigInt(record.offset), [record]));
    }
    if (count > 0) this.query.flush('paused');
    this.consumed += count;
    return count;
  }
}
