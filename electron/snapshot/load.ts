import type { SnapshotScope } from '../../shared/snapshots.ts';
import { RunReport } from '../results/run-report.ts';
import { TopicNames } from '../sources/names.ts';
import type { Source } from '../sources/source.ts';
import { movesOn } from './scope.ts';
import type { Opening } from './snapshot.ts';
import { capture } from './store/capture.ts';
import type { Manifest } from './store/manifest.ts';

export interface Loaded {
  readonly manifest: Manifest;
  /** Of the file that it was read from. */
  readonly stamp?: string;
}

export interface Load {
  readonly source: Source;
  readonly topic: string;
  readonly scope: SnapshotScope;
  /** An earlier snapshot of the same. */
  readonly known: Loaded | undefined;
  newFolder(): Promise<string>;
  readonly keep: boolean;
  readonly opening: Opening;
  readonly askAboveBytes: number | undefined;
  readonly report: RunReport;
  readonly signal: AbortSignal;
}

/** Reads only what `known` lacks, where its positions tell what that is. */
export async function load({ known, newFolder, ...job }: Load): Promise<Loaded> {
  const stamp = await job.source.stamp?.(job.topic);
  const canGoOn = known && known.stamp === stamp && known.manifest.summary.covered.length > 0 && !movesOn(job.scope);
  const previous = canGoOn ? known.manifest : undefined;
  if (previous) countEarlier(previous, job.report);
  return { stamp, manifest: await capture({ ...job, previous, folder: previous?.folder ?? (await newFolder()) }) };
}

export function countEarlier({ summary, problems, incomplete, folder }: Manifest, report: RunReport): void {
  report.addEarlier(summary.records, summary.undecodable, problems);
  if (incomplete) report.setLoss(folder, incomplete);
}

export interface RefreshJob extends Pick<Load, 'topic' | 'scope' | 'known' | 'askAboveBytes'> {
  /** For a snapshot that has to be read anew. */
  readonly spareFolder: string;
}

/** Outside any query. */
export async function refresh(
  { spareFolder, ...job }: RefreshJob,
  connection: Source,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Loaded> {
  const names = new TopicNames(connection, signal);
  const { source, topic } = names.placeOf(await names.find({ text: job.topic, quoted: true }));
  const report: RunReport = new RunReport(() => report.phase.kind === 'reading' && onProgress(report.phase.fraction));
  return load({ ...job, source, topic, newFolder: async () => spareFolder, keep: true, opening: {}, report, signal });
}
