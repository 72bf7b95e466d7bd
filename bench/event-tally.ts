import { crc32 } from 'node:zlib';

export interface Payload {
  readonly quantity: number;
}

export interface Annotations {
  readonly $correlationId: string;
}

export interface TimedRead {
  readonly answer: string;
  readonly seconds: number;
  /** Of all the process's threads. */
  readonly cpuSeconds: number;
}

interface Identified {
  readonly id: string;
  readonly type: string;
  readonly revision: bigint;
  readonly position?: { readonly commit: bigint } | undefined;
}

/** Sums up events and their order, cheaply enough to leave the time to the client. */
export class Tally {
  private events = 0;
  private places = 0n;
  private quantity = 0;
  private checksum = 0;

  add({ id, type, revision, position }: Identified, stream: string, data: Payload, metadata: Annotations): void {
    this.events++;
    this.places += revision + (position?.commit ?? 0n);
    this.quantity += data.quantity;
    this.checksum = crc32(id + type + stream + metadata.$correlationId, this.checksum);
  }

  toString(): string {
    return `${this.events} events, places ${this.places}, quantity ${this.quantity}, checksum ${this.checksum}`;
  }
}

/** Prints a TimedRead. One event is read first, so that loading code and connecting are not timed. */
export async function timeRead(read: (tally: Tally, count?: number) => Promise<void>): Promise<void> {
  await read(new Tally(), 1);
  const tally = new Tally();
  const started = { at: performance.now(), cpu: process.cpuUsage() };
  await read(tally);
  const { user, system } = process.cpuUsage(started.cpu);
  const times = { seconds: (performance.now() - started.at) / 1000, cpuSeconds: (user + system) / 1e6 };
  console.log(JSON.stringify({ answer: String(tally), ...times } satisfies TimedRead));
}
