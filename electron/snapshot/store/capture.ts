import type { RecordProblem } from '../../../shared/run.ts';
import type { SnapshotScope, SnapshotSummary } from '../../../shared/snapshots.ts';
import type { SqlType } from '../../../shared/types.ts';
import { describeFault } from '../../browse/record-test.ts';
import { type RecordSink, Scan } from '../../browse/scan.ts';
import { openDecoders } from '../../decoding/open.ts';
import { describeRecord } from '../../results/problem-record.ts';
import { PROBLEMS_KEPT, type RunReport } from '../../results/run-report.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import type { Source } from '../../sources/source.ts';
import { scoped } from '../../system/signals.ts';
import type { Opening } from '../snapshot.ts';
import { asLongs, type Chunk, SPAN } from './chunk.ts';
import { Chunker } from './chunker.ts';
import type { Manifest } from './manifest.ts';
import { Packer } from './packer.ts';
import { Parts, totalOf } from './parts.ts';
import { ShareOfReport } from './share-of-report.ts';
import { CannotResume, TrackedRead } from './tracked-read.ts';
import { wantsOf } from './wanted.ts';

export { captureRows } from './capture-rows.ts';

export interface CaptureRequest {
  readonly source: Source;
  readonly topic: string;
  readonly scope: SnapshotScope;
  readonly folder: string;
  /** Only what follows it is read, where that can be told. It stays whole, whatever happens. `report` has its counts. */
  readonly previous?: Manifest;
  /** Otherwise only `opening.wanted` is stored. */
  readonly keep: boolean;
  readonly opening: Opening;
  readonly askAboveBytes?: number;
  readonly report: RunReport;
  readonly signal: AbortSignal;
}

/** Reads a topic, an event stream or a file into a snapshot. */
export async function capture(request: CaptureRequest): Promise<Manifest> {
  const { previous, report, topic } = request;
  const share = new ShareOfReport(report);
  try {
    const resumed = { ...request, previous: canResume(request) ? previous : undefined };
    const manifest = await scoped([request.signal], (signal) => read({ ...resumed, signal }, share.report));
    share.report.onChange();
    return manifest;
  } catch (error) {
    if (!previous || !(error instanceof CannotResume)) throw error;
    share.withdraw(previous);
    report.setNotice(`reread ${topic}`, `"${topic}" was read again from the start of its range, as ${error.reason}.`);
    return capture({ ...request, previous: undefined });
  }
}

/** Where no record was met, none shows that the log is the same one, and starting over repeats none. */
function canResume({ previous, scope }: CaptureRequest): boolean {
  if (!previous?.resume || previous.only) return false;
  return previous.resume.marks.length > 0 || scope.range.from.kind === 'end';
}

async function read(request: CaptureRequest, report: RunReport): Promise<Manifest> {
  const { source, topic, scope, folder, previous, opening, askAboveBytes, signal } = request;
  const only = request.keep ? undefined : opening.wanted;
  const wants = wantsOf(only);
  const tracked = new TrackedRead(source, previous);
  const range = { ...scope.range, from: previous?.resume?.from ?? scope.range.from };
  const scan = new Scan({ topic, range, filters: [...scope.filters], askAboveBytes }, report, signal);
  const parts = new Parts({
    folder,
    previous,
    only,
    onFault: (chunk, row, cause) => report.addProblem('undecodable', () => describeRow(tracked, chunk, row, cause)),
  });
  const chunker = new Chunker(parts);
  let packer: Packer | undefined;
  let takenAt = 0;

  const sink: RecordSink = {
    decodes: true,
    anyOrder: true,
    async openDecoders(sample) {
      const chosen = scope.decoders;
      const decoders = await openDecoders({ topic, decoders: chosen, registry: source.registry, sample, signal });
      const sourceIsJson = tracked.read?.valueFormat === 'JSON';
      packer = new Packer(chunker, { decoders, chosen, sourceIsJson, wants, onFault: scan.noteFault });
      return decoders;
    },
    take: (batch, start, end) => packer?.take(batch, start, end),
    async ready() {
      const { most } = opening;
      if (most && (previous?.summary.records ?? 0) + chunker.rows > most.records) throw most.refusal();
    },
  };

  try {
    await scan.run({ read: (...args) => tracked.open(...args) }, sink, () => {
      takenAt = Date.now();
    });
    chunker.end();
    const columns = tracked.read?.columns?.() ?? [];
    parts.expect(columns.map(({ name }) => name));
    const written = await parts.finish();
    signal.throwIfAborted();
    const records = totalOf(written.parts, 'rows');
    report.counts.matched = records - (previous?.summary.records ?? 0);
    return {
      ...written,
      folder,
      only,
      columns,
      resume: tracked.resume,
      incomplete: [previous?.incomplete, report.incomplete].join(' ').trim() || undefined,
      problems: [...(previous?.problems ?? []), ...report.problems].slice(0, PROBLEMS_KEPT),
      hasBinaryHeaders: Boolean(previous?.hasBinaryHeaders || packer?.hasBinaryHeaders),
      schemas: {
        key: distinct(previous?.schemas.key, packer?.key.schemas),
        value: distinct(previous?.schemas.value, packer?.value.schemas),
      },
      summary: {
        records,
        undecodable: (previous?.summary.undecodable ?? 0) + report.counts.undecodable,
        bytes: totalOf(written.parts, 'bytes'),
        takenAt,
        covered: tracked.covered,
        times: timesOf(chunker, previous?.summary.times),
      },
    };
  } catch (error) {
    await parts.discard();
    throw error;
  }
}

function describeRow({ read }: TrackedRead, chunk: Chunk, row: number, cause: string): Omit<RecordProblem, 'kind'> {
  const payload = (part: number): Buffer | null => {
    const at = row * SPAN.size + part;
    return chunk.spans[at]! < 0 ? null : asBuffer(chunk.bytes).subarray(chunk.spans[at], chunk.spans[at + 1]);
  };
  const key = payload(SPAN.key);
  return {
    position: read!.describePosition(chunk.partitions[row]!, asLongs(chunk.offsets)[row]!),
    cause: describeFault('value', cause),
    ...describeRecord(null, payload(SPAN.value)),
    key: key && readCell(openJson(key), 0, key.length),
  };
}

function distinct(earlier: readonly SqlType[] = [], later: Iterable<SqlType> = []): SqlType[] {
  return [...new Map([...earlier, ...later].map((type) => [JSON.stringify(type), type])).values()];
}

function timesOf({ oldest, newest }: Chunker, earlier: SnapshotSummary['times']): SnapshotSummary['times'] {
  if (oldest > newest) return earlier;
  return { oldest: Math.min(oldest, earlier?.oldest ?? oldest), newest: Math.max(newest, earlier?.newest ?? newest) };
}
