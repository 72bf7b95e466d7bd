import type { DecoderChoice, Decoders, Side } from '../../../shared/decoding.ts';
import type { SourceDefinition } from '../../../shared/ksql/check/definitions.ts';
import { HOLDS, Shape } from '../../../shared/ksql/check/shape.ts';
import type { SqlType } from '../../../shared/types.ts';
import type { PayloadDecoder } from '../../decoding/decoder.ts';
import { openDecoders } from '../../decoding/open.ts';
import { RETRY_MILLIS, type Unanswered, unansweredAt } from '../../decoding/outage.ts';
import { samplePayloads } from '../../decoding/payloads.ts';
import type { Registry } from '../../registry/registry.ts';
import { JsonOutput } from '../../serdes/json/output.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import type { ReadListener, TopicRead } from '../../sources/source.ts';
import { pause } from '../../system/signals.ts';
import { DecodedBatch } from './decoded-batch.ts';

const AUTO: DecoderChoice = { kind: 'auto' };
const PACKED: Partial<Record<DecoderChoice['kind'], SqlType>> = {
  int32: { kind: 'INT' },
  int64: { kind: 'BIGINT' },
  double: { kind: 'DOUBLE' },
};
/** Keys that a query takes as the text or bytes that they are, so that it can write them on unchanged. */
const PLAIN_KEYS: readonly DecoderChoice['kind'][] = ['auto', 'text', 'hex', 'json'];
const SAMPLED_KEYS = 50;

export type Formats = Pick<SourceDefinition, 'keyFormat' | 'valueFormat'>;

export interface DecodingSettings {
  readonly topic: string;
  readonly formats: Formats;
  readonly chosen: Decoders | undefined;
  readonly registry: Registry | undefined;
  /** Of the topic's records. It learns what their keys are. */
  readonly shape: Shape;
  readonly signal: AbortSignal;
}

function firstUnanswered(decoder: PayloadDecoder, batch: RecordBatch): Unanswered | undefined {
  for (let index = 0; index < batch.count; index++) {
    const fault = unansweredAt(decoder, batch, index);
    if (fault) return fault;
  }
  return undefined;
}

/** Decodes one topic's records for a run, with decoders that are guessed from the first keys and values to arrive. */
export class TopicDecoding {
  private readonly settings: DecodingSettings;
  private decoders: Record<Side, PayloadDecoder> | undefined;
  private opening: Promise<Record<Side, PayloadDecoder>> | undefined;
  /** What the keys were taken for when their shape was learnt. Absent until a record has had a key. */
  private keyKind: DecoderChoice['kind'] | undefined;
  private keepsKeysPlain = false;
  /** Fresh memory for each batch would cost more than decoding into it. */
  private readonly spare: JsonOutput[] = [];

  constructor(settings: DecodingSettings) {
    this.settings = settings;
  }

  /** Absent while keys are plain. */
  get keys(): PayloadDecoder | undefined {
    const key = this.decoders?.key;
    return key && !this.keepsKeysPlain && !PLAIN_KEYS.includes(key.kind) ? key : undefined;
  }

  /** For a run that has begun to write its keys on as bytes, and so must not change them. */
  keepKeysPlain(): void {
    this.keepsKeysPlain = true;
    this.settings.shape.keys = undefined;
  }

  /** With a `listener` to tell, a read waits for a registry that is away, as a live one never comes to a record again. */
  apply(read: TopicRead, formats: Formats, listener?: ReadListener): TopicRead {
    const decodesValues = formats.valueFormat.decoder !== undefined && read.valueFormat === undefined;
    const poll: TopicRead['poll'] = async (paused) => {
      const batches = await read.poll(paused);
      if (!batches?.some(({ count }) => count > 0)) return batches;
      this.opening ??= this.open(batches);
      const { key, value } = this.decoders ?? (await this.opening);
      if (this.keyKind === undefined) await this.learnKeys(key, batches);
      const { keys } = this;
      if (keys) for (const batch of batches) await this.prepare(keys, batch, listener);
      // Zeros, or a silent registry, leave a guess open.
      if (keys && this.keyKind !== undefined && this.keyKind !== keys.kind) await this.learnKeys(keys, batches);
      if (decodesValues) for (const batch of batches) await this.prepare(value, batch, listener);
      return batches.map((batch) => (!decodesValues || value.isVerbatim(batch) ? batch : this.decode(batch, value)));
    };
    const { partitions, timestamped, keyless } = read;
    return {
      partitions,
      timestamped,
      keyless,
      valueFormat: read.valueFormat,
      poll,
      fraction: () => read.fraction(),
      estimatedBytes: () => read.estimatedBytes(),
      again: async (signal) => this.apply(await read.again(signal), formats, listener),
      describePosition: (partition, offset) => read.describePosition(partition, offset),
    };
  }

  private async prepare(decoder: PayloadDecoder, batch: RecordBatch, listener?: ReadListener): Promise<void> {
    for (let hasWaited = false; ; hasWaited = true) {
      await decoder.prepare(batch);
      const fault = listener && decoder.lacksSchema(batch) ? firstUnanswered(decoder, batch) : undefined;
      if (fault || hasWaited) listener?.waiting(fault?.cause);
      if (!fault) return;
      await pause(RETRY_MILLIS, this.settings.signal);
    }
  }

  private decode(batch: RecordBatch, decoder: PayloadDecoder): DecodedBatch {
    const output = this.spare.pop() ?? new JsonOutput(2 * batch.bytes.length);
    output.length = 0;
    const decoded = new DecodedBatch(batch, decoder, output);
    decoded.release = () => {
      batch.release?.();
      this.spare.push(output);
    };
    return decoded;
  }

  private async open(sample: readonly RecordBatch[]): Promise<Record<Side, PayloadDecoder>> {
    const { topic, formats, chosen, registry, signal } = this.settings;
    const choose = (side: Side): DecoderChoice => {
      const choice = chosen?.[side] ?? AUTO;
      return choice.kind === 'auto' && formats[`${side}Format`].decoder === 'schema' ? { kind: 'registry' } : choice;
    };
    const decoders = { key: choose('key'), value: choose('value') };
    this.decoders = await openDecoders({ topic, decoders, registry, sample, signal });
    return this.decoders;
  }

  private async learnKeys(decoder: PayloadDecoder, batches: readonly RecordBatch[]): Promise<void> {
    const batch = batches.find((each) => samplePayloads([each], 'key').length > 0);
    if (!batch) return;
    await decoder.prepare(batch);
    // Another read of the topic may have got here first.
    if (this.keyKind === decoder.kind) return;
    this.keyKind = decoder.kind;
    if (!this.keys) return;
    const shape = new Shape();
    for (let index = 0, sampled = 0; index < batch.count && sampled < SAMPLED_KEYS; index++) {
      if (batch.keyLength(index) === ABSENT) continue;
      sampled++;
      const { cell, fault } = decoder.decode(batch, index);
      if (fault !== undefined) continue;
      shape.observe(cell);
      const type = decoder.transcode(batch, index, new JsonOutput(0));
      if (type) shape.adopt(type);
    }
    shape.kinds ||= HOLDS.text;
    this.settings.shape.keys = { shape, packed: PACKED[decoder.kind] };
  }
}
