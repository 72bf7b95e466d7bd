import type { Decoded, Side } from '../../shared/decoding.ts';
import type { SqlType } from '../../shared/types.ts';
import type { SchemaId } from '../registry/framing.ts';
import { decodeEnvelope, isEnvelope } from '../serdes/connect/envelope.ts';
import type { JsonOutput } from '../serdes/json/output.ts';
import { OPEN_OBJECT, QUOTE } from '../serdes/json/syntax.ts';
import { PRIMITIVES } from '../serdes/primitives.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { attempt, decodeWhole } from './base-decoder.ts';
import { asBytes } from './cells.ts';
import {
  type Guess,
  guessByLooks,
  guessFixed,
  isBelievable,
  isUuid,
  opensAsJsonInString,
  showsChanceIds,
} from './guess.ts';
import { couldAllBeFramed, numberOrFraming } from './number-or-framing.ts';
import { Unanswered } from './outage.ts';
import { isPrintable, isText, type Payload, samplePayloads } from './payloads.ts';
import { RegistryDecoder } from './registry-decoder.ts';
import type { TopicSchemas } from './topic-schemas.ts';

const LAST_FRAMING_MARK = 1;
const ENVELOPE_START = Buffer.from('{"schema":{');
const LAST_OF_ENVELOPE_START = ENVELOPE_START.length - 1;

function opensAsEnvelope(bytes: Buffer, start: number): boolean {
  // Other JSON hardly ever has a second brace just there, so one look is nearly always enough.
  if (bytes[start + LAST_OF_ENVELOPE_START] !== OPEN_OBJECT) return false;
  for (let at = 0; at < ENVELOPE_START.length; at++) if (bytes[start + at] !== ENVELOPE_START[at]) return false;
  return true;
}

/** Reads a topic as its sample suggests, and each record that is plainly another thing as that. */
export class AutoDecoder extends RegistryDecoder {
  private readonly side: Side;
  private guess: Guess;
  private hasSample = false;
  /** A scan and the rows on show may prepare batches at the same time. */
  private learning: Promise<void> | undefined = undefined;
  /** The topic holds other binary data, so a payload that only begins as framing does is not at fault. */
  private hasChanceIds = false;
  /** Payloads that are numbers or else framed, kept until the registry can say which. */
  private unsettled: { readonly number: Guess; readonly sample: readonly Payload[] } | undefined = undefined;
  /** The last batch whose first bytes showed nothing to decode. */
  private plain: RecordBatch | undefined = undefined;

  constructor(side: Side, schemas: TopicSchemas) {
    super(side, schemas);
    this.side = side;
    this.guess = { kind: side === 'key' ? 'text' : 'json' };
    this.kind = this.guess.kind;
  }

  /** Makes the guess, if it is still open and can be made. */
  learn(batches: readonly RecordBatch[]): Promise<void> | undefined {
    this.learning ??= this.startLearning(batches)?.finally(() => {
      this.learning = undefined;
    });
    return this.learning;
  }

  override prepare(batch: RecordBatch): Promise<void> | undefined {
    const learning = this.learn([batch]);
    return learning ? learning.then(() => this.fetchSchemas(batch)) : this.fetchSchemas(batch);
  }

  override lacksSchema(batch: RecordBatch): boolean {
    return !this.isPlain(batch) && super.lacksSchema(batch);
  }

  override isVerbatim(batch: RecordBatch): boolean {
    return !('size' in this.guess) && this.guess.kind !== 'connect' && this.isPlain(batch);
  }

  protected override idOf(payload: Payload): SchemaId | undefined {
    return this.isFixed(payload) ? undefined : payload.schemaId;
  }

  protected override write(payload: Payload, output: JsonOutput): SqlType | undefined {
    const { guess } = this;
    if ('size' in guess && this.isFixed(payload)) {
      this.format = guess.kind;
      return decodeWhole(PRIMITIVES[guess.kind], payload, payload.start, output);
    }
    const id = payload.schemaId;
    if (id !== undefined && this.expectsFraming(payload, id)) return this.writeFramed(payload, id, output);
    if (id === undefined && !opensAsJsonInString(payload) && !this.mayBeEnvelope(payload)) return undefined;
    const type = attempt(output, () => this.writeLookalike(payload, id, output));
    if (!(type instanceof Undecodable)) return type;
    // An envelope whose payload does not fit its schema is at fault, and what only looked like something is not.
    if (isEnvelope(payload.bytes, payload.start, payload.end)) throw type;
    if (type instanceof Unanswered && isBelievable(id)) throw type;
    return undefined;
  }

  protected override verbatim(payload: Payload): Decoded {
    const isBinary = (this.guess.kind === 'hex' || 'size' in this.guess) && !isText(payload);
    return isBinary ? asBytes(payload.contents) : super.verbatim(payload);
  }

  private writeLookalike(payload: Payload, id: SchemaId | undefined, output: JsonOutput): SqlType {
    if (id !== undefined) return this.writeFramed(payload, id, output);
    const isString = opensAsJsonInString(payload);
    this.format = isString ? 'json-in-string' : 'connect';
    if (isString) return decodeWhole(PRIMITIVES.jsonInString, payload, payload.start, output);
    return decodeEnvelope(payload.bytes, payload.start, payload.end, output);
  }

  private mayBeEnvelope({ bytes, start }: Payload): boolean {
    return this.guess.kind === 'connect' || opensAsEnvelope(bytes, start);
  }

  private expectsFraming({ header }: Payload, id: SchemaId): boolean {
    const { kind } = this.guess;
    return kind === 'registry' || header !== undefined || (!this.hasChanceIds && isBelievable(id));
  }

  private isFixed(payload: Payload): boolean {
    const { guess } = this;
    if (!('size' in guess) || payload.length !== guess.size || payload.header) return false;
    if (guess.kind === 'uuid') return isUuid(payload) || !isPrintable(payload);
    return guess.alone || payload.bytes[payload.start] === 0 || !isPrintable(payload);
  }

  private fetchSchemas(batch: RecordBatch): Promise<void> | undefined {
    return this.isPlain(batch) ? undefined : super.prepare(batch);
  }

  /** Whether no payload but a guessed number begins as something to decode does. Every record of every scan passes here. */
  private isPlain(batch: RecordBatch): boolean {
    if (this.plain === batch) return true;
    const { payload } = this;
    const { bytes, count, namesSchemas } = batch;
    const isKey = this.side === 'key';
    const fixedSize = 'size' in this.guess ? this.guess.size : 0;
    for (let index = 0; index < count; index++) {
      if (namesSchemas && payload.moveTo(batch, index) && payload.header) return false;
      const length = isKey ? batch.keyLength(index) : batch.valueLength(index);
      if (length <= 0 || length === fixedSize) continue;
      const start = isKey ? batch.keyStart(index) : batch.valueStart(index);
      const first = bytes[start] ?? 0;
      if (first === OPEN_OBJECT) {
        if (opensAsEnvelope(bytes, start)) return false;
      } else if (first <= LAST_FRAMING_MARK || first === QUOTE) {
        if (payload.moveTo(batch, index) && (payload.schemaId !== undefined || opensAsJsonInString(payload)))
          return false;
      }
    }
    this.plain = batch;
    return true;
  }

  private startLearning(batches: readonly RecordBatch[]): Promise<void> | undefined {
    if (this.hasSample) return this.unsettled && this.weigh(this.unsettled);
    const sample = samplePayloads(batches, this.side);
    // Zero is spelt alike as an integer and as a double, so the guess stays open until some other value comes.
    this.hasSample = sample.some(({ header, contents }) => header !== undefined || contents.some(Boolean));
    return sample.length > 0 ? this.guessFrom(sample) : undefined;
  }

  private async guessFrom(sample: readonly Payload[]): Promise<void> {
    this.unsettled = undefined;
    const unlabelled = sample.filter(({ header }) => !header);
    const number = guessFixed(unlabelled, this.side);
    if (number && couldAllBeFramed(unlabelled)) {
      this.settle({ kind: 'registry' });
      this.unsettled = { number, sample: unlabelled.map((payload) => payload.copy()) };
      return this.weigh(this.unsettled);
    }
    if (number) return this.settle(number);
    this.hasChanceIds = showsChanceIds(sample);
    await this.schemas.fetchFor(sample);
    const framed = sample.filter((payload) => this.schemas.fits(payload));
    this.settle(framed.length * 2 > sample.length ? { kind: 'registry' } : guessByLooks(sample));
  }

  private async weigh({ number, sample }: { number: Guess; sample: readonly Payload[] }): Promise<void> {
    const verdict = await numberOrFraming(sample, this.side, this.schemas);
    if (verdict === 'unknown') return;
    this.unsettled = undefined;
    if (verdict === 'number') this.settle(number);
  }

  private settle(guess: Guess): void {
    this.guess = guess;
    this.kind = guess.kind;
  }
}
