import { tmpdir } from 'node:os';
import { fileError } from '../system/file-error.ts';
import { ScratchFile } from './scratch-file.ts';

export interface SpilledBlock {
  readonly position: number;
  readonly length: number;
}

/** What a sort has no room for in memory. */
export class SpilledBlocks {
  private file: ScratchFile | undefined;
  private size = 0;

  write(bytes: Buffer): SpilledBlock {
    const block = { position: this.size, length: bytes.length };
    try {
      this.file ??= new ScratchFile(tmpdir());
      this.file.write(bytes, block.position);
    } catch (error) {
      throw fileError(`sort the rows in ${tmpdir()}`, error);
    }
    this.size += bytes.length;
    return block;
  }

  read({ position, length }: SpilledBlock): Buffer {
    if (!this.file) throw new Error('The sort has been closed.');
    return this.file.read(position, length);
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
  }
}
