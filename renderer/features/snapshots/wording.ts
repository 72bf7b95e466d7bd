import type { Latest, SnapshotChoice, SnapshotScope } from '../../../shared/snapshots.ts';
import { formatShortTime, formatTime } from '../../lib/format.ts';
import { filterText } from '../browser/filters.ts';
import { describeRangeAndPartitions } from '../query/range-text.ts';

export function describeLatest(latest: Latest | undefined): string {
  if (!latest) return 'All records';
  const each = `per ${latest.by ?? 'key'}`;
  return latest.asOf === undefined ? `Latest ${each}` : `As of ${formatShortTime(latest.asOf)}, ${each}`;
}

/** Empty for all of a source. */
export function describeNarrowing({ range, filters }: SnapshotScope): string {
  return [describeRangeAndPartitions(range), ...filters.map(filterText)].join(', ').replace(/^Everything(, |$)/, '');
}

export function describeChoices(choices: readonly SnapshotChoice[] = []): string {
  const [only, another] = choices;
  if (another || only?.name !== undefined) return 'Set per source';
  if (!only?.filters && !only?.partitions) return describeLatest(only?.latest);
  return only.latest ? `${describeLatest(only.latest)}, narrowed` : 'Some records';
}

/** To the second, and with its day unless that is today. */
export function describeMoment(epochMillis: number): string {
  return formatTime(epochMillis).slice(0, 19).replace(formatTime(Date.now()).slice(0, 11), '');
}
