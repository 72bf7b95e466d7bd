import { rm } from 'node:fs/promises';
import { SANDBOX } from '../../../shared/connections.ts';
import { type ErrorInfo, RiffleError, toErrorInfo } from '../../../shared/errors.ts';
import type { ResendPhase, ResendStatus } from '../../../shared/produce.ts';
import type { Destination, Lane, Producer } from '../../sources/destination.ts';
import { pause, scoped } from '../../system/signals.ts';
import type { Clusters } from '../clusters.ts';
import { placeRecords } from './placing.ts';
import { RecordFile } from './record-file.ts';
import { jobPath, type SavedJob, saveJob } from './saved-job.ts';

/** Under a rate limit, records go in this many small writes a second. */
const WRITES_PER_SECOND = 10;
/** How long a pause waits for the broker to answer for what is in flight. */
const PAUSE_GRACE_MILLIS = 2000;

interface Attempt {
  /** Stops before the next write. */
  readonly winding: AbortController;
  /** Stops in the middle of one. */
  readonly cut: AbortController;
  readonly ended: Promise<void>;
}

/** Sends a fixed set of records. Its file says what is in flight before that is sent, so it may be cut off at any moment. */
export class ResendJob {
  private readonly id: string;
  private readonly folder: string;
  private readonly clusters: Clusters;
  private readonly onChange: () => void;
  private job: SavedJob;
  private phase: ResendPhase;
  private producer: Producer | undefined;
  private attempt: Attempt | undefined;

  constructor(id: string, folder: string, job: SavedJob, clusters: Clusters, onChange: () => void) {
    this.id = id;
    this.folder = folder;
    this.job = job;
    this.clusters = clusters;
    this.onChange = onChange;
    this.phase = { kind: job.paused ? 'paused' : 'interrupted' };
  }

  get status(): ResendStatus {
    const { id, phase, lanes } = this;
    const { source, count, sent, plan } = this.job;
    const total = (field: 'stored' | 'inFlight' | 'unverified'): number =>
      lanes.reduce((sum, lane) => sum + lane[field], 0);
    const progress = { sent: sent + total('stored'), inFlight: total('inFlight'), unverified: total('unverified') };
    return { id, source, phase, count, connectionId: plan.connectionId, topic: plan.topic, ...progress };
  }

  get ended(): boolean {
    return this.phase.kind === 'done' || this.phase.kind === 'cancelled';
  }

  /** How it fares is told by its status. */
  resume(): void {
    if (this.attempt || this.ended) return;
    const [winding, cut] = [new AbortController(), new AbortController()];
    this.enter({ kind: 'sending' });
    this.attempt = { winding, cut, ended: this.run(winding.signal, cut.signal) };
  }

  async pause(): Promise<void> {
    if (!this.attempt) return;
    const { winding, cut, ended } = this.attempt;
    winding.abort();
    const timer = setTimeout(() => cut.abort(), PAUSE_GRACE_MILLIS);
    await ended;
    clearTimeout(timer);
  }

  async cancel(): Promise<void> {
    await this.pause();
    if (this.ended) return;
    this.enter({ kind: 'cancelled' });
    await this.removeFiles();
  }

  private get lanes(): readonly Lane[] {
    return this.producer?.lanes ?? this.job.lanes;
  }

  private async run(winding: AbortSignal, cut: AbortSignal): Promise<void> {
    let phase: ResendPhase = { kind: 'done' };
    try {
      await this.send(winding, cut);
      await this.removeFiles();
    } catch (error) {
      phase = winding.aborted ? { kind: 'paused' } : { kind: 'interrupted', error: explain(error) };
      // Should this fail, the last checkpoint is as good a place to go on from.
      await this.save(winding.aborted).catch(() => {});
    }
    this.attempt = undefined;
    this.enter(phase);
  }

  private async send(winding: AbortSignal, cut: AbortSignal): Promise<void> {
    const { plan } = this.job;
    await scoped([cut, this.clusters.permit(plan.connectionId)], async (signal) => {
      const destination = await this.clusters.open(plan, signal);
      this.checkDestination(destination);
      const producer = await destination.producer(this.lanes);
      this.producer = producer;
      await RecordFile.use(this.folder, (file) => this.sendPages(file, producer, AbortSignal.any([winding, signal])));
    });
  }

  private async sendPages(file: RecordFile, producer: Producer, stop: AbortSignal): Promise<void> {
    const { plan, partitions, count } = this.job;
    const rate = plan.recordsPerSecond ?? Infinity;
    while (this.job.sent < count) {
      stop.throwIfAborted();
      const due = performance.now();
      const { sent, start } = this.job;
      if (this.job.end === start) {
        this.job = { ...this.job, end: await file.pageEnd(start, Math.ceil(rate / WRITES_PER_SECOND)) };
      }
      const records = await file.records(start, this.job.end);
      this.clusters.permit(plan.connectionId);
      await producer.write(placeRecords(records, sent, plan, partitions), () => this.save(false));
      this.job = { ...this.job, sent: sent + records.length, start: this.job.end };
      this.onChange();
      const early = due + (records.length / rate) * 1000 - performance.now();
      if (early > 0 && this.job.sent < count) await pause(early, stop);
    }
  }

  private checkDestination({ clusterId, partitions }: Destination): void {
    const { connectionId, topic } = this.job.plan;
    if (clusterId !== this.job.clusterId) {
      const name = this.clusters.name(connectionId);
      const [message, hint] =
        connectionId === SANDBOX.id
          ? ['The Sandbox has been emptied since this job began.', 'Cancel the job, and start another.']
          : [`${name} now leads to another cluster than when this job began.`, 'Point it back, or cancel the job.'];
      throw new RiffleError('CLUSTER_CHANGED', message, { hint });
    }
    if (partitions < this.job.partitions) {
      throw new RiffleError('WRITE_REFUSED', `"${topic}" has been created again, with fewer partitions.`, {
        hint: 'Cancel the job, and start another.',
      });
    }
  }

  private save(paused: boolean): Promise<void> {
    return saveJob(this.folder, { ...this.job, lanes: this.lanes, paused });
  }

  /** Without its file it is no job, and what is left is swept at the next start. */
  private async removeFiles(): Promise<void> {
    await rm(jobPath(this.folder), { force: true });
    await rm(this.folder, { recursive: true, force: true });
  }

  private enter(phase: ResendPhase): void {
    this.phase = phase;
    this.onChange();
  }
}

/** The hints of these speak of running a query again, which would repeat records where resuming does not. */
function explain(error: unknown): ErrorInfo {
  const info = toErrorInfo(error);
  if (info.code === 'WRITES_OFF') return { ...info, hint: undefined };
  return info.code === 'UNREACHABLE' ? { ...info, hint: 'Check the cluster and the network, then resume.' } : info;
}
