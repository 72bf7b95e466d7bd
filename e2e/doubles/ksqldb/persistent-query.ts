import { TopicOutput } from '../../../electron/engine/outputs/topic-output.ts';
import type { Writer } from '../../../shared/ksql/check/catalog.ts';
import type { PersistentQuery as Checked } from '../../../shared/ksql/check/sinks.ts';
import { Consumer, type Reading } from './consumer.ts';
import type { Topics } from './topics.ts';

export interface QueryDefinition extends Checked {
  readonly id: string;
  readonly text: string;
  readonly statement: Writer;
  readonly properties: Readonly<Record<string, string>>;
}

/** A CREATE … AS or an INSERT … SELECT, which goes on writing its topic. */
export class PersistentQuery {
  readonly definition: QueryDefinition;
  readonly consumer: Consumer;
  readonly errors: { errorMessage: string; timestamp: number; type: 'USER' }[] = [];
  state: 'RUNNING' | 'PAUSED' | 'ERROR' = 'RUNNING';
  private readonly start: readonly Reading[];
  private isRestoring = false;

  constructor(definition: QueryDefinition, readings: readonly Reading[], topics: Topics) {
    const { plan, sink } = definition;
    this.definition = definition;
    this.start = readings.map((reading) => ({ ...reading }));
    this.consumer = new Consumer(
      plan,
      readings,
      (runtime) =>
        new TopicOutput(plan, sink, runtime, 'each', (record) => {
          if (!this.isRestoring) topics.append(sink.topic, record);
        }),
    );
  }

  get sources(): string[] {
    return this.definition.plan.sources.map(({ definition }) => definition.name);
  }

  /** Whether there was anything to read. */
  catchUp(): boolean {
    try {
      return this.state === 'RUNNING' && this.consumer.poll() > 0;
    } catch (error) {
      this.fail((error as Error).message);
      return true;
    }
  }

  fail(errorMessage: string): void {
    this.state = 'ERROR';
    this.errors.push({ errorMessage, timestamp: Date.now(), type: 'USER' });
  }

  /** For CREATE OR REPLACE. The new query has the state that this one's records give, and goes on where this stands. */
  upgradedTo(definition: QueryDefinition, topics: Topics): PersistentQuery {
    const upgraded = new PersistentQuery(
      definition,
      this.start.map((reading) => ({ ...reading })),
      topics,
    );
    upgraded.isRestoring = true;
    upgraded.consumer.poll(this.consumer.consumed);
    upgraded.isRestoring = false;
    return upgraded;
  }
}
