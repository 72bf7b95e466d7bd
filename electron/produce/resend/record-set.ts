import { isUtf8 } from 'node:buffer';
import { mkdir, open } from 'node:fs/promises';
import { StringDecoder } from 'node:string_decoder';
import type { Side } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { Origin, SetSummary } from '../../../shared/produce.ts';
import { type KeptRecord, packKept } from '../../browse/kept-records.ts';
import { sizeAlone } from '../../kafka/write/batch.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import { fileError } from '../../system/file-error.ts';
import { SchemaIds } from '../schema-ids.ts';
import { recordsPath } from './record-file.ts';

const SAMPLES = 5;
const MAX_HEADER_NAMES = 200;

/** Records on their way into a set. One without a partition has `ABSENT`. */
export interface Supply {
  /** The topic's or the file's. */
  readonly name: string;
  readonly origin: Origin;
  readonly coverage?: Pick<SetSummary, 'unfinished' | 'partial'>;
  /** Each page is small enough for main to take in at one go. */
  pages(signal: AbortSignal): AsyncIterable<{ readonly records: readonly KeptRecord[]; readonly fraction: number }>;
  /** "partition 2, offset 17", "line 18" */
  place(record: KeptRecord): string;
}

const SAMPLE_BYTES = 120;

function sampleText(bytes: Buffer | null): string | null {
  if (!bytes) return null;
  const start = bytes.subarray(0, SAMPLE_BYTES);
  const isText = isUtf8(bytes) && !start.some((byte) => byte < 0x09);
  return isText ? new StringDecoder().write(start) : `0x${start.toString('hex')}`;
}

/** A fixed copy of some records in a private folder, with what a preview needs to know of them. */
export class RecordSet {
  readonly folder: string;
  readonly supply: Supply;
  readonly schemaIds: Readonly<Record<Side, SchemaIds>> = { key: new SchemaIds('key'), value: new SchemaIds('value') };
  /** As a broker counts it. */
  largest = 0;
  keyless: { count: number; readonly first: string } | undefined;
  private count = 0;
  private bytes = 0;
  private aborted = 0;
  private earliest = Number.POSITIVE_INFINITY;
  private latest = ABSENT;
  private readonly partitions = new Map<number, number>();
  private readonly headerNames = new Set<string>();
  private readonly samples: SetSummary['samples'][number][] = [];

  constructor(folder: string, supply: Supply) {
    this.folder = folder;
    this.supply = supply;
  }

  async fill(onProgress: (fraction: number) => void, signal: AbortSignal): Promise<void> {
    const onDisk = (error: unknown): never => {
      throw fileError('keep a copy of the records', error);
    };
    await mkdir(this.folder, { recursive: true, mode: 0o700 }).catch(onDisk);
    const file = await open(recordsPath(this.folder), 'ax', 0o600).catch(onDisk);
    try {
      let size = 0;
      for await (const { records, fraction } of this.supply.pages(signal)) {
        signal.throwIfAborted();
        const committed = records.filter(({ aborted }) => !aborted);
        this.aborted += records.length - committed.length;
        for (const record of committed) this.note(record);
        const packed = Buffer.concat(committed.map(packKept));
        size += packed.length;
        if (size > LIMITS.spoolSize.max) throw limitError('spoolSize', this.supply.name, { hint: 'Send it in parts.' });
        await file.appendFile(packed).catch(onDisk);
        onProgress(fraction);
      }
      await file.sync().catch(onDisk);
    } finally {
      await file.close();
    }
    if (this.count > 0) return;
    throw new RiffleError('INVALID_RECORD', `There are no ${this.aborted > 0 ? 'committed ' : ''}records to send.`);
  }

  get summary(): SetSummary {
    const { count, bytes, aborted, earliest, latest, samples } = this;
    return {
      count,
      bytes,
      aborted,
      samples,
      ...this.supply.coverage,
      partitions: [...this.partitions].sort(([a], [b]) => a - b).map(([partition, count]) => ({ partition, count })),
      times: latest === ABSENT ? undefined : { earliest, latest },
      headerNames: [...this.headerNames].sort(),
    };
  }

  private note(record: KeptRecord): void {
    const { partition, timestamp, key, value, headers } = record;
    if (this.count++ < SAMPLES) {
      this.samples.push({ place: this.supply.place(record), key: sampleText(key), value: sampleText(value) });
    }
    this.bytes += (key?.length ?? 0) + (value?.length ?? 0);
    for (const [name, content] of headers) {
      this.bytes += Buffer.byteLength(name) + (content?.length ?? 0);
      if (this.headerNames.size < MAX_HEADER_NAMES) this.headerNames.add(name);
    }
    this.largest = Math.max(this.largest, sizeAlone(record));
    if (partition !== ABSENT) this.partitions.set(partition, (this.partitions.get(partition) ?? 0) + 1);
    if (timestamp !== ABSENT) {
      this.earliest = Math.min(this.earliest, timestamp);
      this.latest = Math.max(this.latest, timestamp);
    }
    if (!key) {
      this.keyless ??= { count: 0, first: this.supply.place(record) };
      this.keyless.count++;
    }
    this.schemaIds.key.add(key, headers);
    this.schemaIds.value.add(value, headers);
  }
}
