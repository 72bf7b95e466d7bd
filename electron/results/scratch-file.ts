import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';

/** A private temporary file. It loses its name at once, so the system removes it however the process ends. */
export class ScratchFile {
  private readonly descriptor: number;

  constructor(folder: string) {
    const path = join(folder, `riffle-${randomUUID()}.spool`);
    this.descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
  }

  write(bytes: Buffer, position: number): void {
    // A disk that fills takes part of a write, and fails only the next.
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, position + done);
    }
  }

  read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, length, position));
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
