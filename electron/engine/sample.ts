import type { Environment } from '../../shared/ksql/check/definitions.ts';
import { HOLDS, Shape } from '../../shared/ksql/check/shape.ts';
import type { SqlType } from '../../shared/types.ts';
import { observeRecord, type ScalarObserver } from '../serdes/json/sample.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { FUNCTIONS } from './functions/catalog.ts';
import { DecodedBatch, faultIn } from './input/decoded-batch.ts';
import type { TopicDecoding } from './input/topic-decoding.ts';

const MAX_RECORDS = 200;
const MAX_BYTES = 1 << 20;

/** Thrown when a record shows that the sample misled the plan. The sample has learnt from it, and the run starts over. */
export class SampleRevised {}

/** What the first records of a topic look like, and what a run has since learnt of them. */
export class Sample {
  readonly shape = new Shape();
  /** How many values were looked at, JSON or not. */
  size = 0;
  /** The time field counts milliseconds from a start of its own, so none of its numbers is in seconds. */
  countsMillis = false;

  /** The source says that its values are JSON. */
  isJson = false;

  /** Some of its values needed a decoder. */
  isEncoded = false;
  /** Set once the topic has been found. */
  decoding: TopicDecoding | undefined;
  private readonly schemas = new WeakSet<SqlType>();

  /** None of the values was a JSON object, and none is meant to be. */
  get isUnstructured(): boolean {
    return this.size > 0 && !this.isJson && (this.shape.kinds & HOLDS.object) === 0;
  }

  add(batches: readonly RecordBatch[], onScalar?: ScalarObserver): void {
    const share = Math.ceil(MAX_RECORDS / batches.length);
    let bytes = 0;
    for (const batch of batches) {
      this.isEncoded ||= batch instanceof DecodedBatch;
      this.adoptSchemas(batch);
      for (let index = 0; index < Math.min(batch.count, share) && bytes < MAX_BYTES; index++) {
        const value = batch.value(index);
        bytes += value?.length ?? 0;
        if (value && faultIn(batch, index) === undefined) this.addValue(value, onScalar);
      }
    }
  }

  /** True if the batch brings a schema that changes how a known field is computed with. */
  adoptSchemas(batch: RecordBatch): boolean {
    let changed = false;
    for (const type of batch instanceof DecodedBatch ? batch.types : []) {
      if (!this.schemas.has(type) && this.shape.adopt(type)) changed = true;
      this.schemas.add(type);
    }
    return changed;
  }

  addValue(value: Buffer, onScalar: ScalarObserver = () => {}): void {
    this.size++;
    observeRecord(value, this.shape, onScalar);
  }
}

/** A run's samples, by the name that a script gives each topic. */
export class Samples {
  private readonly byTopic = new Map<string, Sample>();
  private readonly fill: ((topic: string, sample: Sample) => void) | undefined;

  /** `fill` is for records that are already at hand. */
  constructor(fill?: (topic: string, sample: Sample) => void) {
    this.fill = fill;
  }

  of(topic: string): Sample {
    const known = this.byTopic.get(topic);
    if (known) return known;
    const sample = new Sample();
    this.byTopic.set(topic, sample);
    this.fill?.(topic, sample);
    return sample;
  }

  environment(asServer: boolean, timeField?: Environment['timeField']): Environment {
    return { functions: FUNCTIONS, asServer, timeField, shapeOf: (topic) => this.of(topic).shape };
  }
}
