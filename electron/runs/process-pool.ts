import type { Lent } from './main-calls.ts';
import { RunClient, runLost, type SpawnRun } from './run-client.ts';

/** Long enough for the run that took the spare to show its first rows before another start-up competes with it. */
const REFILL_DELAY_MS = 400;
const LONGEST_REFILL_DELAY_MS = 5000;

/** Hands out fresh processes, and keeps one started ahead of need. */
export class ProcessPool {
  private readonly spawn: SpawnRun;
  private readonly lent: Lent;
  private readonly alive = new Set<RunClient>();
  private spare: RunClient | undefined;
  private refill: NodeJS.Timeout | undefined;
  private takenAt = 0;
  private closed = false;

  constructor(spawn: SpawnRun, lent: Lent) {
    this.spawn = spawn;
    this.lent = lent;
  }

  warmUp(): void {
    if (!this.closed && (!this.spare || this.spare.lost)) this.spare = this.start();
  }

  take(): RunClient {
    if (this.closed) throw runLost('Riffle is quitting.');
    const client = this.spare && !this.spare.lost ? this.spare : this.start();
    this.spare = undefined;
    this.takenAt = performance.now();
    this.postponeRefill();
    return client;
  }

  /** A start-up would take a core from a run that is reading history, which seldom lasts long. */
  postponeRefill(): void {
    if (this.spare || this.closed || performance.now() - this.takenAt > LONGEST_REFILL_DELAY_MS) return;
    clearTimeout(this.refill);
    this.refill = setTimeout(() => this.warmUp(), REFILL_DELAY_MS);
  }

  /** Ends every process, handed out or not. */
  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.refill);
    await Promise.all([...this.alive].map((client) => client.close()));
  }

  private start(): RunClient {
    const client = new RunClient(this.spawn, this.lent);
    this.alive.add(client);
    void client.exited.then(() => this.alive.delete(client));
    return client;
  }
}
