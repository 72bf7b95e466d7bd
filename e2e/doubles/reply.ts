import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Connection, Response } from './listener.ts';

export const JSON_HEADERS = { 'content-type': 'application/json' };

/** One response, written no faster than its reader takes it. Writing to a reader that has gone does nothing. */
export class Reply {
  readonly connection: Connection;
  isGone = false;
  private readonly response: Response;
  private readonly chunkBytes: number;
  private resume: (() => void) | undefined;

  constructor(response: Response, connection: Connection, chunkBytes: number) {
    this.response = response;
    this.connection = connection;
    this.chunkBytes = chunkBytes;
    response.once('close', () => {
      this.isGone = true;
      this.resume?.();
    });
  }

  get hasBegun(): boolean {
    return this.response.headersSent;
  }

  begin(status: number, headers: Record<string, string> = {}): void {
    if (this.isGone) return;
    this.response.statusCode = status;
    for (const [name, value] of Object.entries(headers)) this.response.setHeader(name, value);
    if ('stream' in this.response) this.response.writeHead(status);
    else this.response.flushHeaders();
  }

  async write(data: string | Buffer): Promise<void> {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    for (let start = 0; start < bytes.length && !this.isGone; start += this.chunkBytes) {
      await new Promise<void>((resume) => {
        this.resume = resume;
        (this.response as Writable).write(bytes.subarray(start, start + this.chunkBytes), () => resume());
      });
      // A reader in this process gets its turn, and so sees the chunks apart.
      await setImmediate();
    }
  }

  async end(last = ''): Promise<void> {
    await this.write(last);
    this.response.end();
  }

  /** A whole response. A body that is not text goes as JSON. */
  async send(status: number, body: string | object = '', headers?: Record<string, string>): Promise<void> {
    this.begin(status, headers);
    await this.end(typeof body === 'string' ? body : JSON.stringify(body));
  }
}
