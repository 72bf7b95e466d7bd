import type { RecordDetail } from '../../shared/browse.ts';
import type { HistoryRequest, HistoryStatus, Version } from '../../shared/calls/history.ts';
import { EVERYTHING } from '../../shared/range.ts';
import type { Row } from '../../shared/result.ts';
import { Browse } from '../browse/browse.ts';
import { type KeptRecord, unpackKept } from '../browse/kept-records.ts';
import { type DecodedRecord, decodeRecords, detailOf } from '../browse/rows.ts';
import { openDecoders } from '../decoding/open.ts';
import { Topics } from '../engine/topics.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { batchOf } from '../sources/batch-of.ts';
import { asBuffer } from '../sources/packed-records.ts';
import { ABSENT } from '../sources/record-batch.ts';
import type { Located, Source } from '../sources/source.ts';
import { recordInPlace } from './record-in-place.ts';
import { sameEntity } from './same-entity.ts';
import { VersionOrder } from './version-order.ts';

const AUTO = { key: { kind: 'auto' }, value: { kind: 'auto' } } as const;
const LISTED_BYTES = 32 * 1024;
/** What is left of a position without its topic's name. */
const PLACE = /(partition \d+, )?[^, ][^,]*$/;

function sizeOf({ key, value, headers }: KeptRecord): number {
  return [key, value, ...headers.map(([, bytes]) => bytes)].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
}

/** As a query does, so that its name for a topic means the same here. */
async function findSource(source: Source, text: string, signal: AbortSignal): Promise<Located> {
  const topics = new Topics(source, signal);
  return topics.placeOf(await topics.find({ text, quoted: false, span: { start: 0, end: 0 } }));
}

/** The versions of one record: a browse of its whole topic, for those with its key or with its value in a field. */
export class History {
  record: RecordDetail | undefined;

  private readonly request: HistoryRequest;
  private readonly report: RunReport;
  private readonly order: VersionOrder;
  private browse: Browse | undefined;
  private needsField = false;
  private describe: (partition: number, offset: bigint) => string = () => '';

  constructor(request: HistoryRequest, report: RunReport) {
    this.request = request;
    this.report = report;
    this.order = new VersionOrder(request.partition, BigInt(request.offset));
  }

  get status(): HistoryStatus | undefined {
    const { browse, order, needsField } = this;
    if (browse) order.catchUp(browse.result.found);
    return (
      this.record && { needsField, versions: order.count, own: order.own, partitions: browse?.status.partitions ?? [] }
    );
  }

  /** `packed` is the record, where it is at hand. Versions are decoded until `closing` aborts. */
  async run(from: Source, packed: Uint8Array | undefined, signal: AbortSignal, closing: AbortSignal): Promise<void> {
    const { field, decoders = AUTO, uncommitted, askAboveBytes } = this.request;
    const located = await findSource(from, this.request.topic, signal);
    const { source, topic } = located;
    const [known] = packed ? unpackKept(asBuffer(packed)) : [];
    const { record, describe } = await recordInPlace(located, this.request, known, signal);
    this.describe = describe;

    const sample = [batchOf(record.partition, record.offset, [record])];
    const opened = await openDecoders({ topic, decoders, registry: source.registry, sample, signal });
    const [decoded] = (await decodeRecords([record], opened)) as [DecodedRecord];
    this.record = detailOf(decoded, false);
    const conditions = sameEntity(decoded, field);
    this.needsField = !conditions;
    if (!conditions) return;
    const request = { topic, range: EVERYTHING, columns: [], decoders, uncommitted, askAboveBytes, ...conditions };
    this.browse = new Browse(request, this.report, signal, closing);
    await this.browse.run(source);
  }

  async versions(start: number, count: number, whole: boolean): Promise<Version[]> {
    const result = this.browse?.result;
    if (!result) return [];
    const versions: Version[] = [];
    for (const row of this.order.rows(start, count)) {
      const [[kept] = []] = result.found.batches(row, row + 1);
      if (!kept) break;
      const { partition, offset, timestamp, value } = kept;
      const position = this.describe(partition, offset);
      versions.push({
        position: PLACE.exec(position)?.[0] ?? position,
        timestamp: timestamp === ABSENT ? null : timestamp,
        tombstone: value === null,
        record: whole || sizeOf(kept) <= LISTED_BYTES ? await result.record(row) : undefined,
      });
    }
    return versions;
  }

  /** The versions so far, oldest first, with a browser's columns. */
  asRows(): ResultSnapshot {
    const { browse, order } = this;
    const numbers = order.rows(0, order.count);
    async function* batches(): AsyncGenerator<readonly Row[]> {
      if (!browse) return;
      for (const start of numbers) {
        yield* await browse.result.withSnapshot(async (one) => one.batches, { start, end: start + 1 });
      }
    }
    return { columns: browse?.result.columns ?? [], rowCount: numbers.length, batches: batches() };
  }

  async close(): Promise<void> {
    await this.browse?.result.close();
  }
}
