import type { DecoderChoice, Side } from '../../shared/decoding.ts';
import type { SqlType } from '../../shared/types.ts';
import type { SchemaId } from '../registry/framing.ts';
import type { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { BaseDecoder } from './base-decoder.ts';
import { Unanswered } from './outage.ts';
import type { Payload } from './payloads.ts';
import type { SchemaReader } from './schema-reader.ts';
import type { TopicSchemas } from './topic-schemas.ts';

const NO_ID = new Undecodable('It names no schema id, in a prefix or in a header.');

/** Reads each payload by the schema that it names. */
export class RegistryDecoder extends BaseDecoder {
  kind: DecoderChoice['kind'] = 'registry';
  protected readonly schemas: TopicSchemas;
  private lastUnanswered: SchemaId | undefined = undefined;
  /** Neighbours mostly share a schema. */
  private lastId: SchemaId = 0;
  private lastReader: SchemaReader | undefined = undefined;

  constructor(side: Side, schemas: TopicSchemas) {
    super(side);
    this.schemas = schemas;
  }

  override get awaitsRegistry(): boolean {
    return this.isUnanswered(this.lastUnanswered);
  }

  override prepare(batch: RecordBatch): Promise<void> | undefined {
    for (let index = 0; index < batch.count; index++) {
      const id = this.otherIdAt(batch, index);
      if (id !== undefined) this.schemas.want(id, this.payload);
    }
    return this.schemas.fetch();
  }

  override lacksSchema(batch: RecordBatch): boolean {
    for (let index = 0; index < batch.count; index++) if (this.isUnanswered(this.otherIdAt(batch, index))) return true;
    return false;
  }

  protected idOf(payload: Payload): SchemaId | undefined {
    return payload.schemaId;
  }

  protected write(payload: Payload, output: JsonOutput): SqlType | undefined {
    const id = payload.schemaId;
    if (id === undefined) throw NO_ID;
    return this.writeFramed(payload, id, output);
  }

  protected writeFramed(payload: Payload, id: SchemaId, output: JsonOutput): SqlType {
    this.schemaId = id;
    const reader = id === this.lastId && this.lastReader ? this.lastReader : this.readerOf(id);
    this.format = reader.format;
    return reader.write(payload, id, output);
  }

  /** The id that the record names, unless its schema is the one at hand. */
  private otherIdAt(batch: RecordBatch, index: number): SchemaId | undefined {
    const id = this.payload.moveTo(batch, index) ? this.idOf(this.payload) : undefined;
    return id === this.lastId ? undefined : id;
  }

  private isUnanswered(id: SchemaId | undefined): boolean {
    return id !== undefined && this.schemas.find(id) instanceof Unanswered;
  }

  private readerOf(id: SchemaId): SchemaReader {
    const reader = this.schemas.find(id);
    if (reader instanceof Unanswered) this.lastUnanswered = id;
    if (reader instanceof Undecodable) throw reader;
    this.lastId = id;
    this.lastReader = reader;
    return reader;
  }
}
