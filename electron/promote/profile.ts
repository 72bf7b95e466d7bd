import type { Cell } from '../../shared/cell.ts';
import type { Decoded, PayloadFormat, Side } from '../../shared/decoding.ts';
import { Shape } from '../../shared/ksql/check/shape.ts';
import type { SqlType } from '../../shared/types.ts';
import { observeRecord } from '../serdes/json/sample.ts';

/** `type` is what its schema gives. */
export type SampledPayload = Decoded & { readonly type?: SqlType | undefined };

/** How a server is told to read a key or a value. */
export interface Encoding {
  readonly format: string;
  /** Of one that is a single column in the KAFKA format. */
  readonly type?: SqlType;
  /** Why no server can read it as Riffle does. */
  readonly obstacle?: string;
}

const TEXT: Encoding = { format: 'KAFKA', type: { kind: 'STRING' } };
const BYTES: Encoding = { format: 'KAFKA', type: { kind: 'BYTES' } };
const ENCODINGS: Readonly<Record<PayloadFormat, Encoding>> = {
  null: TEXT,
  text: TEXT,
  bytes: BYTES,
  json: { format: 'JSON' },
  avro: { format: 'AVRO' },
  protobuf: { format: 'PROTOBUF' },
  'json-schema': { format: 'JSON_SR' },
  int32: { format: 'KAFKA', type: { kind: 'INT' } },
  int64: { format: 'KAFKA', type: { kind: 'BIGINT' } },
  double: { format: 'KAFKA', type: { kind: 'DOUBLE' } },
  float: { ...BYTES, obstacle: 'are 32-bit floats' },
  uuid: { ...BYTES, obstacle: 'are binary UUIDs' },
  connect: { ...TEXT, obstacle: "are in Kafka Connect's JSON envelope" },
  'json-in-string': { ...TEXT, obstacle: 'are JSON inside a JSON string' },
};
/** Decoded by a schema file, with no registry's id before them. */
const UNFRAMED: Partial<Record<PayloadFormat, Encoding>> = {
  avro: { ...BYTES, obstacle: 'are Avro with no schema id' },
  protobuf: { format: 'PROTOBUF_NOSR' },
  'json-schema': ENCODINGS.json,
};

function isObject(cell: Cell): cell is Extract<Cell, { kind: 'json' }> {
  return typeof cell === 'object' && cell?.kind === 'json' && cell.text.startsWith('{');
}

function encodingOf(side: Side, { format, schemaId, cell }: SampledPayload): Encoding {
  const encoding = (schemaId === undefined && UNFRAMED[format]) || ENCODINGS[format];
  // A query takes a JSON key as its text, and so must a server.
  return encoding === ENCODINGS.json && (side === 'key' || !isObject(cell)) ? TEXT : encoding;
}

/** What a sample shows of one side of a topic's records. */
export class SideProfile {
  readonly shape = new Shape();
  /** The payloads that could not be decoded, and why the first could not. */
  readonly faults: string[] = [];
  private readonly side: Side;
  private readonly counts = new Map<Encoding, number>();
  private readonly scalars = new Map<Shape, NonNullable<Cell>[]>();
  private readonly schemas = new Set<SqlType>();

  constructor(side: Side) {
    this.side = side;
  }

  /** The commonest. Absent if every payload was null. */
  get encoding(): Encoding | undefined {
    return [...this.counts].sort(([, a], [, b]) => b - a)[0]?.[0];
  }

  /** How many payloads have another encoding. */
  get strays(): number {
    const { encoding } = this;
    return [...this.counts].reduce((sum, [each, count]) => (each === encoding ? sum : sum + count), 0);
  }

  /** The numbers, texts and booleans that were seen at one place. */
  scalarsAt(shape: Shape): readonly NonNullable<Cell>[] {
    return this.scalars.get(shape) ?? [];
  }

  add(payload: SampledPayload): void {
    const { cell, fault, type } = payload;
    if (fault !== undefined) this.faults.push(fault);
    if (fault !== undefined || payload.format === 'null') return;
    const encoding = encodingOf(this.side, payload);
    this.counts.set(encoding, (this.counts.get(encoding) ?? 0) + 1);
    if (encoding.type) return;
    if (type && !this.schemas.has(type)) this.shape.adopt(type);
    if (type) this.schemas.add(type);
    if (isObject(cell)) observeRecord(Buffer.from(cell.text), this.shape, (shape, each) => this.keep(shape, each));
    else this.shape.observe(cell);
  }

  private keep(shape: Shape, cell: Cell): void {
    if (cell === null || cell === undefined) return;
    const kept = this.scalars.get(shape) ?? [];
    kept.push(cell);
    this.scalars.set(shape, kept);
  }
}

export class TopicProfile {
  readonly key = new SideProfile('key');
  readonly value = new SideProfile('value');
  /** As the cluster spells it. */
  readonly topic: string;
  count = 0;

  constructor(topic: string) {
    this.topic = topic;
  }

  add(key: SampledPayload, value: SampledPayload): void {
    this.count++;
    this.key.add(key);
    this.value.add(value);
  }
}
