import { randomUUID } from 'node:crypto';
import type { Reply } from '../reply.ts';
import type { Behaviour } from './behaviour.ts';
import { Output } from './endpoints.ts';
import { type Delta, deltaJson, deltasCsv, slices } from './formats/encode.ts';
import type { Relation } from './sql/compiler.ts';

interface EgressOptions {
  readonly format: string;
  readonly backpressure: boolean;
}

const QUEUE_CHUNKS = 100;

/** One listener to a table or view. */
export class Egress extends Output {
  /** How many of the next chunks of changes are to be lost, as if the queue were full. */
  chunksToDrop = 0;
  private readonly reply: Reply;
  private readonly options: EgressOptions;
  private readonly behaviour: Behaviour;
  private readonly heartbeat: NodeJS.Timeout;
  private sequence = 0;
  private queued = 0;
  private written: Promise<void> = Promise.resolve();

  constructor(relation: Relation, reply: Reply, options: EgressOptions, behaviour: Behaviour) {
    super(`${relation.name}.api-${randomUUID()}`, relation);
    this.reply = reply;
    this.options = options;
    this.behaviour = behaviour;
    this.heartbeat = setInterval(() => this.queued === 0 && this.enqueue(false, '', 0), behaviour.heartbeatMs);
  }

  async send(deltas: readonly Delta[], snapshot = false): Promise<void> {
    for (const slice of slices(deltas, this.behaviour.chunkRecords)) {
      const data =
        this.options.format === 'json'
          ? `,"json_data":[${slice.map((delta) => deltaJson(delta, this.relation.fields, this.behaviour))}]`
          : `,"text_data":${JSON.stringify(deltasCsv(slice))}`;
      this.enqueue(snapshot, data, slice.length);
    }
    if (this.options.backpressure) await this.written;
  }

  /** Sends changes that are JSON already, encoded once however often they are repeated. */
  async replay(changes: readonly string[], times: number): Promise<void> {
    const chunks = [...slices(changes, this.behaviour.chunkRecords)].map((slice) => ({
      data: Buffer.from(`,"json_data":[${slice}]`),
      records: slice.length,
    }));
    for (let round = 0; round < times && !this.reply.isGone; round++) {
      for (const { data, records } of chunks) {
        this.enqueue(false, data, records);
        await this.written;
      }
    }
  }

  /** Breaks the connection in the middle of a chunk, behind those that wait. */
  cut(): void {
    clearInterval(this.heartbeat);
    this.written = this.written.then(async () => {
      await this.reply.write(`{"sequence_number":${this.sequence},"snap`);
      this.reply.connection.cut();
    });
  }

  close(): void {
    clearInterval(this.heartbeat);
    void this.written.then(() => this.reply.end());
  }

  private enqueue(snapshot: boolean, data: string | Buffer, records: number): void {
    const head = `{"sequence_number":${this.sequence++},"snapshot":${snapshot}`;
    this.heartbeat.refresh();
    this.records += records;
    this.bytes += data.length;
    if (records > 0 && this.chunksToDrop > 0) return void this.chunksToDrop--;
    if (!this.options.backpressure && this.queued >= QUEUE_CHUNKS) return;
    const chunk = Buffer.concat(
      [head, data, '}\r\n'].map((part) => (typeof part === 'string' ? Buffer.from(part) : part)),
    );
    this.queued++;
    this.written = this.written.then(async () => {
      await this.reply.write(chunk);
      this.queued--;
    });
  }
}
