import { type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { RiffleError } from '../../../shared/errors.ts';
import { type KeptRecord, unpackKept } from '../../browse/kept-records.ts';
import { fileError } from '../../system/file-error.ts';

const PAGE_BYTES = 1024 * 1024;
const SIZE_BYTES = 4;

export function recordsPath(folder: string): string {
  return join(folder, 'records');
}

/** A set's packed records, read a page at a time. Positions count bytes. */
export class RecordFile {
  private readonly handle: FileHandle;
  readonly size: number;

  private constructor(handle: FileHandle, size: number) {
    this.handle = handle;
    this.size = size;
  }

  static async use<Result>(folder: string, work: (file: RecordFile) => Promise<Result>): Promise<Result> {
    const handle = await open(recordsPath(folder)).catch((error: unknown) => {
      throw fileError("read the job's copy of its records", error);
    });
    try {
      return await work(new RecordFile(handle, (await handle.stat()).size));
    } finally {
      await handle.close();
    }
  }

  /** Where the page that starts at `start` ends. It has at least one record. */
  async pageEnd(start: number, maxCount = Number.POSITIVE_INFINITY): Promise<number> {
    const bytes = await this.bytes(start, Math.max(Math.min(start + PAGE_BYTES, this.size), start + SIZE_BYTES));
    let length = bytes.readInt32LE(0);
    for (let count = 1; count < maxCount && length + SIZE_BYTES <= bytes.length; count++) {
      const grown = length + bytes.readInt32LE(length);
      if (grown > bytes.length) break;
      length = grown;
    }
    return start + length;
  }

  async records(start: number, end: number): Promise<KeptRecord[]> {
    return unpackKept(await this.bytes(start, end));
  }

  private async bytes(start: number, end: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.handle.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
    if (bytesRead === buffer.length) return buffer;
    throw new RiffleError('FILE', "The job's copy of its records has been cut short.", {
      hint: 'Cancel the job, and resend the records that it has not sent.',
    });
  }
}
