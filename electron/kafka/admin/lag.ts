import { type GroupPartition, partitionKey, type TopicPartition } from '../../../shared/admin.ts';
import { maxOffset, minOffset } from '../read/span.ts';
import type { AdminContext } from './context.ts';
import { type Gap, type GapScanner, type Scan, SMALL_GAP } from './gaps.ts';
import { type Bounds, type Log, type Logs, logProblem } from './logs.ts';

export interface LagContext extends AdminContext {
  readonly scanner: GapScanner;
}

export interface Position extends TopicPartition {
  /** Absent where there is no commit, and so no lag: where a consumer starts is up to its own settings. */
  readonly offset?: bigint;
  readonly problem?: string;
}

/** Gives a row for each position, in their order. `logs` must be newer than the positions. */
export async function measureLag(
  context: LagContext,
  logs: Logs,
  positions: readonly Position[],
): Promise<GroupPartition[]> {
  const gaps = new Map<Position, Gap>();
  for (const position of positions) {
    const log = logs.partitions.get(partitionKey(position));
    if (log?.bounds && position.offset !== undefined) gaps.set(position, gapOf(log, log.bounds, position.offset));
  }
  const scans = await context.scanner.scan(context, logs.clusterId, [...gaps.values()]);

  return positions.map((position) => {
    const { topic, partition, offset, problem } = position;
    const row = { topic, partition, committed: offset?.toString(), problem };
    const bounds = logs.partitions.get(partitionKey(position))?.bounds;
    if (!bounds) return { ...row, problem: problem ?? logProblem(logs, position) };
    const gap = gaps.get(position);
    const scan = gap && scans.get(gap);
    const ends = { first: String(bounds.first), end: String(gap?.to ?? bounds.lastStable) };
    return { ...row, ...ends, ...(scan && lagOf(gap, scan, bounds)) };
  });
}

function gapOf(log: Log, { first, lastStable, highWatermark }: Bounds, offset: bigint): Gap {
  // Only a consumer that reads uncommitted records gets past the last stable offset.
  const isolation = offset > lastStable ? 'uncommitted' : 'committed';
  const to = isolation === 'committed' ? lastStable : highWatermark;
  return { log, isolation, from: minOffset(maxOffset(first, offset), to), to };
}

function lagOf({ from, to }: Gap, scan: Scan, bounds: Bounds): Pick<GroupPartition, 'lag' | 'next'> {
  const count = scan.records + Number(to - scan.scannedTo);
  const unsure = count > 0 && scan.firstRecord === undefined && to - from <= SMALL_GAP;
  return {
    lag: { count, unsure, heldBack: Number(bounds.highWatermark - to) },
    next: count > 0 ? String(scan.firstRecord ?? scan.scannedTo) : undefined,
  };
}
