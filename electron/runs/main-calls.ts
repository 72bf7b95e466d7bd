import { RiffleError } from '../../shared/errors.ts';
import type { Reply } from '../../shared/ipc.ts';
import type { EventReader } from '../events/store.ts';
import type { TakeBatch } from '../feldera/feed/batches.ts';
import type { PipelineWriter } from '../feldera/listen/writer.ts';
import type { ServerWriter } from '../ksqldb/run/writer.ts';
import type { Entity, RequestSettings } from '../ksqldb/server.ts';
import type { WrittenTopics } from '../sandbox/written-store.ts';
import type { SnapshotCalls } from '../snapshot/calls.ts';
import type { Neighbour, Neighbourhood } from '../sources/neighbours.ts';
import { asBuffer, packRecords, unpackRecords } from '../sources/packed-records.ts';
import type { NewRecord, TopicWriter } from '../sources/writer.ts';
import { stamp } from '../sources/writing.ts';
import { type EventCalls, relayedReader, type SandboxEvents } from './event-relay.ts';

/** Few enough that main, which also serves the window, is never busy with them for long. */
const RECORDS_PER_CALL = 5000;

/** What a run's process may ask of main, which alone writes, and which holds what was written to the Sandbox. */
export interface MainCalls
  extends WrittenTopics,
    ServerWriter,
    EventCalls,
    SnapshotCalls,
    PipelineWriter,
    Pick<TopicWriter, 'prepare'> {
  write(topic: string, packed: Uint8Array): Promise<void>;
  neighbour: Neighbourhood['find'];
  takeBatch: TakeBatch;
}

export interface MainRequest {
  readonly kind: 'ask';
  readonly id: number;
  readonly name: keyof MainCalls;
  readonly args: readonly unknown[];
}

/** What main lends to every run. */
export interface Lent {
  readonly written: WrittenTopics;
  readonly sandboxEvents: SandboxEvents;
  /** A run gets another connection's secrets only by naming it. */
  readonly neighbour: Neighbourhood['find'];
}

export function serveRun(
  { written, neighbour }: Lent,
  writer: TopicWriter,
  serverWriter: ServerWriter,
  events: EventCalls,
): Omit<MainCalls, keyof SnapshotCalls | keyof PipelineWriter | 'takeBatch'> {
  return {
    neighbour,
    ...events,
    names: () => written.names(),
    offsetAt: (topic, time) => written.offsetAt(topic, time),
    fetch: (topic, offset) => written.fetch(topic, offset),
    prepare: (topic, create) => writer.prepare(topic, create),
    write: (topic, packed) => writer.write(topic, unpackRecords(asBuffer(packed))),
    permit: () => serverWriter.permit(),
    execute: (statement, settings) => serverWriter.execute(statement, settings),
  };
}

export function unwrap<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw new RiffleError(reply.error.code, reply.error.message, reply.error);
  return reply.value;
}

/** A run's end of those calls. A write settles only when main has stored it, so a slow broker slows the run. */
export class MainClient implements WrittenTopics, TopicWriter, ServerWriter {
  /** How many records are stored, once the run has prepared to write. */
  written: number | undefined;
  /** The Sandbox's events. */
  readonly events: EventReader = relayedReader({
    openEvents: (call) => this.ask('openEvents', call),
    nextEvents: (id) => this.ask('nextEvents', id),
    closeEvents: (id) => this.ask('closeEvents', id),
  });
  readonly snapshots: SnapshotCalls = {
    resultSnapshot: (name) => this.ask('resultSnapshot', name),
    findSnapshot: (subject) => this.ask('findSnapshot', subject),
    snapshotFolder: () => this.ask('snapshotFolder'),
    keepSnapshot: (subject, loaded) => this.ask('keepSnapshot', subject, loaded),
    releaseSnapshots: () => this.ask('releaseSnapshots'),
  };
  readonly takeBatch: TakeBatch = (batch) => this.ask('takeBatch', batch);
  readonly pipelines: PipelineWriter = {
    actOnPipeline: (pipeline, action) => this.ask('actOnPipeline', pipeline, action),
    writeToPipeline: (pipeline, sql) => this.ask('writeToPipeline', pipeline, sql),
  };
  private readonly send: (request: MainRequest) => void;
  private readonly onWritten: () => void;
  private readonly pending = new Map<number, (reply: Reply<unknown>) => void>();
  private requests = 0;

  constructor(send: (request: MainRequest) => void, onWritten: () => void) {
    this.send = send;
    this.onWritten = onWritten;
  }

  names(): Promise<string[]> {
    return this.ask('names');
  }

  offsetAt(topic: string, time?: number): Promise<number> {
    return this.ask('offsetAt', topic, time);
  }

  fetch(topic: string, offset: number): ReturnType<WrittenTopics['fetch']> {
    return this.ask('fetch', topic, offset);
  }

  async prepare(topic: string, create?: 'stream' | 'table'): Promise<void> {
    await this.ask('prepare', topic, create);
    this.count(0);
  }

  async write(topic: string, records: readonly NewRecord[]): Promise<void> {
    for (let start = 0; start < records.length; start += RECORDS_PER_CALL) {
      const part = stamp(records.slice(start, start + RECORDS_PER_CALL));
      await this.ask('write', topic, packRecords(part));
      this.count(part.length);
    }
  }

  neighbour(name: string): Promise<Neighbour | undefined> {
    return this.ask('neighbour', name);
  }

  permit(): Promise<void> {
    return this.ask('permit');
  }

  execute(statement: string, settings: RequestSettings): Promise<readonly Entity[]> {
    return this.ask('execute', statement, settings);
  }

  answered(id: number, reply: Reply<unknown>): void {
    this.pending.get(id)?.(reply);
    this.pending.delete(id);
  }

  private count(records: number): void {
    this.written = (this.written ?? 0) + records;
    this.onWritten();
  }

  private async ask<Name extends keyof MainCalls>(
    name: Name,
    ...args: Parameters<MainCalls[Name]>
  ): Promise<Awaited<ReturnType<MainCalls[Name]>>> {
    const id = this.requests++;
    const reply = await new Promise<Reply<unknown>>((resolve) => {
      this.pending.set(id, resolve);
      this.send({ kind: 'ask', id, name, args });
    });
    return unwrap(reply) as Awaited<ReturnType<MainCalls[Name]>>;
  }
}
