import type { SnapshotScope } from '../../../../shared/snapshots.ts';
import { testSignal } from '../../../registry/testing/double.ts';
import { RunReport } from '../../../results/run-report.ts';
import type { Source } from '../../../sources/source.ts';
import { EVERYTHING } from '../../../sources/testing/records.ts';
import { tempFolder } from '../../../system/testing/temp-folder.ts';
import { countEarlier } from '../../load.ts';
import { type CaptureRequest, capture } from '../capture.ts';
import type { Manifest } from '../manifest.ts';
import { openSnapshot } from '../open.ts';

type Options = Partial<Omit<CaptureRequest, 'scope'> & SnapshotScope>;

/** By default, all of the topic `t`. */
export async function captured(source: Source, { range = EVERYTHING, filters = [], decoders, ...more }: Options = {}) {
  const { previous, report = new RunReport() } = more;
  if (previous) countEarlier(previous, report);
  const manifest = await capture({
    source,
    topic: 't',
    scope: { range, filters, decoders },
    folder: previous?.folder ?? tempFolder(),
    keep: true,
    opening: {},
    signal: testSignal(),
    ...more,
    report,
  });
  return { manifest, report };
}

/** By partition, and within it as stored. */
export async function storedRecords(manifest: Manifest) {
  const records = [];
  for await (const batch of openSnapshot(manifest).records(testSignal())) {
    for (let index = 0; index < batch.count; index++) {
      records.push({
        partition: batch.partition,
        offset: Number(batch.offset(index)),
        timestamp: batch.timestamp(index),
        key: batch.key(index)?.toString() ?? null,
        value: batch.value(index)?.toString() ?? null,
        headers: batch.headers(index),
      });
    }
  }
  return records.sort((a, b) => a.partition - b.partition);
}

export async function storedValues(manifest: Manifest) {
  return (await storedRecords(manifest)).map(({ value }) => value);
}
