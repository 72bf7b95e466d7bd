import { replyBuffer } from './reply-buffers.ts';

const SIZE_BYTES = 4;
const OPENING_BYTES = 16 * 1024;

export interface FrameHandler {
  /** Throws to refuse a frame, before any room is made for it. */
  checkSize(size: number, opening: Buffer): void;
  /** A whole frame, its size included. */
  onFrame(frame: Buffer): void;
}

/**
 * Lets a socket read each size-prefixed frame straight into a buffer of its own. Reading 64 KiB chunks and joining
 * them, as kafkajs does, would cost a second copy of every byte.
 */
export class FrameReader {
  private readonly handler: FrameHandler;
  /** Takes the first bytes of a frame, while its size is unknown. */
  private readonly opening = Buffer.allocUnsafeSlow(OPENING_BYTES);
  private target: Buffer = this.opening;
  private filled = 0;

  constructor(handler: FrameHandler) {
    this.handler = handler;
  }

  /** Where the next bytes belong. */
  room(): Buffer {
    return this.target.subarray(this.filled);
  }

  /** `count` bytes were written to `room()`. */
  advance(count: number): void {
    this.filled += count;
    if (this.target === this.opening) {
      if (this.filled < SIZE_BYTES) return;
      const size = this.opening.readUInt32BE(0);
      this.handler.checkSize(size, this.opening.subarray(0, this.filled));
      // One request is in flight at a time, so nothing may follow its reply.
      if (this.filled > SIZE_BYTES + size) throw new RangeError('Bytes follow the frame.');
      this.target = replyBuffer(SIZE_BYTES + size);
      this.opening.copy(this.target, 0, 0, this.filled);
    }
    if (this.filled < this.target.length) return;
    const frame = this.target;
    this.target = this.opening;
    this.filled = 0;
    this.handler.onFrame(frame);
  }
}
