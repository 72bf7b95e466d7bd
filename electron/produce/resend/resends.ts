import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { RiffleError } from '../../../shared/errors.ts';
import type { ResendPlan, ResendPreview, ResendStatus, SetSummary } from '../../../shared/produce.ts';
import { scoped } from '../../system/signals.ts';
import type { Clusters } from '../clusters.ts';
import { ResendJob } from './job.ts';
import { previewResend } from './preview.ts';
import { RecordSet, type Supply } from './record-set.ts';
import { jobPath, loadJob, type SavedJob, saveJob } from './saved-job.ts';

interface Staged {
  readonly set: RecordSet;
  readonly released: AbortController;
  readonly filled: Promise<void>;
  previewing?: AbortController;
  /** What the last preview found nothing against. */
  approved?: Pick<SavedJob, 'plan' | 'clusterId' | 'partitions'>;
}

/** The sets that wait to be sent and the jobs that send them, with a folder for each. */
export class Resends {
  private readonly root: string;
  private readonly clusters: Clusters;
  private readonly onChange: (jobs: readonly ResendStatus[]) => void;
  private readonly staged = new Map<string, Staged>();
  private readonly jobs = new Map<string, ResendJob>();

  private constructor(root: string, clusters: Clusters, onChange: Resends['onChange']) {
    this.root = root;
    this.clusters = clusters;
    this.onChange = onChange;
  }

  /** Finds the unfinished jobs, resumes none, and removes the sets that never became one. */
  static async open(root: string, clusters: Clusters, onChange: Resends['onChange']): Promise<Resends> {
    const resends = new Resends(root, clusters, onChange);
    for (const id of existsSync(root) ? await readdir(root) : []) {
      const folder = join(root, id);
      // One that is locked must not put a stop to all producing, and is tried again at the next start.
      if (!existsSync(jobPath(folder))) await rm(folder, { recursive: true, force: true }).catch(ignore);
      // One that cannot be read may be a later version's, and is left for it.
      else await loadJob(folder).then((saved) => resends.add(id, saved), ignore);
    }
    return resends;
  }

  get statuses(): ResendStatus[] {
    return [...this.jobs.values()].map(({ status }) => status);
  }

  async fix(setId: string, supply: Supply, onProgress: (fraction: number) => void): Promise<SetSummary> {
    if (this.staged.has(setId) || this.jobs.has(setId)) throw new RiffleError('INTERNAL', 'The id is in use.');
    const set = new RecordSet(join(this.root, setId), supply);
    const released = new AbortController();
    const filled = set.fill(onProgress, released.signal);
    this.staged.set(setId, { set, released, filled });
    await filled.catch(async (error: unknown) => {
      await this.release(setId);
      throw error;
    });
    return set.summary;
  }

  async preview(setId: string, plan: ResendPlan): Promise<ResendPreview> {
    const staged = this.findSet(setId);
    staged.previewing?.abort();
    staged.previewing = new AbortController();
    staged.approved = undefined;
    return scoped([staged.released.signal, staged.previewing.signal], async (signal) => {
      await staged.filled;
      const destination = await this.clusters.open(plan, signal);
      const preview = await previewResend(this.clusters, staged.set, plan, destination, signal);
      signal.throwIfAborted();
      const { clusterId, partitions } = destination;
      if (preview.refusals.length === 0) staged.approved = { plan, clusterId, partitions };
      return preview;
    });
  }

  async start(setId: string, plan: ResendPlan): Promise<void> {
    const staged = this.findSet(setId);
    const { set, approved } = staged;
    if (!approved || !isDeepStrictEqual(approved.plan, plan)) {
      throw new RiffleError('WRITE_REFUSED', 'These choices have not passed the preview.', {
        hint: 'Check them again.',
      });
    }
    this.clusters.permit(plan.connectionId);
    const progress = { count: set.summary.count, sent: 0, start: 0, end: 0, lanes: [], paused: false };
    const saved: SavedJob = { version: 1, source: set.supply.name, ...approved, ...progress };
    this.staged.delete(setId);
    await saveJob(set.folder, saved).catch((error: unknown) => {
      this.staged.set(setId, staged);
      throw error;
    });
    this.add(setId, saved).resume();
  }

  async release(setId: string): Promise<void> {
    const staged = this.staged.get(setId);
    if (!staged) return;
    this.staged.delete(setId);
    staged.released.abort();
    await staged.filled.catch(ignore);
    await rm(staged.set.folder, { recursive: true, force: true });
  }

  /** For when the page that fixed them has gone. Jobs stay. */
  async releaseAll(): Promise<void> {
    await Promise.all([...this.staged.keys()].map((setId) => this.release(setId)));
  }

  resume(jobId: string): void {
    this.jobs.get(jobId)?.resume();
  }

  async pause(jobId: string): Promise<void> {
    await this.jobs.get(jobId)?.pause();
  }

  async discard(jobId: string): Promise<void> {
    const job = this.jobs.get(jobId);
    if (job && !job.ended) return job.cancel();
    this.jobs.delete(jobId);
    this.onChange(this.statuses);
  }

  private add(id: string, saved: SavedJob): ResendJob {
    const job = new ResendJob(id, join(this.root, id), saved, this.clusters, () => this.onChange(this.statuses));
    this.jobs.set(id, job);
    return job;
  }

  private findSet(setId: string): Staged {
    const staged = this.staged.get(setId);
    if (staged) return staged;
    throw new RiffleError('RUN_LOST', 'These records are no longer held.', {
      hint: 'Close the dialog, and start again.',
    });
  }
}

function ignore(): void {}
